"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "type_token_ratio": [
        ("len(set(tokens)) / len(tokens)", "len(tokens) / len(set(tokens))", "other way"),
        (" / len(tokens)", "", "needs dividing"),
        ("return ", "", "returns nothing"),
    ],
    "zipf_exponent": [
        ("-slope", "slope", "sign"),
        ("np.sort(counts)[::-1]", "counts", "order given"),
        ("[::-1]", "", "reverse"),
        ("np.log(ranks), np.log(ranked)", "ranks, ranked", "logarithms"),
    ],
    "entropy": [
        ("np.log2", "np.log", "nats"),
        ("-np.sum", "np.sum", "sign"),
        (" / counts.sum()", "", "sum to 1"),
        ("counts[counts > 0]", "counts", "NaN"),
    ],
}

OTHER_SOLUTIONS = {
    "entropy": "import math\ndef entropy(c):\n    return sum(n / sum(c) * math.log(sum(c) / n, 2) for n in c if n)",
}
