"""What the explorers are made of.

The map explorer and the neighbour explorer are pieces of a page (`page.py`) that carry their data and a script, and
need no kernel. The sliders rerun a simulation, so they are a widget.
"""

WIDGET = "application/vnd.jupyter.widget-view+json"
OWNER = "lablib-of-"  # and a widget's id: the class of the picture which that widget hides for as long as it lives
