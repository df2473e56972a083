"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "opposite_found": [
        ("1 : n + 1", ":n", "too few"),
        ("1 : n + 1", "n : n + 1", "n-th neighbour only"),
        ("np.mean", "np.sum", "count"),
    ],
    "neighbour_retrieval": [
        ("shared / retrieved, shared / relevant", "shared / relevant, shared / retrieved", "Precision and recall"),
        ("1 : count + 1", ":count", "own neighbour"),
        ("nearest(X, relevant), nearest(Y, retrieved)", "nearest(Y, relevant), nearest(X, retrieved)", "The space"),
    ],
    "soft_neighbours": [
        ("np.fill_diagonal(weights, 0)", "pass", "pick themselves"),
        ("sigmas[:, None]", "sigmas", "is picked"),
        ("sigmas[:, None] ** 2", "(2 * sigmas[:, None] ** 2)", "too wide"),
        (", keepdims=True", "", "sum to 1"),
    ],
    "nerv_cost": [
        ("tradeoff * misses + (1 - tradeoff) * false", "tradeoff * false + (1 - tradeoff) * misses", "changed places"),
        (" / n", "", "sum over the points"),
        (" / n", " / n**2", "all pairs"),
        ("np.log", "np.log2", "bits"),
        ("~np.eye(n, dtype=bool)", "np.ones((n, n), dtype=bool)", "NaN"),
    ],
    "trustworthiness": [
        ("ranks[i, shown[i]]", "ranks[i, shown[i]] + 1", "one too high"),
        ("ranks[i, shown[i]]", "ranks.argsort()[i, shown[i]]", "apply it again"),
        ("1 : k + 1", ":k", "its own k"),
        ("n = len(X)", "n = len(X); X, Y = Y, X", "continuity"),
        ("return 1 - ", "return ", "penalty"),
        ("np.maximum(ranks[i, shown[i]] - k, 0)", "(ranks[i, shown[i]] - k)", "earn nothing"),
    ],
}

OTHER_SOLUTIONS = {
    "nerv_cost": """
from scipy.stats import entropy
def nerv_cost(p, q, tradeoff):
    return np.mean([tradeoff * entropy(a, b) + (1 - tradeoff) * entropy(b, a) for a, b in zip(p, q)])
""",
}
