MISTAKES = {
    "description_length": [
        ("-sum(n * np", "-sum(np", "pays once"),
        ("for morph in counts)", "for morph in counts.elements())", "spelled once"),
        ("(len(morph) + 1)", "len(morph)", "mark at its end"),
        ("-sum(n * np", "-sum(n / counts.total() * np", "every morph"),
    ],
    "best_split": [
        (" / total", "", "probabilities"),
        ("else [word]", "else None", "the word itself"),
    ],
    "morphs_per_word": [
        ("sum(counts.values())", "len(counts)", "divide by the number of types"),
        (
            " * counts[word] for word in counts) / sum(counts.values())",
            " for word in counts) / len(counts)",
            "over types",
        ),
    ],
    "moments": [
        (" - 3", "", "Gaussian"),
        ("lengths.var()", "lengths.std()", "not its root"),
        (" / lengths.std()", "", "standard deviation"),
    ],
}

OTHER_SOLUTIONS = {
    "best_split": """
import math
def best_split(word, counts):
    def splits(rest):
        if not rest:
            yield ()
        for morph in counts:
            if rest.startswith(morph):
                yield from ((morph, *tail) for tail in splits(rest[len(morph):]))
    total = sum(counts.values())
    return max(splits(word), key=lambda way: math.prod(counts[m] / total for m in way), default=[word])
""",
    "moments": """
from scipy import stats
def moments(x):
    return [np.mean(x), np.var(x), stats.skew(x), stats.kurtosis(x)]
""",
}
