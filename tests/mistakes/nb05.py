"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "precision_recall_f": [
        ("precision, recall = ", "recall, precision = ", "swapped"),
        ("2 * precision * recall / (precision + recall)", "(precision + recall) / 2", "harmonic"),
        ("2 * precision", "precision", "half"),
    ],
    "nearest_neighbour_error": [
        ("unit @ unit.T", "-np.linalg.norm(vectors[:, None] - vectors, axis=2)", "straight-line"),
        ("np.mean", "np.sum", "number of errors"),
        ("np.fill_diagonal(cosines, -np.inf)", "", "finds itself"),
        ("!= labels", "== labels", "precision"),
        ("unit @ unit.T", "vectors @ vectors.T", "dot products"),
    ],
    "centroid_error": [
        ("others & ", "", "Leave it out"),
        ("!= labels[i]", "== labels[i]", "precision"),
        ("wrong = 0", "wrong, vectors = 0, vectors / np.linalg.norm(vectors, axis=1)[:, None]", "as given"),
        (" / np.linalg.norm(centroids, axis=1)", "", "has a length too"),
    ],
    "multiple_choice_error": [
        ("!= 0", "== 0", "precision"),
        (" / np.linalg.norm(choices, axis=1)", "", "dot products"),
        ("argmax", "argmin", "smallest"),
    ],
    "bootstrap_interval": [
        (
            "rng.choice(errors, size=(2000, len(errors)), replace=True)",
            "np.array([rng.choice(errors, len(errors), replace=False) for _ in range(20)])",
            "without replacement",
        ),
        (".mean(axis=1)", "[:20]", "single items"),
        ("[2.5, 97.5]", "[0.025, 0.975]", "per cents"),
        ("[2.5, 97.5]", "[5, 95]", "too narrow"),
    ],
}

OTHER_SOLUTIONS = {
    "bootstrap_interval": """
def bootstrap_interval(errors, seed):
    means = sorted(np.random.RandomState(seed).binomial(len(errors), errors.mean(), 2000) / len(errors))
    return means[50], means[1949]
""",
}
