MISTAKES = {
    "hide_morphology": [
        ("str(number)", "number", "into a string"),
        ("default_rng(seed)", "default_rng()", "different result each time"),
        ("default_rng(seed)", "default_rng(0)", "Every seed"),
        ("replace=False", "replace=True", "without replacement"),
        ("code[word]", "str(rng.integers(10_000, 30_001))", "each type"),
        ("np.arange(10_000, 30_001)", "30_000", "outside"),
        ("zip(types, numbers, strict=True)", "zip(types, range(10_000, 30_001))", "Consecutive"),
        (
            "[code[word] for word in sentence] for sentence in sentences",
            "code[w] for s in sentences for w in s",
            "lost",
        ),
    ],
    "shuffle_words": [
        ("rng.permutation(sentence).tolist()", "rng.shuffle(sentence)", "in place"),
        ("rng.permutation(sentence)", "np.random.default_rng(seed).permutation(sentence)", "once"),
        ("rng.permutation(sentence)", "rng.choice(sentence, len(sentence))", "without replacement"),
        ("rng.permutation(sentence).tolist()", "sentence", "old order"),
    ],
    "complexity_scores": [
        ("v_orig / v_morph, v_orig / v_synt", "v_morph / v_orig, v_synt / v_orig", "upside down"),
        ("bz2.compress(text.encode())", "text", "after compression"),
        ("v_orig / (v_morph + v_synt)", "v_orig / v_morph + v_orig / v_synt", "divide once"),
    ],
    "spearman": [
        ("pd.Series(values).rank()", "values", "Pearson"),
        ("pd.Series(values).rank()", "np.argsort(values)", "argsort"),
        ("pd.Series(values).rank()", "np.argsort(np.argsort(values))", "ties"),
        ("[0, 1]", "", "2 x 2"),
    ],
    "delete_letters": [
        ("round(", "int(", "always goes down"),
        ("round(share * len(letters))", "round(share * len(text))", "spaces as letters"),
        (' if character != " "', "", "Spaces"),
        ("replace=False", "replace=True", "Too few"),
        ("i not in doomed", 'i in doomed or character == " "', "keep the share"),
    ],
}

OTHER_SOLUTIONS = {
    "hide_morphology": """
import random
def hide_morphology(sentences, seed):
    pool = random.Random(seed).sample(range(10_000, 30_001), 20_001)
    code = {}
    return [[code.setdefault(word, str(pool.pop())) for word in sentence] for sentence in sentences]
""",
    "shuffle_words": """
import random
def shuffle_words(sentences, seed):
    random.seed(seed)
    for sentence in sentences:
        random.shuffle(sentence)
    return sentences
""",
    "spearman": "from scipy.stats import spearmanr\ndef spearman(x, y):\n    return spearmanr(x, y).statistic",
}
