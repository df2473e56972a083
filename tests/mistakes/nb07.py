"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "whiten": [
        ("return centred @", "return X @", "mean 0"),
        ("centred.T @ centred / len(X)", "np.cov(X.T)", "n - 1"),
        ("np.sqrt(variances)", "variances", "variances are not 1"),
        (" / np.sqrt(variances)", "", "variances are not 1"),
        ("centred @ directions / np.sqrt(variances)", "centred / X.std(axis=0)", "still correlated"),
    ],
    "fastica_step": [
        (" / np.linalg.norm(new)", "", "length"),
        (" - np.mean(1 - g**2) * w", "", "second term"),
        (" / len(Z)", "", "Both are means"),
    ],
    "turn_by_skew": [
        ("(S - S.mean(axis=0))", "S", "cube the values"),
        ("S * np.sign", "-S * np.sign", "point down"),
        ("return S *", "return (S - S.mean(axis=0)) *", "centred columns"),
    ],
    "top_words": [
        ("-values", "values", "lowest"),
        ("np.argsort(-values)[:n]", "np.argsort(values)[-n:]", "come first"),
        ("-values", "-np.abs(values)", "absolute"),
    ],
    "categories_found": [
        ("len(set(matched))", "len(matched)", "twice"),
        (">=", ">", "exactly"),
        ("len(set(matched)), len(matched)", "len(matched), len(set(matched))", "wrong order"),
    ],
}

OTHER_SOLUTIONS = {
    "whiten": "def whiten(X):\n    u, _, vt = np.linalg.svd(X - X.mean(0), False)\n    return u @ vt * len(X) ** 0.5",
    "top_words": "def top_words(values, words, n):\n    return pd.Series(values, words).nlargest(n).index",
}
