"""Grading: from a heap of submissions to a gradebook.

Three kinds of process take part.

- The command finds the notebooks (`files`, `students`, `submissions`) and picks out the code that each answer
  needs (`statements`, `programs`). It parses students' code and never runs it.
- A sandbox runs one answer on fresh inputs (`sandbox`, `isolation`, `runner`). It knows no right result, and
  all that leaves it is JSON (`course.plain`).
- nbval runs a marking notebook that has a cell for each answer (`engine`, `marking`). An answer earns its
  points when nbval passes that cell.
"""
