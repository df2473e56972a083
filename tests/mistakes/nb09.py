"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "times_found": [
        ('hits in run if', 'hits in dict(run).items() if', 'overwrites'),
        ("{category for category, hits in run if hits >= threshold}", "[c for c, h in run if h >= threshold]", "once"),
        (">=", ">", "Exactly"),
    ],
    "remaining_entropy": [
        ("np.mean(groups == group)", "1 / len(set(groups))", "same say"),
        ("np.log2", "np.log", "nats"),
        ("if 0 < p < 1:", "if True:", "log 0"),
    ],
    "forward_selection": [
        ("left([*chosen, column])", "left([column])", "alone"),
        ("return chosen", "return sorted(chosen)", "order of choosing"),
    ],
    "recurring_subsets": [
        ("{subset for words in run for subset in combinations(sorted(words), size)}",
         "[subset for words in run for subset in combinations(sorted(words), size)]", "one run"),
        ("sorted(words)", "words", "Sort it"),
        (">=", ">", "Exactly"),
    ],
    "majority_label": [
        ("sorted(votes)", "votes", "tied"),
        ("labels.get(word, [])", "labels.get(word, [])[:1]", "first label"),
        ("labels.get(word, [])", "labels[word]", "error"),
    ],
}  # fmt: skip
