"""Whose file is whose, told from the paths that Moodle, Canvas and people make."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from lablib.course.grading.submissions import Submission

_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission(?:_.*)?")
_CANVAS = re.compile(r"(.+?)_(?:(?:LATE|late)_)?(\d+)_\d+_.*")
_ENDING = re.compile(r"(?:\.ipynb)?\.\w+$", re.IGNORECASE)
_COPY = re.compile(r"(?: ?\(\d+\)|-Copy\d+| - Copy| copy(?: \d+)?)+$")


def by_student(submissions: Sequence[Submission]) -> dict[str, list[Submission]]:
    """The submissions of each student, in order of name. Namesakes are told apart by their numbers."""
    depth = _wrapping(submissions)
    groups = _groups(submissions, depth)
    found = defaultdict(list)
    for submission in submissions:
        found[_owner(submission, depth, groups)].append(submission)
    namesakes = Counter(name for name, _ in found)
    named = {
        f"{name} ({number})" if number and namesakes[name] > 1 else name: files
        for (name, number), files in found.items()
    }
    return dict(sorted(named.items(), key=lambda item: item[0].casefold()))


def _bare(file_name: str) -> str:
    return _COPY.sub("", _ENDING.sub("", file_name))


def _wrapping(submissions: Sequence[Submission]) -> int:
    """How many folders, such as `week 1/submissions/`, are around everybody's work."""
    paths = {(*found.parts[:-1], _bare(found.parts[-1])) for found in submissions if found.sheet}
    everything, depth = [found.parts for found in submissions], 0
    while len({path[: depth + 1] for path in paths}) == 1 and all(len(path) > depth + 1 for path in paths):
        wrapper = min(paths)[: depth + 1]
        neighbours = any(len(parts) > depth + 1 and parts[: depth + 1] != wrapper for parts in everything)
        inside = {parts[depth + 1] for parts in everything if len(parts) > depth + 2}
        if neighbours or (len(paths) == 1 and not inside and not _platform(min(paths)[-1])):
            break  # it is a student's folder
        depth += 1
    return depth


def _groups(submissions: Sequence[Submission], depth: int) -> set[str]:
    """The folders that hold no notebook themselves, and the same notebook in several folders below."""
    places = defaultdict(set)
    for found in submissions:
        if found.sheet and len(parts := found.parts[depth:]) > 1:
            places[parts[0], found.sheet].add(parts[1] if len(parts) > 2 and not parts[1].endswith(".zip") else "")
    own = {folder for (folder, _), below in places.items() if "" in below}
    return {folder for (folder, _), below in places.items() if len(below - {"solutions"}) > 1} - own


def _platform(name: str) -> tuple[str, str] | None:
    match = _MOODLE.fullmatch(name) or _CANVAS.fullmatch(name)
    return (match[1], match[2]) if match else None


def _owner(submission: Submission, depth: int, groups: set[str]) -> tuple[str, str]:
    """A student's name, and their number on Moodle or Canvas if there is one."""
    for part in submission.parts:
        if match := _MOODLE.fullmatch(part):
            return match[1], match[2]
    first, *rest = submission.parts[depth:] or submission.parts[-1:]
    if rest and not first.lower().endswith(".zip"):
        return f"{first}/{rest[0]}" if first in groups and rest[1:] else first, ""
    name = _bare(first)
    if submission.sheet:  # which is no part of anybody's name, and whose number could pass for one of Canvas's
        number, _, title = map(re.escape, submission.sheet.name.partition("_"))
        name = re.sub(rf"{number}_{title}(?:-\d+)?|^{number}$", "", name, flags=re.IGNORECASE)
    if known := _platform(name):
        return known
    # Nameless copies in one folder may well be different people's, so `(1)` stays.
    whole = _ENDING.sub("", first)
    return name.strip(" _-.") or (
        submission.parts[depth - 1] if depth and whole == _bare(first) else whole or first
    ), ""
