"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "generate_document": [
        ("default_rng(seed)", "default_rng()", "different result each time"),
        ("rng.choice(len(theta), size=n_tokens, p=theta)", "[rng.choice(len(theta), p=theta)] * n_tokens", "one topic"),
        (", p=theta", "", "equally likely"),
        ("return counts", "return np.repeat(np.arange(len(counts)), counts)", "return the tokens"),
    ],
    "topic_chances": [
        ("-= 1", "-= 0", "its own topic"),
        (" / weights.sum()", "", "sum to 1"),
        ("by_topic.shape[1] * beta", "beta", "beta once"),
        ("    by_document, by_topic =", "    alpha, beta = beta, alpha\n    by_document, by_topic =", "swapped"),
        ("by_document[document, topic] -= 1", "pass", "three counts"),
    ],
    "as_document": [
        ("np.ceil", "np.round", "nearest"),
        ("np.ceil(weight)", "weight", "round down"),
        ("np.ceil(weight)", "weight + 1", "whole number"),
    ],
    "em_step": [
        ("by_topic / by_topic.sum(axis=1, keepdims=True)", "by_topic.T", "a row for each topic"),
        (" / by_topic.sum(axis=1, keepdims=True)", "", "expected counts"),
        ("ratio = counts /", "ratio = 1 /", "one token"),
        (" / (theta @ phi)", "", "sum to 1 over the topics"),
    ],
    "perplexity": [
        ("np.exp(surprise)", "2**surprise", "bases"),
        ("np.sum(counts * np.log(theta @ phi)) / counts.sum()", "np.log(theta @ phi).mean()", "same say"),
        ("np.exp(surprise)", "surprise", "mean surprise"),
        ("-np.sum", "np.sum", "sign"),
        ("counts.sum()", "counts.size", "over the tokens"),
        ("np.log(", "np.log2(", "bases"),
    ],
}

OTHER_SOLUTIONS = {
    "generate_document": (
        "def generate_document(theta, phi, n, seed):\n"
        "    rng = np.random.default_rng(seed)\n"
        "    return list(sum(map(rng.multinomial, rng.multinomial(n, theta), phi)))"
    ),
    "em_step": (
        "def em_step(counts, theta, phi):\n"
        "    shares = theta[:, :, None] * phi\n"
        "    shares *= (counts / shares.sum(1))[:, None]\n"
        "    return [table / table.sum(1)[:, None] for table in (shares.sum(2), shares.sum(0))]"
    ),
}
