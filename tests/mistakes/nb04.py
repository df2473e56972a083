"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "count_window": [
        (
            "max(0, i - window)",
            "i - window if i >= window else max(0, min(i, len(tokens) + i - window))",
            "lose the left side",
        ),
        ("if j != i", "if True", "its own context"),
        ("in documents:", "in [sum(documents, [])]:", "into the next"),
        ("max(0, i - window)", "i", "right only"),
        ("i + window + 1", "i + window", "one token short"),
        ("if j != i", "if j != i and window <= i < len(tokens) - window", "full windows"),
        ("max(0, i - window)", "i - window", "negative index"),
        ("if j != i", "if tokens[j] != target", "spelling"),
    ],
    "cosines": [
        (".sum(axis=1, keepdims=True)", ".sum()", "whole table"),
        ("return ", "return table @ table.T / lengths**2  # ", "not symmetric"),
        ("table / lengths", "table", "dot products"),
        ("    lengths =", "    table = table.T\n    lengths =", "columns"),
        ("return ", "return 1 - ", "distance"),
        ("np.sqrt((table**2).sum(axis=1, keepdims=True))", "table.sum(axis=1, keepdims=True)", "sums"),
        ("np.sqrt", "", "square root is missing"),
    ],
    "ppmi": [
        (
            "np.log(np.maximum(counts / expected, 1))",
            "np.log(np.maximum(counts / expected, 1)).astype(int)",
            "integers",
        ),
        ("np.maximum(counts / expected, 1)", "counts / expected", "negative"),
        ("np.log", "np.log2", "bits"),
        (" / counts.sum()", "", "too large"),
        ("np.log", "", "logarithm"),
        ("np.log(np.maximum(counts / expected, 1))", "np.log(counts / expected) * (counts > expected)", "NaN"),
    ],
    "tf_idf": [
        ("np.log(1 + counts)", "counts", "raw counts"),
        ("(counts > 0)", "counts", "cf"),
        ("shape[1]", "shape[0]", "number of words"),
    ],
    "truncated_svd": [
        (" * singular_values[:k]", "", "U alone"),
        ("svd(table,", "svd(table - table.mean(axis=0),", "PCA"),
        ("U[:, :k] * singular_values[:k]", "U * singular_values", "every axis"),
        ("singular_values[:k]", "singular_values[:k] @ _[:k]", "rebuilt"),
    ],
}

OTHER_SOLUTIONS = {
    "count_window": (
        "from collections import Counter\n"
        "def count_window(documents, window):\n"
        "    pairs = [p for d in documents for k in range(1, window + 1) for p in zip(d, d[k:])]\n"
        "    return Counter(pairs) + Counter((b, a) for a, b in pairs)"
    ),
    "truncated_svd": "def truncated_svd(X, k):\n    return X @ np.linalg.eigh(X.T @ X)[1][:, ::-1][:, :k]",
}
