"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "neighbourhood_units": [
        ("return found", "return found - {unit}", "itself is missing"),
        ("found = found | {", "found = {", "itself is missing"),
        ("for inside in found", "for inside in [unit]", "after one step"),
        ("range(radius)", "range(radius + 1)", "too far"),
    ],
    "naming_round": [
        ("word in hearer.get(unit, {})", "hearer.get(unit, {}).get(word, 0) > 0", "weight 0"),
        ("in hearer_near", "in hearer", "whole map"),
        ("in speaker_near", "in speaker", "outside"),
        ("in speaker_near", "in speaker_near[:1]", "one unit only"),
        ("speaker.get(unit, {})", "speaker[unit]", "error"),
    ],
    "counter_rule": [
        ("min(max(weights[word] + change, 0), 20)", "weights[word] + change", "range"),
        ("max(weights[word] + change, 0)", "weights[word] + change", "range"),
        ("word: 1}", "word: int(success)}", "starts at 1"),
        ("{**weights, word: min", "{word: min", "missing"),
    ],
    "likeliest_word": [
        ("count / total", "count", "own total"),
        ("in near", "in lexicon", "whole lexicon"),
        ("counts.items()]", "counts.items() if count]", "still a word"),
        (" or 1", "", "error"),
    ],
    "lexicon_specificity": [
        ("in words)", "in set(words))", "counts again"),
        ("(n**2 - n)", "n**2", "denominator"),
        ("(n**2 - shared) / (n**2 - n)", "len(set(words)) / n", "distinct words"),
    ],
    "lexicon_coherence": [
        ("zip(*vocabularies, strict=True)", "vocabularies", "between agents"),
        (" / len(vocabularies)", "", "number of agents"),
        ("np.mean", "sum", "mean"),
    ],
}

OTHER_SOLUTIONS = {
    "counter_rule": """
def counter_rule(weights, word, success):
    if word in weights:
        weights[word] = min(20, weights[word] + 1) if success else max(0, weights[word] - 1)
    else:
        weights[word] = 1
    return weights
""",
    "lexicon_specificity": """
from itertools import combinations
def lexicon_specificity(words):
    pairs = list(combinations(words, 2))
    return sum(a != b for a, b in pairs) / len(pairs)
""",
}
