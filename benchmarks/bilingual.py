"""Sentence alignment against NLTK, and the translation test against gensim. Needs `lablib data get ntrex`."""

from functools import partial

import pandas as pd

from benchmarks.timing import timed
from lablib import bilingual, datasets


def alignment() -> None:
    from nltk.translate import gale_church

    print("Aligning NTREX's Finnish and English after joining every tenth English sentence to the next\n")
    print("| Sentences | Aligner | Seconds | Time against ours | True one-to-one pairs found |")
    print("| --- | --- | --- | --- | --- |")
    texts = [whole.splitlines() for whole in datasets.ntrex(["Finnish", "English"]).values()]
    for size in (100, 600):
        finnish, english = ([line.strip() for line in lines[:size]] for lines in texts)
        joined = [s for i in range(0, size, 10) for s in [" ".join(english[i : i + 2]), *english[i + 2 : i + 10]]]
        true = {pair for i, pair in enumerate(zip(finnish, english, strict=True)) if i % 10 > 1}

        def by_nltk(first: list[str] = finnish, second: list[str] = joined) -> list[tuple[str, str]]:
            links = pd.DataFrame(gale_church.align_blocks(list(map(len, first)), list(map(len, second))))
            single = links[~links.duplicated(0, keep=False) & ~links.duplicated(1, keep=False)]
            return [(first[i], second[j]) for i, j in single.to_numpy()]

        runs = {"lablib": timed(partial(bilingual.align, finnish, joined)), "NLTK": timed(by_nltk)}
        for name, (seconds, pairs) in runs.items():
            found = len(true & set(pairs)) / len(true)
            print(f"| {size} | {name} | {seconds:.3f} | {seconds / runs['lablib'][0]:.1f}x | {found:.1%} |")


def search() -> None:
    space, test = bilingual.recommended(datasets.finnish_english(lemmas=True)), datasets.translation_test(200, True)
    vectors, words = space.to_keyed_vectors(), test["word"].unique()
    ours, judged = timed(lambda: bilingual.judge(space, test))
    theirs, found = timed(lambda: [[other for other, _ in vectors.most_similar(word, topn=4)] for word in words])
    same = sum(a == b for a, b in zip(judged["neighbours"], found, strict=True))
    print(f"\nFour neighbours for each of {len(words)} nouns, among {len(space):,} words\n")
    print("| Search | Seconds | Time against ours | Same lists (ties may differ) |\n| --- | --- | --- | --- |")
    print(f"| bilingual.judge, scoring included | {ours:.3f} | 1.0x | |")
    print(f"| gensim's most_similar | {theirs:.3f} | {theirs / ours:.1f}x | {same} of {len(words)} |")


def main() -> None:
    alignment()
    search()


if __name__ == "__main__":
    main()
