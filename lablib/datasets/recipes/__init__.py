"""The recipes that `lablib data build` runs to compute what is in `data/`."""
