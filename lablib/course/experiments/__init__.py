"""The papers' experiments, one module for each part. The notebooks and the scorecard both call them."""
