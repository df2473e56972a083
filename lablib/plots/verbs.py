"""Figures for the maps of Finnish verbs."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch

from lablib._support import arguments
from lablib.plots import drawing, maps
from lablib.plots.maps.units import panels
from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS
from lablib.som import SOM, Grid
from lablib.spaces import WordSpace, as_labels
from lablib.verbs import FEATURES, POSITIONS, precision

ENCODING_COLOURS = dict(zip(("morphosyntax", "nouns", "noun_categories", "best"), COLOURS, strict=False))
MEANINGS = {
    "Nom": "subject", "Gen": "of; whole object", "Par": "some of; partial object", "Acc": "me, him, us",
    "Ine": "in", "Ela": "out of, about", "Ill": "into", "Ade": "on, with", "Abl": "off, from", "All": "onto, to",
    "Ess": "as", "Tra": "turning into", "Ins": "by", "Abe": "without", "Com": "together with",
    "Inf1": "to do", "Inf3": "into doing",
}  # fmt: skip
_TINTS = [*COLOURS[:7], "#F0E442", "#332288", "#999933"]
_OTHER = np.full(3, 0.88)
_MOST_VERBS = 40
_PLACES = {-1: "the token before", 1: "the token after", 2: "two tokens after"}


def describe(feature: str) -> str:
    """A feature's name with its meaning.

    Examples
    --------
    >>> describe("Ill:+1")
    'Ill:+1 (into)'
    """
    meaning = MEANINGS.get(feature.partition(":")[0])
    return f"{feature} ({meaning})" if meaning else feature


def profiles(space: WordSpace, words: Sequence[str], glosses: Mapping[str, str]) -> list[Axes]:
    """Some verbs' rows of the "morphosyntax" encoding, with a panel for each position. A gloss may name a verb."""
    words = _verbs(words, space, glosses)
    table = space.subset(words).to_frame().rename(lambda word: f"{word} ({glosses.get(word, '?')})")
    highest = table.max(axis=None)
    axes = drawing.row(3, (4.5 + 0.65 * len(words), 6.4), sharey=True)
    for ax, offset in zip(axes, POSITIONS, strict=True):
        block = table[[f"{feature}:{offset:+}" for feature in FEATURES]].T.set_axis(list(map(describe, FEATURES)))
        cells = drawing.heat_map(ax, block, f"{offset:+}: {_PLACES[offset]}", cmap="Blues", vmin=0, vmax=highest)
        ax.tick_params(labelsize=9)
        ax.tick_params(axis="x", labelrotation=90)
        ax.spines[:].set(visible=True, color="#D0D0D0")
    axes[0].figure.colorbar(cells, ax=axes, label="P(feature at this position | verb)", shrink=0.7)
    return axes


def _verbs(names: Sequence[str], space: WordSpace, glosses: Mapping[str, str]) -> list[str]:
    """The verbs that are named by themselves, by a gloss such as "pay/cost", or by a part of one."""
    known = {part: word for word in space.words for part in glosses.get(word, "").split("/") if part}
    known |= {glosses[word]: word for word in space.words if word in glosses} | {word: word for word in space.words}
    wanted = arguments.strings(words=[names] if isinstance(names, str) else names)
    wanted = [name if name in known else name.strip().lower().removeprefix("to ") for name in wanted]
    if not 1 <= len(wanted) <= _MOST_VERBS:
        raise ValueError(f"Name 1 to {_MOST_VERBS} verbs, not {len(wanted)}.")
    for name in wanted:
        if name not in known:
            advice = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, known, n=1))
            raise ValueError(f"{name!r} is neither one of the {len(space)} verbs nor the gloss of one.{advice}")
    return list(dict.fromkeys(known[name] for name in wanted))


