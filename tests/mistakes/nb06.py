"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "sentence_context": [
        ('["fi:" + word for word in finnish] + ["en:" + word for word in english]', "finnish + english", "no tags"),
        ('"fi:" + word for word in finnish] + ["en:"', '"en:" + word for word in finnish] + ["fi:"', "wrong languages"),
        ("] + [", "], [", "two lists"),
    ],
    "meeting_counts": [
        ("times and other != word", "times", "itself"),
        ("0) + times", "0) + 1", "stands twice"),
        ("other in context", "other in set(context)", "met twice"),
        ("times and other", "other", "never share"),
    ],
    "nearest_across": [
        ("other[:2] != word[:2]", "other != word", "own language"),
        ("other[:2] != word[:2]", 'other[:2] == "en"', "own language"),
        (" / np.linalg.norm(others, axis=1)", "", "dot product"),
        ("idxmax", "idxmin", "farthest"),
        ("idxmax", "max", "a number"),
    ],
    "precision_at": [
        (
            "any(other in accepted[word] for other in found[:n])",
            "len(accepted[word] & set(found[:n])) / n",
            "whole hit",
        ),
        ("[:n]", "", "first n"),
        (" / len(hits)", "", "a share"),
        ("any(", "sum(", "still one hit"),
    ],
    "merge_forms": [
        ("lemmas.get(word, word)", "lemmas.get(word)", "lose the words"),
        (".sum()", ".mean()", "average"),
        ("counts.groupby(lambda word: lemmas.get(word, word)).sum()", "counts.rename(index=lemmas)", "several rows"),
    ],
    "mutual_pairs": [
        (" if best_row[column] == row", "", "chooses it back"),
        ("(row, column) for", "(column, row) for", "wrong way round"),
    ],
}

OTHER_SOLUTIONS = {
    "meeting_counts": "from collections import Counter\ndef meeting_counts(contexts, word):\n"
    "    return Counter(b for c in contexts for a in c for b in c if a == word != b)",
    "merge_forms": "def merge_forms(c, lemmas):\n    return c.rename(index=lemmas).groupby(level=0, sort=False).sum()",
    "mutual_pairs": "def mutual_pairs(c):\n"
    "    return [[r, k] for r in c.index for k in c if c.loc[r, k] == c.loc[r].max() == c[k].max()]",
}
