"""Tests on pairs of words (thesis 6.1.2 and 6.1.4)."""

from typing import Any

import numpy as np
import pandas as pd

from lablib._support import arguments
from lablib.evaluation.lookup import cover
from lablib.evaluation.scores import Score
from lablib.spaces import memory


def choice_error(space: Any, questions: pd.DataFrame) -> Score:
    """The share of multiple-choice questions where a distractor is at least as near to the word as the answer is.

    Parameters
    ----------
    questions
        A frame with `word`, `answer`, and one or more columns whose names begin with `distractor`. A question with
        a missing word is left out.

    Examples
    --------
    >>> vectors = pd.DataFrame([[9, 1], [8, 2], [1, 9]], index=["big", "large", "wet"])
    >>> question = pd.DataFrame({"word": ["big"], "answer": ["large"], "distractor": ["wet"]})
    >>> choice_error(vectors, question).items["chosen"].tolist()
    ['large']
    """
    distractors = [name for name in arguments.columns(questions) if name.startswith("distractor")] or ["distractor"]
    options = [*distractors, "answer"]  # last, so that it loses a tie
    test = cover(space, questions, ["word", *options])
    items = test.items
    test.require(len(items) > 0, "a question with all its words")
    best = np.argmax([test.cosines(items["word"], items[option]) for option in options], axis=0)
    items = items.assign(chosen=items[options].to_numpy()[np.arange(len(items)), best], error=best < len(distractors))
    return test.score(items.set_index(["word", "answer"])[["chosen", "error"]])


def pair_error(space: Any, pairs: pd.DataFrame, distractors: int = 8, draws: int = 50, seed: int | None = 0) -> Score:
    """How often a word's partner fails to be nearer to it than all of some random words: the Distance test.

    Each word of a pair takes its turn as the cue. The distractors are drawn, without replacement, from the test's
    words that are not paired with the cue.

    Parameters
    ----------
    pairs
        A frame with `word` and `partner`.
    """
    arguments.whole(distractors=distractors, draws=draws)
    test = cover(space, pairs, ["word", "partner"])
    needs = f"{distractors} distractors from other pairs"
    test.require(len(test.items) > 1, needs)
    memory.require(18 * draws * len(test.items), f"{draws:,} draws for each word", "Ask for fewer.")
    ends, words = pd.factorize(test.items.to_numpy().T.ravel())
    cues, partners = ends, np.roll(ends, len(test.items))
    cosines = test.all_cosines(words)
    unpaired = ~np.eye(len(words), dtype=bool)
    unpaired[cues, partners] = False
    pool = unpaired[cues].sum(axis=1)
    test.require(pool.min() >= distractors, needs)
    rivals = (unpaired[cues] & (cosines[cues] >= cosines[cues, partners, None])).sum(axis=1)
    # All that matters about a draw is how many of the rivals it holds, and that number is hypergeometric.
    drawn = np.random.default_rng(seed).hypergeometric(rivals, pool - rivals, distractors, (draws, len(cues)))
    errors = (drawn > 0).mean(axis=0).reshape(2, -1).mean(axis=0)
    return test.score(test.items.assign(error=errors).set_index(["word", "partner"]))


def rating_correlation(space: Any, pairs: pd.DataFrame) -> Score:
    """Spearman's rho between people's ratings of word pairs and the pairs' cosines. Higher is better.

    Parameters
    ----------
    pairs
        A frame with `word`, `partner` and `rating`.
    """
    test = cover(space, pairs, ["word", "partner"], ["rating"])
    items = test.items
    ratings = pd.to_numeric(items["rating"], errors="coerce")
    if ratings.isna().any():
        raise ValueError(f"The rating {items['rating'][ratings.isna()].iloc[0]!r} is not a number such as 7.5.")
    test.require(len(items) > 2 and ratings.nunique() > 1, "three pairs, with ratings that differ")
    items = items.assign(rating=ratings, cosine=test.cosines(items["word"], items["partner"]))
    return test.score(items.set_index(["word", "partner"]))


def relation_cosines(space: Any, links: pd.DataFrame) -> pd.DataFrame:
    """For each concept and relation, the cosine with the nearest word in that relation, as BLESS's authors measure.

    Parameters
    ----------
    links
        A frame with `concept`, `relation` and `word`. Links with a missing word are left out, and
        `attrs["coverage"]` of the result is the share that remains.
    """
    test = cover(space, links, ["concept", "word"], ["relation"])
    items = test.items
    test.require(len(items) > 0, "a link with both its words")
    items = items.assign(cosine=test.cosines(items["concept"], items["word"]))
    nearest = items.pivot_table("cosine", "concept", "relation", aggfunc="max")
    nearest.attrs["coverage"] = len(items) / len(test.asked)
    return nearest
