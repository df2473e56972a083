"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "concordance": [
        ("max(0, i - width)", "i - width", "negative index"),
        ("i + 1 : i + 1 + width", "i : i + width", "word itself"),
        ('" ".join', "list", "Join"),
    ],
    "keyness": [
        ("a >= rate * size_a", "a >= b", "differ in size"),
        ("else -g2", "else g2", "minus sign"),
        ("2 * sum", "sum", "half"),
        ("np.log", "np.log2", "natural"),
        (" if seen > 0", "", "NaN"),
    ],
    "neighbour_overlap": [
        (".drop(word)", "", "its own nearest"),
        (" / n", "", "Divide"),
        (" / n", " / len(one | other)", "union"),
    ],
    "permutation_p": [
        ("(1 + as_good) / (1 + len(shuffles))", "as_good / len(shuffles)", "arrangements"),
        (">=", ">", "ties"),
        (">=", "<=", "do worse"),
    ],
}

OTHER_SOLUTIONS = {
    "keyness": "import math\ndef keyness(a, m, b, n):\n    rate = (a + b) / (m + n)\n"
    "    g = (a and a * math.log(a / m / rate)) + (b and b * math.log(b / n / rate))\n"
    "    return math.copysign(2 * g, a / m - b / n)",
}
