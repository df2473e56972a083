"""Splitting words into morphs without being told any, with Morfessor Baseline (thesis 4.6.1 and 5.4)."""

from lablib.morphology.coding import best_split, description_length
from lablib.morphology.segmentation import Segmentation, segment, segment_all
from lablib.morphology.summary import moments, variables

__all__ = ["Segmentation", "best_split", "description_length", "moments", "segment", "segment_all", "variables"]
