"""Students' mistakes, as (text of the solution, what replaces it, words of the hint that must follow)."""

MISTAKES = {
    "evoked_meaning": [
        ("hearer_signals - signal", "speaker_signals - signal", "Only the signal"),
        ("return hearer_meanings[", "return np.arange(99)[", "number of the hearer's symbol"),
        ("return hearer_meanings[", "return hearer_signals[", "hearer's signal"),
        ("argmin", "argmax", "nearest row"),
    ],
    "guess_topic": [
        ("max(weights)", "sum(weights)", "add up"),
        ("if weights:", "if any(weights):", "weight 0"),
        ("else None", "else 0", "no neighbourhood"),
    ],
    "cross_situational_meanings": [
        ("word: seen.most_common(1)[0][0]", "seen.most_common(1)[0][0]: word", "things to words"),
        ("[0][0]", "[0]", "without its count"),
        ("update(things)", "update(things[:1])", "all the things"),
    ],
    "inhibition_rule": [
        ("loss = 1 if success else 0", "loss = 0", "plain counter"),
        ("loss = 1 if success else 0", "loss = 1", "Only a success"),
        ("max(weight - loss, 0)", "weight - loss", "range"),
    ],
    "repair_word": [
        ("len(word) == len(heard) and ", "", "another length"),
        ("== 1", "<= 2", "more than one letter"),
        ("return max(", "return heard if heard in familiar else max(", "can be familiar"),
    ],
}