def planes(som: SOM, space: WordSpace, features: Sequence[str]) -> list[Axes]:
    """The component planes of some features of the space that the map was trained on."""
    values = pd.DataFrame(som.weights_, columns=space.features)
    if unknown := [feature for feature in features if feature not in values]:
        raise ValueError(f"There is no feature {unknown[0]!r}. They have names such as {space.features[0]!r}.")
    axes = panels(som.grid_, len(features), min(len(features), 4))
    for ax, feature in zip(axes, features, strict=True):
        maps.paint(som, values[feature].to_numpy(), ax, edgecolors="face", cmap="Blues")
        ax.set_title(describe(feature), fontsize=9)
        ax.figure.colorbar(ax.collections[0], ax=ax, shrink=0.7, pad=0.02).ax.tick_params(labelsize=8)
    return axes


def regions(som: SOM, space: WordSpace) -> Axes:
    """Name and colour each unit by the feature in which its prototype most exceeds the average verb."""
    names, tints, keys = _leading_features(som, space)
    _, ax = plt.subplots(figsize=(7.6, 5.8))
    maps.paint(som, tints, ax, edgecolors="#777777")
    for (x, y), name in zip(som.grid_.positions, names, strict=True):
        kind, _, offset = name.partition(":")
        ax.text(x, y, f"{kind[:6]}\n{offset}", ha="center", va="center", size=7.5, parse_math=False)
    ax.legend(handles=keys, loc="center left", bbox_to_anchor=(1, 0.5))
    return ax


def _leading_features(som: SOM, space: WordSpace) -> tuple[pd.Series, np.ndarray, list[Patch]]:
    """Each unit's leading feature and its tint, and a key. Features are tinted by how far they lead, in all."""
    excess = som.weights_ - space.dense().mean(axis=0)
    names = pd.Series(np.array(space.features)[excess.argmax(axis=1)])
    kinds = names.str.partition(":")[0]
    strongest = pd.Series(excess.max(axis=1)).groupby(kinds).sum().sort_values(ascending=False, kind="stable").index
    tints = {kind: 0.58 + 0.42 * np.array(to_rgb(colour)) for kind, colour in zip(strongest, _TINTS, strict=False)}
    keys = [Patch(color=tuple(tint), label=describe(kind)) for kind, tint in tints.items()]
    keys += [Patch(color=tuple(_OTHER), label="another feature")] * (len(strongest) > len(tints))
    return names, np.array([tints.get(kind, _OTHER) for kind in kinds]), keys


def verb_hits(units: Mapping[str, pd.Series], labels: pd.DataFrame, grid: Grid) -> list[Axes]:
    """Where the verbs of each category lie, as dots: a panel for each named map, given as each verb's unit."""
    axes = drawing.row(len(units), (3.1 * len(units), 4.3))
    kinds = list(as_labels(labels, next(iter(units.values())).index).groupby("category")["word"])
    for ax, (name, placed) in zip(axes, units.items(), strict=True):
        maps.paint(grid, "white", ax, title=name.replace("_", " "))
        rng = np.random.default_rng(0)  # the dots of one unit are moved apart
        for (kind, words), colour, marker in zip(kinds, cycle(COLOURS), cycle("o^sD")):
            x, y = (grid.positions[placed[words]] + rng.uniform(-0.28, 0.28, (len(words), 2))).T
            ax.scatter(x, y, s=20, color=colour, marker=marker, linewidths=0, label=kind)
    axes[0].figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return axes


def moves(som: SOM, space: WordSpace, feature: str, places: Mapping[str, int]) -> Axes:
    """Some named units over a component plane, with an arrow from the first to each of the others."""
    _, ax = plt.subplots(figsize=(6.6, 4.2))
    plane = som.weights_[:, space.features.index(feature)]
    maps.paint(som, plane, ax, key=describe(feature), cmap="Greys", clim=(0, 1.6 * plane.max()))
    home, keys = som.grid_.positions[next(iter(places.values()))], []
    for (name, unit), colour in zip(places.items(), ["black", *COLOURS], strict=False):
        maps.outline(som, [unit], ax, colour)
        ax.annotate("", som.grid_.positions[unit], home, arrowprops={"arrowstyle": "->", "color": colour})
        keys.append(Patch(fill=False, color=colour, linewidth=2, label=name))
    ax.legend(handles=keys, loc="center right", bbox_to_anchor=(0, 0.5))
    return ax


