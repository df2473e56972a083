"""What is kept of the sweeps, in `data/categories`, and the tables that are read from it.

`matches.csv.gz` has a row for each component of each run, and `agreement.csv` one for each run of size 50 on Battig.
`word_sets.csv.gz` and `maximal_sets.csv.gz` have the recurring sets at sizes 60 and 200, counted in two ways: for the
real BLESS, only their lengths and counts. `senses.csv.gz` is `senses.compare` on Battig. `separation.csv` has the
entropy left by 0 to 5 features, for Battig's categories and for random ones. `set_types.csv` gives the types A to D of
the strict sets at size 60 on our relation set; it is model-labelled, and not rebuilt.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from lablib import categories
from lablib._support import arguments
from lablib._support.locations import DATA
from lablib.course.experiments.categories import senses, sweeps, tables
from lablib.datasets import download

FOLDER = DATA / "categories"
RULES = {"strict": categories.STRICT, "lax": categories.LAX}
RUN = ["test", "labels", "method", "size", "seed", "converged"]
SELECTED_FEATURES = 5

_FILES = {
    "matches": "matches.csv.gz",
    "agreement": "agreement.csv",
    "word sets": "word_sets.csv.gz",
    "maximal sets": "maximal_sets.csv.gz",
    "senses": "senses.csv.gz",
    "separation": "separation.csv",
    "types": "set_types.csv",
}


def stored(name: str) -> pd.DataFrame:
    """A stored table: "matches", "agreement", "word sets", "maximal sets", "senses", "separation" or "types"."""
    arguments.one_of(_FILES, name=name)
    return _read(name).copy()


@cache
def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(FOLDER / _FILES[name], comment="#", keep_default_na=False)


def matches(runs: Iterable[sweeps.Run]) -> pd.DataFrame:
    """The majority `category` and its `hits`, for each component of each run and each labelling of its test set."""
    labellings = cache(tables.labellings)
    return pd.concat(
        [
            categories.match_words(run.top, labels)
            .assign(labels=name, **{key: value for key, value in run._asdict().items() if key in RUN})
            .sort_values(["category", "hits"])[[*RUN, "category", "hits"]]
            for run in runs
            for name, labels in labellings(run.test).items()
            if name != "Table 6.9" or run.size == 50
        ],
        ignore_index=True,
    )


def agreement(runs: Iterable[sweeps.Run]) -> pd.DataFrame:
    """The adjusted Rand index of each run of size 50 on Battig, with each word put in its highest component.

    It is 1 for the human categories and 0 for chance, and unlike the top tens it favours no size of category.
    """
    truth = cache(lambda test: tables.labellings(test)["categories"].set_index("word")["category"])
    rows = [
        (
            run.test,
            run.method,
            run.seed,
            adjusted_rand_score(truth(run.test)[list(run.highest)], [*run.highest.values()]),
        )
        for run in runs
        if run.test in ("battig", tables.THINNED) and run.size == 50
    ]
    return pd.DataFrame(rows, columns=["test", "method", "seed", "rand index"])


def by_threshold(components: Iterable[pd.DataFrame], labellings: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Figure 6.3: what each run finds at thresholds of 6 to 9, with the real labels and with shuffled ones."""
    rows = []
    for seed, top in enumerate(map(categories.top_words, components)):
        for name, labels in labellings.items():
            for kind, given in {"real": labels, "shuffled": categories.shuffle_labels(labels, seed)}.items():
                matched = categories.match_words(top, given)
                rows += [(name, kind, least, *categories.count_found(matched, least)) for least in range(6, 10)]
    return pd.DataFrame(rows, columns=["labels", "kind", "threshold", "found", "components"])


def word_sets(runs: Iterable[sweeps.Run], maximal: bool = False) -> pd.DataFrame:
    """The sets that recur over ten runs on a BLESS-like vocabulary. The real BLESS's words are not ours to keep."""
    wanted = [run for run in runs if run.test in ("bless", "relations") and run.size in sweeps.SET_SIZES]
    parts = []
    for (test, method, size), group in groupby(sorted(wanted, key=lambda run: run[:4]), lambda run: run[:3]):
        tops = [run.top for run in group]
        for rule, least in RULES.items() if len(tops) == sweeps.RUNS else ():
            sets = categories.recurring_sets(tops, least, maximal=maximal).rename(columns={"size": "length"})
            sets["words"] = "" if test == "bless" else sets["words"].map(" ".join)
            parts.append(sets.assign(test=test, method=method, size=size, rule=rule))
    return pd.concat(parts, ignore_index=True)[["test", "method", "size", "rule", "length", "runs", "words"]]


