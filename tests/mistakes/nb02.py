MISTAKES = {
    "extra_cost": [
        ("(v_both - v_first) / v_second", "(v_both - v_first) / v_first", "share of what the second"),
        ("(v_both - v_first) / v_second", "(v_both - v_second) / v_first", "changed roles"),
        ("(v_both - v_first)", "(v_first + v_second - v_first)", "joined"),
    ],
    "ncd": [
        ("min(v_first, v_second)) / max(", "max(v_first, v_second)) / min(", "changed places"),
        ("min(v_first, v_second)) / max(v_first, v_second)", "v_first) / v_second", "still equation 5.4"),
    ],
    "nearest_neighbours": [
        ("np.fill_diagonal(others, np.inf)", "pass", "diagonal"),
        ("axis=1", "axis=0", "each row"),
        ("argmin", "min", "where they are"),
    ],
    "family_score": [
        ("sum(families.count(family) > 1 for family in families)", "len(families)", "no relative"),
        ("for family in families)", "for family in set(families))", "counts families"),
    ],
    "blockwise_size": [
        ("range(0, len(data), block)", "range(0, len(data) - block + 1, block)", "last"),
        ("return sum(", "return len(bz2.compress(data)) or sum(", "one piece"),
    ],
}

OTHER_SOLUTIONS = {"nearest_neighbours": "def nearest_neighbours(t):\n    return [row.argsort()[1] for row in t]"}