def against_chance(shuffled: Sequence[float], real: float) -> Axes:
    """The precisions of shuffled labels, beside that of the real ones."""
    _, ax = plt.subplots(figsize=(7.5, 2.8))
    ax.hist(100 * np.asarray(shuffled), bins=np.arange(0, 100 * max(real, *shuffled) + 2, 0.5).tolist(), color=GREY)
    ax.axvline(100 * real, color=COLOURS[0], linewidth=2)
    ax.annotate("the real labels", (100 * real, 0.9), (-6, 0), ax.get_xaxis_transform(), "offset points", ha="right")
    ax.set(xlabel="precision (%)", ylabel="shuffles")
    return ax


def distances(before: np.ndarray, after: Mapping[str, np.ndarray]) -> list[Axes]:
    """The distances between some verbs, against the same distances in each named projection."""
    axes = drawing.row(len(after), (9, 3.3), sharex=True, sharey=True)
    for ax, (name, projected) in zip(axes, after.items(), strict=True):
        ax.axline((0, 0), slope=1, color=GREY, linewidth=1)
        ax.scatter(before, projected, s=2, alpha=0.25, linewidths=0)
        ax.set(title=name, xlabel="distance before")
    axes[0].set(ylabel="distance after")
    return axes


def spread(runs: Mapping[str, pd.DataFrame], classes: Mapping[str, pd.DataFrame]) -> list[Axes]:
    """A dot for each run's precision: a panel for each named set of classes, and a row for each named set of runs."""
    rows = np.arange(len(runs))
    axes = drawing.row(len(classes), (9, 1.2 + 0.45 * len(runs)), sharex=True, sharey=True)
    for ax, (title, labelled) in zip(axes, classes.items(), strict=True):
        scores = {name: [precision(units[seed], labelled) for seed in units] for name, units in runs.items()}
        values = 100 * pd.concat({name: pd.Series(found, dtype=float) for name, found in scores.items()})
        chance = 100 * scores[list(runs)[-1]][0].chance
        drawing.strips(ax, values, {name: ENCODING_COLOURS.get(name, COLOURS[4]) for name in runs}, size=4)
        ax.vlines([values[name].mean() for name in runs], rows - 0.32, rows + 0.32, color="black", zorder=4)
        ax.axvline(chance, color=GREY, linestyle=":")
        ax.annotate("chance", (chance, 0.02), (3, 0), ax.get_xaxis_transform(), "offset points", color=GREY)
        ax.set_yticks(rows, [name.replace("_", " ") for name in runs])
        ax.set(title=title, xlabel="precision (%)", ylim=(len(runs) - 0.2, -0.6))
    axes[0].set_xlim(left=0)
    return axes


def trade_off(table: pd.DataFrame) -> Axes:
    """Precision against the number of verbs scored, from `experiments.verbs.clusterings`."""
    _, ax = plt.subplots()
    colours = {"SOM": METHOD_COLOURS["SOM"], "k-means": COLOURS[0], "Ward": COLOURS[2]}
    for method, rows in table.groupby(level="method"):
        ax.errorbar(
            rows["scored"], rows["precision"], rows["sd"], marker="o", color=colours[method], label=method, capsize=2
        )
        side = (6, 5) if method == "Ward" else (-6, -11)
        for (_, size), row in rows.iterrows():
            place, align = (row["scored"], row["precision"]), "left" if side[0] > 0 else "right"
            ax.annotate(size, place, side, textcoords="offset points", ha=align, size=8, color=colours[method])
    ax.set(
        xlabel=f"verbs scored, of {table['labelled'].max():.0f}",
        ylabel="precision (%)",
        ylim=(0, 1.12 * table["precision"].max()),
    )
    ax.legend(title="the small figures count clusters", title_fontsize=8, alignment="left")
    return ax
