"""word2vec on the text behind the English table, in the place of the thesis's SENNA embeddings."""

import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from lablib.datasets.evaluation_sets import FOLDER, evaluation_words
from lablib.spaces import WordSpace

from . import english

DIMENSIONS = 50  # as SENNA, and as the reductions in Table 6.3
TRAINED_WORDS = 100_000
SHIPPED_WORDS = 25_000


def build() -> None:
    """Train CBOW with the count table's window, and ship the commonest words and the evaluation words."""
    from gensim.models import Word2Vec

    tested = set(evaluation_words(downloads=True))
    frequencies: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.txt"
        with path.open("w", encoding="utf-8") as file:
            for tokens in english.corpus():
                frequencies.update(tokens)
                file.write(" ".join(tokens) + "\n")
        ranked = [word for word, _ in frequencies.most_common()]
        trained, shipped = (
            ranked[:size] + [word for word in ranked[size:] if word in tested]
            for size in (TRAINED_WORDS, SHIPPED_WORDS)
        )
        # One worker, since gensim is repeatable with no more.
        model = Word2Vec(vector_size=DIMENSIONS, window=2, sample=1e-4, min_count=1, epochs=5, workers=1, seed=0)
        model.build_vocab_from_freq({word: frequencies[word] for word in trained})
        model.train(corpus_file=str(path), total_words=frequencies.total(), epochs=model.epochs)
    vectors = model.wv[shipped].astype(np.float16)
    WordSpace(shipped, range(DIMENSIONS), vectors, [frequencies[word] for word in shipped]).save(
        FOLDER / "word2vec.npz"
    )
