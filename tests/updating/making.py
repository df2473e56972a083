"""Students' copies of a released edition, and what editors do to them."""

import json
from copy import deepcopy

from lablib._support.locations import NOTEBOOKS, SOLUTIONS
from lablib.course import history
from tests.grading.making import cell
from tests.grading.test_released import RELEASED

START = "00_start_here"


class Copy:
    """A notebook of release 0.1.0, or any other. A cell is named by its role and id, or by a piece of its text."""

    def __init__(self, name=START, content=None):
        self.name = name
        self.content = deepcopy(content or history.earlier(SOLUTIONS / f"{name}.py")[0])
        self.content = {"metadata": {}, "nbformat": 4, "nbformat_minor": 5} | self.content
        self.cells = self.content["cells"]
        for found in self.cells:
            found.update(cell("", found["cell_type"]) | found | {"source": "".join(found["source"])})

    @classmethod
    def read(cls, path):
        return cls(content=json.loads(path.read_bytes()))

    @classmethod
    def current(cls, name=START):
        return cls(name, json.loads((NOTEBOOKS / f"{name}.ipynb").read_bytes()))

    def index(self, key):
        marks = ["{role}-{id}".format(**c["metadata"].get("lablib", {"role": "", "id": ""})) for c in self.cells]
        return marks.index(key) if key in marks else next(i for i, c in enumerate(self.cells) if key in c["source"])

    def __getitem__(self, key):
        return self.cells[self.index(key)]

    def write(self, key, source):
        self[key]["source"] = source
        return self

    def edit(self, old, new):
        return self.write(old, self[old]["source"].replace(old, new, 1))

    def add(self, key, *sources, kind="code"):
        at = self.index(key) + 1
        self.cells[at:at] = [cell(source, kind) if isinstance(source, str) else source for source in sources]
        return self

    def drop(self, *keys):
        for key in keys:
            del self.cells[self.index(key)]
        return self

    def to_the_end(self, *keys):
        for key in keys:
            self.cells.append(self.cells.pop(self.index(key)))
        return self

    def solve(self):
        for name, exercise in RELEASED[self.name]["exercises"].items():
            self.write(f"answer-{name}", exercise["solution"].strip())
        for name in RELEASED[self.name]["questions"]:
            self.write(f"written-{name}", f"What I think about {name}.")
        return self

    def strip(self):
        """As Colab or VS Code may leave it."""
        self.content.update(metadata={}, nbformat_minor=0)
        for found in self.cells:
            found.pop("id", None)
            found["metadata"] = {}
        return self

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(self))
        return path

    @property
    def sources(self):
        return [found["source"] for found in self.cells]

    @property
    def unquoted(self):
        return [line for source in self.sources for line in source.split("\n") if not line.startswith(">")]

    def __bytes__(self):
        return json.dumps(self.content).encode()
