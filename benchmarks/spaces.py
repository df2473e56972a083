"""Counting, loading and querying word spaces, beside other tools. Downloads the 400 MB item "wikipedia"."""

import subprocess
import sys
import time
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from gensim.utils import tokenize
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics.pairwise import cosine_similarity

from benchmarks.timing import timed
from lablib import datasets, spaces, text
from lablib.datasets import download

_WHOLE_JOB = """
import sys
from lablib import spaces, text
counts = spaces.count(text.read(sys.argv[1:]), 2, n_words=200_000, n_features=5_000)
print(counts.frequencies.sum(), len(counts), counts.matrix.nnz, counts.weight("ppmi").matrix.nnz)
"""


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def with_counter(documents: Iterable[list[str]]) -> Counter[tuple[str, str]]:
    """A window of 2+2, with the loop over tokens left to `Counter`'s C code."""
    counts: Counter[tuple[str, str]] = Counter()
    for tokens in documents:
        for distance in (1, 2):
            counts.update(zip(tokens, tokens[distance:], strict=False))
            counts.update(zip(tokens[distance:], tokens, strict=False))
    return counts


def same_counts(space: spaces.WordSpace, counts: Counter[tuple[str, str]]) -> bool:
    table, names = space.matrix.tocoo(), np.array(space.words, dtype=object)
    pairs = zip(names[table.row], names[table.col], strict=True)
    return len(counts) == table.nnz and list(map(counts.get, pairs)) == table.data.tolist()


def from_token_lists(files: list[Path]) -> None:
    from vectorizers import TokenCooccurrenceVectorizer

    def with_vectorizers(documents: list[list[str]]) -> tuple[dict[str, int], object]:
        # One direction, and its mirror image added, is this library's fastest way to the same table.
        vectorizer = TokenCooccurrenceVectorizer(window_radii=2, window_orientations="after", normalize_windows=False)
        after = vectorizer.fit_transform(documents)
        return vectorizer.token_label_dictionary_, (after + after.T).tocsr()

    warnings.filterwarnings("ignore", module="numba")
    with_vectorizers([["a", "b", "c"] * 50] * 10)  # its compilation is not timed
    heading(
        "Counting from token lists: window 2+2, every word, one core",
        *["Tokens", "lablib (s)", "Counter (s)", "Ratio", "vectorizers (s)", "Ratio", "Same counts as each"],
    )
    for part in (files[:3], files[:20]):
        documents = list(text.read(part))
        ours, space = timed(partial(spaces.count, documents, 2, n_jobs=1))
        counter, counts = timed(partial(with_counter, documents))
        peer, (place, table) = timed(partial(with_vectorizers, documents))
        order = [place[word] for word in space.words]
        same = same_counts(space, counts), (table[order][:, order] != space.matrix).nnz == 0  # type: ignore[index]
        times = f"{ours:.2f}", f"{counter:.2f}", f"{counter / ours:.1f}x", f"{peer:.2f}", f"{peer / ours:.1f}x"
        row(f"{space.frequencies.sum():,}", *times, same)  # type: ignore[union-attr]


def from_files(files: list[Path]) -> None:
    def gensim_tokens() -> Iterator[list[str]]:
        for path in files:
            for article in path.read_text(encoding="utf-8").split("</doc>"):
                yield list(tokenize(article.partition(">")[2], lowercase=True))

    heading(
        f"Reading and counting {len(files)} files (gensim drops digits, and cuts at hyphens and apostrophes)",
        *["Tool", "Seconds", "Pairs counted", "Ratio"],
    )
    ours, space = timed(lambda: spaces.count(text.read(files), 2, n_jobs=1))
    peer, counts = timed(lambda: with_counter(gensim_tokens()))
    row("lablib, one core", f"{ours:.2f}", f"{space.matrix.sum():,}", "")
    row("gensim's tokeniser and Counter", f"{peer:.2f}", f"{counts.total():,}", f"{peer / ours:.1f}x")


def whole_job(files: list[Path]) -> tuple[float, float, list[int]]:
    """Seconds and peak bytes of a fresh Python and all its workers, and the sizes that it prints."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-c", _WHOLE_JOB, *files], stdout=subprocess.PIPE)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.03)
    seconds = time.perf_counter() - start
    return seconds, peak, list(map(int, process.communicate()[0].split()))


def at_scale(files: list[Path]) -> None:
    heading(
        "Files to PPMI, 200,000 x 5,000, on all cores, with Python's start (budget: 20 s and 1.5 GB for all the text)",
        *["Text", "Tokens in the rows", "Rows", "Filled cells", "Seconds", "Per million tokens", "Peak memory (MB)"],
    )
    for name, part in {"a tenth": files[::10], "a third": files[::3], "all": files}.items():
        seconds, peak, (tokens, rows, cells, _) = whole_job(part)
        sizes = f"{tokens:,}", f"{rows:,}", f"{cells:,}"
        row(name, *sizes, f"{seconds:.1f}", f"{seconds / tokens * 1e6:.2f}", f"{peak / 1e6:,.0f}")


def with_the_table() -> None:
    heading("The English table", "Step", "lablib (ms)", "scikit-learn (ms)", "Ratio", "Note")

    def compare(step: str, ours: float, peer: float | None, note: str) -> None:
        row(
            step,
            f"{1e3 * ours:,.0f}",
            f"{1e3 * peer:,.0f}" if peer else "",
            f"{peer / ours:.1f}x" if peer else "",
            note,
        )

    seconds, counts = timed(datasets.english, 3)
    compare("Load", seconds, None, f"{counts.matrix.nnz:,} cells; target about 1,000 ms")
    seconds, space = timed(counts.weight, 3)
    compare("PPMI", seconds, None, "")
    compare("First neighbour query", timed(partial(space.neighbours, "the"), 1)[0], None, "works out the rows' lengths")
    ours = max(timed(partial(space.neighbours, word), 3)[0] for word in space.words[::3000])
    peer, cosines = timed(lambda: cosine_similarity(space.matrix[space.rows("dog")], space.matrix), 3)
    same = [space.words[i] for i in np.argsort(-cosines[0])[1:11]] == list(space.neighbours("dog").index)
    compare("Neighbours, the slowest of 12 words", ours, peer, f"target 50 ms; same ten: {same}")
    part = space.subset(space.words[1000:3000])
    ours, found = timed(part.similarities, 3)
    peer, expected = timed(lambda: cosine_similarity(part.matrix), 3)
    compare("All cosines of 2,000 words", ours, peer, f"largest difference {np.abs(found - expected).max().max():.0e}")
    ours, reduced = timed(lambda: part.reduce(100).dense(), 3)
    for algorithm in ("arpack", "randomized"):
        svd = TruncatedSVD(100, algorithm=algorithm, random_state=0)
        peer, theirs = timed(partial(svd.fit_transform, part.matrix), 3)
        kept = np.square(theirs, dtype=float).sum() / np.square(reduced, dtype=float).sum()
        compare("SVD of those to 100", ours, peer, f"{algorithm}, which keeps {kept:.1%} of what ours does")


def main() -> None:
    files = list(text.read(download.fetch("wikipedia")).files)
    at_scale(files)
    from_token_lists(files)
    from_files(files[20:40])
    with_the_table()


if __name__ == "__main__":
    main()
