"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "best_matching_unit": [
        ("argmin", "argmax", "matches worst"),
        ("np.nansum", "np.sum", "known features"),
        ("weights - x", "weights - np.nan_to_num(x)", "to be zero"),
        ("(weights - x) ** 2", "abs(weights - x)", "squares"),
    ],
    "gaussian_pulls": [
        ("exp(-", "exp(", "minus sign"),
        ("distances**2", "distances", "squared"),
        ("2 * radius", "radius", "too narrow"),
        ("(2 * radius**2)", "2 * radius**2", "brackets"),
    ],
    "sequential_update": [
        ("(x - weights)", "(weights - x)", "flee"),
        ("rate * ", "", "learning rate"),
        ("pulls[winner]", "np.eye(len(pulls))[winner]", "Only your winner"),
        ("weights + ", "", "the move"),
    ],
    "batch_update": [
        (" / h.sum(axis=0)[:, None]", "", "denominator"),
        ("h.sum(axis=0)[:, None]", "len(X)", "number of samples"),
        ("h.sum(axis=0)[:, None]", "h.sum()", "grand total"),
    ],
    "topographic_error": [
        ("> 1", "<= 1", "gets right"),
        ("np.mean", "np.sum", "count"),
        ("> 1", ">= 1", "adjacent"),
    ],
    "category_spread": [
        ("(n - 1)", "n", "with itself"),
        ("n = len(units)", "units = np.unique(units); n = len(units)", "each unit once"),
        ("(n * (n - 1))", "np.count_nonzero(table)", "distance 0"),
    ],
}

OTHER_SOLUTIONS = {
    "sequential_update": """
def sequential_update(weights, x, pulls, rate):
    winner = min(range(len(weights)), key=lambda i: np.linalg.norm(x - weights[i]))
    for i in range(len(weights)):
        weights[i] += rate * pulls[winner, i] * (x - weights[i])
    return weights
""",
    "category_spread": """
from itertools import combinations
def category_spread(units, steps):
    return np.mean([steps[a, b] for a, b in combinations(units, 2)])
""",
}
