"""The best general recipe that the workbook found."""

from lablib.spaces.space import WordSpace


def recommended(counts: WordSpace) -> WordSpace:
    """Smoothed PPMI, with rows of length 1."""
    return counts.weight("ppmi", smoothing=0.75).normalise()