def separation(test: str) -> pd.DataFrame:
    """Forward selection for each of a test set's categories, and for as many random ones."""
    space, labels = tables.ppmi(test), tables.labellings(test)["categories"]
    labels = labels[labels["word"].isin(space.words)]
    kinds = {"real": labels, "random": categories.shuffle_labels(labels)}
    curves = {kind: categories.separation(space, each, SELECTED_FEATURES, above=1) for kind, each in kinds.items()}
    return pd.concat(curves, names=["kind"]).rename(columns=str).rename_axis(columns=None).reset_index()


def build() -> None:
    """The recipe of the stored tables."""
    for name in ("battig", "bless"):
        download.fetch(name)
    runs = sweeps.resume(sweeps.short_plan() + sweeps.long_plan())
    built = {
        "matches": matches(runs),
        "agreement": agreement(runs).round(3),
        "word sets": word_sets(runs),
        "maximal sets": word_sets(runs, maximal=True),
        "senses": senses.compare("battig"),
        "separation": separation("battig").round(4),
    }
    for name, table in built.items():
        packing = {"method": "gzip", "mtime": 0} if _FILES[name].endswith(".gz") else None
        table.to_csv(FOLDER / _FILES[name], index=False, lineterminator="\n", compression=packing)
    _read.cache_clear()


def scores(
    test: str,
    methods: Sequence[str],
    size: int | None = None,
    labels: str = "categories",
    table: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """A row for each run, with what `categories.found` gives. `table` replaces the stored matches.

    Examples
    --------
    >>> scores("battig", ["ICA"], size=50).shape
    (10, 10)
    """
    rows = select(test, methods, size, labels, table)
    tallies = {key: categories.tally(run) for key, run in rows.groupby(RUN, sort=False)}
    result = pd.DataFrame(tallies).T.rename_axis(RUN).reset_index().sort_values(["size", "seed"])
    return result.sort_values("method", key=lambda names: names.map(list(methods).index), kind="stable")


def summary(runs: pd.DataFrame, by: str | list[str] = "method") -> pd.DataFrame:
    """The mean of `scores`, with the number of runs and how many of them converged."""
    groups = runs.groupby(by, sort=False)
    means = groups[["strict", "lax", "strict components", "lax components"]].mean().round(1)
    return means.assign(runs=groups.size(), converged=groups["converged"].sum())


def how_often(test: str, method: str, rule: str, table: pd.DataFrame | None = None) -> pd.DataFrame:
    """Categories by sizes: in how many runs each was found (Figures 6.5 and 6.6)."""
    times = {
        size: categories.times_found((run for _, run in rows.groupby("seed")), RULES[rule])
        for size, rows in select(test, [method], table=table).groupby("size")
    }
    names = sorted(set(tables.labellings("categories")["categories"]["category"]))
    return pd.DataFrame(times).reindex(names).fillna(0).astype(int).rename_axis(index="category", columns="size")


def share_found(test: str, method: str, rule: str, table: pd.DataFrame | None = None) -> pd.DataFrame:
    """`how_often` as a share of the runs, of which the slow methods have fewer than ten."""
    return how_often(test, method, rule, table) / select(test, [method], table=table).groupby("size")["seed"].nunique()


def select(
    test: str,
    methods: Sequence[str],
    size: int | None = None,
    labels: str = "categories",
    table: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Some rows of the stored matches, or of `table`."""
    table = _read("matches") if table is None else table
    rows = table[(table["test"] == test) & (table["labels"] == labels) & table["method"].isin(methods)]
    rows = rows if size is None else rows[rows["size"] == size]
    if missing := set(methods) - set(rows["method"]):
        raise ValueError(f"No runs of {sorted(missing)} are stored for the test {test!r} with these labels and size.")
    return rows
