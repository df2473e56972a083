"""Learning rules (thesis 7.2.3): how a game changes the weights of the words at one map unit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import nan

from lablib._support import arguments

Weights = Mapping[str, float]
Update = Callable[[Weights, str, bool], Weights]

CEILING = 20


@dataclass(frozen=True)
class Rule:
    """A way to learn, and the way to choose that goes with it.

    Attributes
    ----------
    update
        `update(weights, word, success)` returns the unit's new weights. `word` may be new to the unit.
    score
        `score(weights)` returns the scores by which the unit's words compete. By default, the weights.
    """

    update: Update
    score: Callable[[Weights], Weights] | None = None


def bounded_counter(weights: Weights, word: str, success: bool) -> Weights:
    """One up for a success and one down for a failure, between 0 and 20. A word new to the unit starts at 1.

    Examples
    --------
    >>> bounded_counter({"baba": 20, "gidi": 3}, "gidi", False)
    {'baba': 20, 'gidi': 2}
    """
    check_weights(weights)
    if word not in weights:
        return {**weights, word: 1}
    return {**weights, word: min(weights[word] + 1, CEILING) if success else max(weights[word] - 1, 0)}


def lateral_inhibition(weights: Weights, word: str, success: bool) -> Weights:
    """The bounded counter, but a success also takes one from each other word of the unit.

    Examples
    --------
    >>> lateral_inhibition({"baba": 20, "gidi": 3}, "gidi", True)
    {'baba': 19, 'gidi': 4}
    """
    check_weights(weights)
    if success:
        weights = {other: weight if other == word else max(weight - 1, 0) for other, weight in weights.items()}
    return bounded_counter(weights, word, success)


def success_count(weights: Weights, word: str, success: bool) -> Weights:
    """One up for a success, without bound. A failure changes nothing, but puts a new word on the list."""
    check_weights(weights)
    return {**weights, word: weights.get(word, 0) + success}


def likelihoods(weights: Weights) -> Weights:
    """Each word's share of the unit's successes (equation 7.7), or 0 where the unit has had none.

    Examples
    --------
    >>> likelihoods({"baba": 3, "gidi": 1})
    {'baba': 0.75, 'gidi': 0.25}
    """
    check_weights(weights)
    total = sum(weights.values()) or 1
    return {word: count / total for word, count in weights.items()}


RULES = {
    "counter": Rule(bounded_counter),
    "likelihood": Rule(success_count, likelihoods),
    "inhibition": Rule(lateral_inhibition),
}


def as_rule(rule: str | Rule | Update) -> Rule:
    """The rule of this name, or with this `update` function."""
    if isinstance(rule, Rule):
        return rule
    if callable(rule):
        return Rule(rule)
    arguments.one_of(RULES, "To use a function of your own, write its name without quotes.", rule=rule)
    return RULES[rule]


def check_weights(weights: Weights) -> None:
    """Refuse what is not a number for each word. Every game calls it, so one sum has to do."""
    try:
        total = sum(weights.values())
    except (AttributeError, TypeError):
        total = nan
    if total != total:
        raise ValueError(f"Give a dict from words to numbers, with no NaN, such as {{'bako': 2}}, not {weights!r:.60}.")
