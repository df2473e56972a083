"""`python -m lablib` is the `lablib` command."""

from lablib.course.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
