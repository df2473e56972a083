import numpy as np
import pandas as pd
import pytest

from lablib.spaces import WordSpace


@pytest.fixture(scope="session")
def planted():
    """Counts for eight groups of ten words, which favour their own contexts over a shared Zipfian background."""
    rng = np.random.default_rng(0)
    background = 1 / np.arange(1, 161)
    topics = 0.6 * np.kron(np.eye(8), np.full(20, 1 / 20)) + 0.4 * background / background.sum()
    group = rng.permutation(np.repeat(np.arange(8), 10))
    words = [f"w{i}" for i in range(80)]
    space = WordSpace(words, [f"f{i}" for i in range(160)], rng.multinomial(150, topics[group]))
    return space, pd.DataFrame({"word": words, "category": [f"c{g}" for g in group]})
