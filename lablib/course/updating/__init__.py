"""Carrying a student's work into the new edition of a notebook.

`folders` finds the stale copies and replaces them safely. For each, `merging` sets the student's work in the new
edition: `matching` tells which cells are theirs, `edits` what they typed into ours, and `needs` what their code
can no longer count on.
"""
