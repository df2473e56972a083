"""word2vec on the text behind the English table, in the place of the thesis's SENNA embeddings."""

import tempfile
from pathlib import Path

import numpy as np

from lablib import text
from lablib.datasets.evaluation_sets import FOLDER, evaluation_words
from lablib.spaces import WordSpace

from . import english

DIMENSIONS = 50  # as SENNA, and as the reductions in Table 6.3
SHIPPED_WORDS = 25_000


def build() -> None:
    """Train CBOW with a window of 2+2 on the thesis's number of words, and ship some of the rows."""
    from gensim.models import Word2Vec

    tested = set(evaluation_words(downloads=True))
    numbered = text.number(english.corpus())
    ranked = sorted(zip(numbered.words, numbered.frequencies.tolist(), strict=True), key=lambda p: (-p[1], p[0]))
    frequencies = dict(ranked[: english.THESIS_WORDS])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.txt"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(" ".join(tokens) + "\n" for tokens in numbered)
        # One worker, since gensim is repeatable with no more.
        model = Word2Vec(vector_size=DIMENSIONS, window=2, sample=1e-4, min_count=1, epochs=5, workers=1, seed=0)
        model.build_vocab_from_freq(frequencies)
        model.train(corpus_file=str(path), total_words=numbered.n_tokens, epochs=model.epochs)
    shipped = [word for rank, word in enumerate(frequencies) if rank < SHIPPED_WORDS or word in tested]
    vectors = model.wv[shipped].astype(np.float16)
    WordSpace(shipped, range(DIMENSIONS), vectors, [frequencies[word] for word in shipped]).save(
        FOLDER / "word2vec.npz"
    )
