"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "sparse_codes": [
        ("default_rng(seed)", "default_rng()", "different result each time"),
        ("rng.choice", "np.random.default_rng(seed).choice", "same code"),
        ("replace=False", "replace=True", "drawn twice"),
        ("return codes", "return codes.T", "its side"),
    ],
    "distance_agreement": [
        ("[0, 1]", "", "whole table"),
        ("pdist(before), pdist(after)", "pdist(before) ** 2, pdist(after) ** 2", "squares"),
        (
            "pdist(before), pdist(after)",
            "*(np.linalg.norm(x - x[:, None], axis=2).flat for x in (before, after))",
            "zero",
        ),
    ],
    "pool_nouns": [
        ("np.eye(n_categories)", "np.eye(categories.max() + 1)", "lost its column"),
        ("[categories]", "[categories] / np.bincount(categories, minlength=n_categories).clip(1)", "missing"),
    ],
    "paired_t": [
        ("ddof=1", "", "n - 1"),
        (" / np.sqrt(len(differences))", "", "varies less"),
        ("first - second", "second - first", "sign"),
    ],
    "better_encoding": [
        ("return unit(left[:, :30] * np.sqrt(strengths[:30]))", "return table", "length"),
        ("return unit(left[:, :30] * np.sqrt(strengths[:30]))", "return unit(table)", "surprising"),
        ("return unit(left[:, :30] * np.sqrt(strengths[:30]))", "return np.log(table)", "NaN"),
        ("return unit(left[:, :30] * np.sqrt(strengths[:30]))", "return ppmi.T", "row for each"),
    ],
}

OTHER_SOLUTIONS = {
    "sparse_codes": (
        "def sparse_codes(n, d, k, seed):\n    return np.random.default_rng(seed).random((n, d)).argsort(axis=1) < k"
    ),
    "better_encoding": (
        "def better_encoding(c):\n"
        "    p = np.log((c.div(c.sum(axis=1), axis=0) / (c.sum() / c.sum().sum())).clip(lower=1))\n"
        "    return p.div(np.linalg.norm(p, axis=1), axis=0)"
    ),
}
