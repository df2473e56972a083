"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "context_features": [
        ("0 <= place + offset < len(tags)", "place + offset < len(tags)", "last token"),
        (" and tags[place + offset]", "", "empty name"),
        ("{offset:+}", "{offset}", "plus sign"),
    ],
    "context_probabilities": [
        ("count / occurrences", "count", "counts"),
        ("count / occurrences", "count / sum(counts.values())", "sum to 1"),
        ("count / occurrences", "count / len(sentences)", "number of sentences"),
    ],
    "unit_precision": [
        ("other != verb and ", "", "itself"),
        (
            "classes[other] == label for other in classes",
            "classes.get(other) == label for other in units",
            "Unlabelled",
        ),
        (
            "shares.append(np.mean(hits))",
            "shares.append(np.mean(hits))\n        else:\n            shares.append(0)",
            "alone",
        ),
        ("shares.append(np.mean(hits))", "shares.extend(hits)", "pool"),
    ],
    "chance_precision": [
        ("sum(size * (size - 1) for size in sizes) / (n * (n - 1))", "1 / len(sizes)", "sizes"),
        ("(size - 1) for size in sizes) / (n * (n - 1))", "size for size in sizes) / n**2", "twice"),
    ],
    "unambiguous_counts": [
        ("len(lemmas[form]) == 1", "True", "ambiguous"),
        ("+= count", "+= 1", "not tokens"),
        ("+= count", "= count", "overwrites"),
    ],
}

OTHER_SOLUTIONS = {
    "context_features": (
        "def context_features(t, i):\n"
        "    t = ['', *t, '', '']\n"
        "    return [a + b for a, b in [(t[i], ':-1'), (t[i + 2], ':+1'), (t[i + 3], ':+2')] if a]"
    ),
    "chance_precision": (
        "from math import comb\ndef chance_precision(s):\n    return sum(comb(n, 2) for n in s) / comb(sum(s), 2)"
    ),
}
