# %% [markdown]
# # 10 · The self-organizing map
#
# **Can two thousand words, each a point in 5,000 dimensions, be laid out on one page so that it can be read?**
#
# Lists of neighbours show a word space through a keyhole, one word at a time. A map shows the whole: which
# groups there are, which lie side by side, and which word has strayed from its group. Kohonen's
# **self-organizing map** (SOM) draws such a map by two simple rules, with no one to tell it where anything
# goes.
#
# After this notebook you will be able to write both ways of training a SOM, tell a good map from a bad one, and
# read U-matrices, component planes and hit histograms. You will rebuild the thesis's Figures 5.4, 5.5 and
# 6.8–6.10. It takes about 90 minutes, and uses Morfessor (notebook 03), PPMI vectors (04) and the test words of
# notebook 05.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import XKCD_COLORS, to_rgb
from scipy.spatial.distance import cdist

from lablib import datasets, morphology, plots
from lablib.course import check, findings
from lablib.course.experiments.maps import languages, words
from lablib.plots import languages as families
from lablib.plots import maps
from lablib.som import SOM, Grid, neighbourhood

plots.use_style()

# %% [markdown]
# ## Units compete
#
# We begin with colours, because a colour is a vector that you can see: so much red, green and blue, each from 0
# to 1. These are the colours that readers of the comic xkcd named in a survey.

# %%
colours = pd.DataFrame({name[5:]: to_rgb(code) for name, code in XKCD_COLORS.items()}, ["red", "green", "blue"]).T
print(len(colours), "colours")
colours.loc[["mustard", "teal", "salmon"]].round(2)

# %% [markdown]
# A map is a grid of **units**. Each unit has two things, and it pays to keep them apart:
#
# - a **position** $\mathbf{r}_i$ on the page, which never changes;
# - a **prototype** $\mathbf{m}_i$, a vector of the same kind as the data, which training changes. The
#   prototypes are the rows of an array called `weights`.
#
# Show the map a sample $\mathbf{x}$, and the units compete for it. The winner $c$, or **best-matching unit**,
# is the one with the nearest prototype:
#
# $$c = \arg\min_i \lVert \mathbf{x} - \mathbf{m}_i \rVert$$
#
# If part of the sample is unknown, the distance is taken over the part that is known.

# %% [markdown] task="best_matching_unit"
# Return the number of the row of `weights` that is nearest to `x` by Euclidean distance. Unknown values of `x`
# are `np.nan`, and `np.nansum` is a sum that skips them. With the prototypes black `[0, 0, 0]` and yellow `[1,
# 1, 0]`, the sample `[0.9, 0.8, 0.1]` gives 1, and so does `[nan, 0.6, 0]`.


# %% answer="best_matching_unit"
def best_matching_unit(weights, x):
    """The number of the winner. `weights` is an array of units by features, and `x` a vector that may hold NaN."""
    return np.nansum((weights - x) ** 2, axis=1).argmin()


# %%
check("best_matching_unit", best_matching_unit)

# %% [markdown]
# ## Neighbours cooperate
#
# If only the winner learned, each unit would find some colour to stand for, but units side by side would have
# nothing in common. So the winner shares its prize. Each unit $i$ is pulled towards the sample, the more
# strongly the nearer it sits to the winner *on the page* (equation 4.30):
#
# $$h_{ci} = \exp\left(-\frac{\lVert \mathbf{r}_c - \mathbf{r}_i \rVert^2}{2\sigma^2}\right)$$
#
# This is the Gaussian **neighbourhood function**, and $\sigma$ is its **radius**. (The thesis prints it without
# the minus sign, and with the learning rate, which we will meet next, as a factor.)

# %% [markdown] task="gaussian_pulls"
# Return the table of $h_{ci}$, with a row for each winner $c$ and a column for each unit $i$. `cdist(A, B)`
# gives the Euclidean distance from each row of `A` to each row of `B`. For three units at (0, 0), (1, 0) and
# (2, 0) and a radius of 1, the first row is 1, 0.61, 0.14.


# %% answer="gaussian_pulls"
def gaussian_pulls(positions, radius):
    """Units by units. `positions` is an array with an (x, y) for each unit, and `radius` is σ."""
    distances = cdist(positions, positions)
    return np.exp(-(distances**2) / (2 * radius**2))


# %%
check("gaussian_pulls", gaussian_pulls)

# %%
grid = Grid(7, 7)
_, axes = plt.subplots(1, 3, figsize=(6.4, 2))
for ax, (shape, radius) in zip(axes, [("gaussian", 2), ("gaussian", 1), ("bubble", 2)], strict=True):
    pulls = neighbourhood(grid.distances, radius, shape)
    maps.paint(grid, pulls[grid.unit(3, 3)], ax, title=f"{shape}, radius {radius}", cmap="Blues", clim=(0, 1))
plt.show()

# %% [markdown]
# The darker a unit, the harder it is pulled when the middle unit wins. The **bubble** is a cruder choice: all
# or nothing. The grid is hexagonal because a hexagon has six neighbours, all equally near, where a square has
# four near ones and four at the corners.
#
# Now the learning rule (equation 4.29). Each prototype moves part of the way towards the sample. The **learning
# rate** $\alpha$, between 0 and 1, says how large a part:
#
# $$\mathbf{m}_i \leftarrow \mathbf{m}_i + \alpha\, h_{ci}\, (\mathbf{x} - \mathbf{m}_i)$$
#
# On a napkin: two units hold the numbers 0 and 10, and pull each other with $h = 0.5$. With $\alpha = 0.5$ the
# sample 2 arrives. The first unit wins and goes half of the way, to 1. The second goes a quarter of its way,
# to 8.

# %% [markdown] task="sequential_update"
# Find the winner for `x`, and return all the prototypes after the move. From here on there are no unknown
# values. You may call your `best_matching_unit`. To scale each row of an array `A` by its own number from a
# vector `v`, write `v[:, None] * A`.


# %% answer="sequential_update"
def sequential_update(weights, x, pulls, rate):
    """The new prototypes, units by features. `pulls[c, i]` is h for the winner c and the unit i."""
    winner = np.linalg.norm(weights - x, axis=1).argmin()
    return weights + rate * pulls[winner][:, None] * (x - weights)


# %%
check("sequential_update", sequential_update)

# %% [markdown]
# That is the whole algorithm. Repeat it for sample after sample, and let the radius and the learning rate
# shrink. One pass through all the samples is an **epoch**.
#
# **Predict.** We start from random prototypes. What will the map look like after one epoch, while the radius is
# still wide?

# %%
one_by_one = SOM(16, 12, training="sequential", init="random", epochs=10, keep_history=True, random_state=0)
maps.strip(one_by_one.fit(colours))
plt.show()

# %% [markdown]
# Order comes first, and detail later. A wide neighbourhood drags whole regions along, so the noise is gone at
# once, but each prototype is an average of many colours and looks muddy. As the radius shrinks, the units
# specialise and the colours clear. Nobody said where red should go, and another seed will put it elsewhere.
#
# ## All samples at once
#
# Where does a prototype come to rest? Where the pulls of all the samples cancel, which is at their weighted
# mean. The **batch rule** goes straight there (equation 4.31). Find the winner $c(j)$ of every sample
# $\mathbf{x}_j$, and then set
#
# $$\mathbf{m}_i \leftarrow \frac{\sum_j h_{c(j)\,i}\; \mathbf{x}_j}{\sum_j h_{c(j)\,i}}$$
#
# It needs no learning rate, and the order of the samples no longer matters. On the napkin, let the units 0 and
# 10 win the samples 3 and 9. The first becomes (1·3 + 0.5·9) / 1.5 = 5, and the second (0.5·3 + 1·9) / 1.5 = 7.

# %% [markdown] task="batch_update"
# Return the prototypes after one epoch of the batch rule. Loops are fine. Can you also do it with none?


# %% answer="batch_update"
def batch_update(weights, X, pulls):
    """The new prototypes, units by features. `X` is samples by features, and no pull is zero."""
    winners = cdist(X, weights).argmin(axis=1)
    h = pulls[winners]  # samples by units
    return h.T @ X / h.sum(axis=0)[:, None]


# %%
check("batch_update", batch_update)

# %% [markdown]
# With only two features we can watch from the other side, in the space of the data. Here are made-up points on
# a ring. Each prototype is drawn where it lies, with a thread to the prototypes of the adjacent units.

# %%
rng = np.random.default_rng(0)
angles = rng.uniform(0, 2 * np.pi, 800)
ring = rng.uniform(0.6, 1, (800, 1)) * np.column_stack([np.cos(angles), np.sin(angles)])
net = SOM(10, 9, init="random", radius=8, final_radius=0.6, keep_history=True, random_state=0).fit(ring)
maps.strip(net, epochs=[0, 3, 12, 30], X=ring)
plt.show()

# %% [markdown]
# The map is an elastic net. The tangle first shrinks to a knot and then unfolds over the data. It puts its
# units where the samples are, but it cannot tear, so a few are left hanging over the hole. Remember those long
# threads: **units that are adjacent on the page may be far apart in the data**. (Run it again with `radius=3`.
# The two halves of the net then find their order separately, and the twist between them never heals.)
#
# From now on we use `SOM`'s defaults. It trains by the batch rule, and spares itself the unfolding by starting
# flat, on the plane along which the data varies most (that of the first two principal components).
# `SOM.fit??` shows the loop, with your two steps in it: match, and update. A large job takes a shortcut through its
# wide epochs, and a fitted map's `path_` says whether it did.
#
# ## Is it a good map?
#
# A map has two duties, and there is a measure for each. The **quantisation error** is the mean distance from a
# sample to its winner's prototype: does the map *fit*? The **topographic error** is the share of samples whose
# best and second-best units are not adjacent: is the map *in order*?

# %% [markdown] task="topographic_error"
# `steps[a, b]` is the number of moves from unit `a` to unit `b`, so it is 1 for adjacent units. `np.argsort`
# gives the order of the units. If three units in a row hold 0, 10 and 4, the sample 1 is an error (its best two
# are the two ends), and the sample 8 is not. Together they give 0.5.


# %% answer="topographic_error"
def topographic_error(weights, X, steps):
    """The share of the rows of `X` whose two nearest prototypes are more than one step apart."""
    order = cdist(X, weights).argsort(axis=1)
    return np.mean(steps[order[:, 0], order[:, 1]] > 1)


# %%
check("topographic_error", topographic_error)

# %% [markdown]
# **Predict.** One map keeps a wide radius to the end, one shrinks it, and one has next to no neighbourhood from
# the start. Which fits the colours best?

# %%
radii = {"always wide": (4, 4), "shrinking": (4, 1), "always narrow": (0.2, 0.2)}
tried = {
    name: SOM(16, 12, init="sample", radius=first, final_radius=last, random_state=0).fit(colours)
    for name, (first, last) in radii.items()
}
for ax, (name, som) in zip(plt.subplots(1, 3, figsize=(7, 2.8))[1], tried.items(), strict=True):
    maps.paint(som, som.weights_, ax, title=name, edgecolors="face")
plt.show()

# %%
errors = {name: [som.quantisation_error(colours), som.topographic_error(colours)] for name, som in tried.items()}
pd.DataFrame(errors, ["quantisation error", "topographic error"]).T.round(2)

# %% [markdown] question="map_radius"
# A colleague wants to choose the radius that gives the lowest quantisation error. What map will she get, and
# what becomes of the batch rule at that radius? And why does the wide map fit so badly?

# %% [markdown] answer="map_radius"
# She gets the narrow map, which fits best and is useless as a picture. As the radius goes to zero, $h$ is 1 for
# the winner and 0 for all others, so each prototype becomes the mean of the samples that it wins. That is
# k-means clustering, in which the positions of the units play no part. In the wide map, each prototype is a
# mean of a large share of all the colours, so the whole net huddles in the grey middle and reaches none of the
# bright ones. The radius is the stiffness of the net. A good map needs some, and both errors must be read
# together.

# %% [markdown]
# ## A map of languages
#
# Now for data that we cannot see. In notebook 03, Morfessor gave seven numbers for each of 21 languages: the
# types and tokens of the Declaration, morphs per word, and four that describe the lengths of the morphs. Tokens
# run to thousands, and morphs per word stay near 1, so raw distances would be all about the counts. As in the
# thesis, we first give each variable the same variance.

# %%
variables = morphology.variables(morphology.segment_all(datasets.udhr()))
standard = (variables - variables.mean()) / variables.std()
standard.loc[["English", "Finnish"]].round(1)

# %% [markdown]
# **Predict.** These numbers know nothing of vocabulary. Will relatives still end up together?

# %%
language_map = SOM(6, 5).fit(standard)
family = families.families(standard.index)
key = {name: families.FAMILY_COLOURS[name] for name in family}
maps.labelled(language_map, standard, standard.index, colours=family.map(key), key=key)
plt.show()

# %% [markdown]
# Often they do (Figure 5.4). The Romance languages lie along one edge with English, and the three Finno-Ugric
# ones at the other. Czech and Slovak share a unit, and German, Danish and Swedish stand side by side. The
# thesis saw the same in a much longer text. But the Baltic pair is parted, and Maltese sits beside Italian: the
# map is about how words are built, and only by that way about descent.
#
# The shading is the **U-matrix**: each unit's mean distance from the prototypes of the adjacent units. It gives
# back what the even grid hides. Pale areas are valleys of similar prototypes, and dark ones are the long
# threads of the net.
#
# A map tells you *that* two things are alike. To see *why*, shade the units by one feature of their prototypes
# at a time. These are the **component planes** (Figure 5.5). Lay each in your mind over the map above.

# %%
maps.planes(language_map)
plt.show()

# %% [markdown]
# Planes that look alike belong to correlated variables. From top to bottom, types and morphs per word rise
# while tokens fall: that is the scale from many short words to few built-up ones. From left to right, the
# morphs get shorter and their lengths more skewed. Seven variables come down to about two, which is why a flat
# map suits them.
#
# ## A map of words
#
# We take the words of notebook 05's 53 categories, with the thesis's vectors: PPMI with the 5,000 most frequent
# words as features. The SOM measures Euclidean distance, and we want the cosine. For rows of length 1 the two
# agree, as
# $\lVert \mathbf{a} - \mathbf{b} \rVert^2 = 2 - 2\cos(\mathbf{a}, \mathbf{b})$. The categories play no part in
# training.

# %%
categories, relations = datasets.category_set(), datasets.relation_set()
space = words.joint_space(datasets.english(), categories, relations)
nouns = space.subset(categories["word"])
maps.labelled(SOM(14, 10).fit(nouns.matrix), nouns.matrix, nouns.words)
plt.show()

# %% [markdown]
# Take a few minutes over this. Each word is written in its best-matching unit, and "+3" counts words that had
# no room. Categories have gathered, and so have categories of categories: food and drink lie together, and so
# do people, with women's names at one side and men's at another. Sports and sciences sit behind dark ridges.
# Look for the surprises too. What are *ruby*, *rose* and *robin* doing so near the people? Why do diseases
# share a unit with crimes?
#
# With more words, labels give out. The thesis trained one map on its categories together with BLESS, which, as
# you will remember, links 200 concepts to words by five relations. For *alligator* these are a property (ATTR:
# *carnivorous*), another of its kind (COORD: *crocodile*), a verb (EVENT: *attack*), what it is a kind of
# (HYPER: *animal*), and a part (MERO: *tooth*). Our two sets are model-labelled stand-ins of the same shape.
#
# A **hit histogram** shows where one group of words falls: the more of them a unit wins, the larger its mark,
# and five fill it.
#
# **Predict.** Which relation will keep most to itself?

# %%
word_map = SOM(18, 13).fit(space.matrix)
units = pd.Series(word_map.predict(space.matrix), space.words)
print(
    f"{len(space)} words on {len(word_map.grid_)} units; topographic error {word_map.topographic_error(space.matrix):.3f}"
)


# %%
def rows_of(listed):
    return space.subset(sorted(set(listed))).matrix


maps.hit_panels(word_map, {name.upper(): rows_of(group) for name, group in relations.groupby("relation")["word"]})
plt.show()

# %% [markdown]
# To put a number on it, ask how many of a word's unit-mates are in its own group, on a scale where chance is 0
# and all of them is 1.

# %%
words.separations(units, relations).round(2).to_frame().T

# %% [markdown]
# EVENT stands apart best, as in the thesis's Figure 6.8. Its words are verbs, and a narrow window sees parts of
# speech more sharply than anything else. The adjectives of ATTR form several islands. HYPER hardly has a home:
# *bird* is used much like *sparrow*, so the general words lie scattered among the kinds that they name.
#
# ## Easy and hard categories
#
# The thesis names five categories that ICA and LDA (notebooks 07 and 08) found at once, and five that they
# hardly ever found (section 6.6.1). A score says that they failed. The map can say why.

# %%
members = categories.groupby("category")["word"].agg(list)
maps.hit_panels(word_map, {name: rows_of(members[name]) for name in words.EASY + words.HARD})
plt.show()

# %% [markdown] task="category_spread"
# Measure what you see. The **spread** of a category is the mean number of steps between the units of two
# different words of it, over all such pairs. Three words in the units 0, 0 and 2 of a single row make three
# pairs, with 0, 2 and 2 steps, so their spread is 4/3.


# %% answer="category_spread"
def category_spread(units, steps):
    """The mean of `steps[a, b]` over pairs of different words. `units` is an array with each word's unit."""
    n = len(units)
    table = steps[np.ix_(units, units)]
    return table.sum() / (n * (n - 1))


# %%
check("category_spread", category_spread)

# %%
spreads = words.spreads(word_map, units, categories)
print(f"easy {spreads[words.EASY].mean():.1f}, hard {spreads[words.HARD].mean():.1f}", end=", ")
print(f"ten words at random {word_map.grid_.steps[np.ix_(units, units)].mean():.1f}")
spreads[words.EASY + words.HARD].round(1).to_frame()


# %% [markdown]
# Each easy category (the upper row of the figure) fills one unit, and no hard one does. On average the easy
# ones are half as spread, though strays give our VEHICLE the widest spread of the ten. Hard categories fail in
# two ways. The cloths lie near each other but never meet. The toys are all over the map, since a toy is made a
# toy by what you do with it, and text seldom says so. Who are the strays? Look at the company that they keep.


# %%
def company(word):
    """The words of the same unit that are most like this one."""
    mates = units.index[units == units[word]].drop(word)
    nearest = space.neighbours(word, 6, among=list(mates))
    return f"{word}, among {', '.join(nearest.index)}"


for name in ["color", "vehicle", "toy"]:
    print(f"The farthest {name} is", company(words.remoteness(word_map, units[members[name]]).idxmax()))

# %% [markdown]
# In Wikipedia, once the capitals are gone, *brown* and *van* are above all parts of names. The thesis caught
# *brown* too. A word with several senses is **polysemous**, and its one vector goes with the sense that the
# corpus uses most.
#
# Seven of the categories are kinds of HUMAN: two of first names, clergy, elective offices, relatives,
# occupations and military titles (Figure 6.10).
#
# **Predict.** Here are the military titles. Which will stray from the other humans?

# %%
print(*members["military title"])

# %%
humans = categories[categories["category"].isin(words.HUMAN)]
strays = words.remoteness(word_map, units[humans["word"]]).sort_values(ascending=False, kind="stable")
strays.head(5).round(1).to_frame().T

# %%
key = dict(zip(words.HUMAN, plots.COLOURS, strict=False))
people, tints = space.subset(humans["word"]), humans["category"].map(key)
middle = [strays.index[-1]]
maps.with_insets(word_map, people.matrix, people.words, middle, radius=2, colours=tints, key=key, titles=["people"])
plt.show()

# %%
print(company("major"))

# %% [markdown]
# The dots show where the seventy words fall, and nearly all are in one corner. Within it, the map cuts across
# the categories. *Mother* and *sister* go with women's names, *brother* with men's (but not *father*), and
# *bishop* with the other holders of high office. The two farthest strays are *major* and *private*, the same
# two as in the thesis, for both are mostly adjectives.

# %% [markdown] question="stray_words"
# An evaluation would count *brown*, *major* and *private* as errors. Whose errors are they: the map's, the word
# space's, or the test's? What would have to change for them to land with their categories?

# %% [markdown] answer="stray_words"
# Not the map's: it reports the vectors faithfully. The space has one vector for each spelling, a blend of all
# its uses weighted by their frequency, and in an encyclopedia the surname and the adjectives outnumber the
# colour and the ranks. The test is at fault too, since it lists a word where it means one sense of the word. A
# person who is asked for military titles has the context that selects the sense. Keeping capitals or tagging
# parts of speech would part some of these uses. The general cure is a vector for each sense, or for each
# occurrence.

# %% [markdown]
# ## Explore
#
# Run the next cell, and click on a unit, type a word or choose a category. Find a category that is split in
# two, and a word that has strayed. Can you tell from its neighbours which of its senses won?

# %% tags=["nbval-ignore-output", "explorer"]
maps.explorer(word_map, space.matrix, space.words, categories)

# %% [markdown]
# ## Beside the thesis
#
# One map is an anecdote. The table takes each thing that the thesis says about its maps, turns it into a
# number, and averages over ten maps with different random starts. The rows for words come from stored runs on
# the real Battig and BLESS sets, not on our stand-ins.

# %%
found = [*languages.findings(variables), *words.findings(words.stored_runs(), "Battig and BLESS")]
findings.table(found).drop(columns="data").set_index("source")

# %% [markdown]
# The large patterns come back: the Romance group, the verbs apart, tight easy categories, *brown* among the
# people, and women parted from men. Finer claims come back in part. Most of the close pairs of languages are
# close on a given map, but not all, and Dutch is second where the thesis has it first. Whether a category fits
# into *one* unit depends on the size of the map, which the thesis does not give. And on the real sets, on
# average only one of *major* and *private* is among the two farthest. Our own map had both, and had we stopped
# there, we would have claimed too much.

# %% [markdown] question="reading_a_map"
# A report shows one SOM and concludes: "Fruit and weapons are opposite corners of the map, so they are the two
# least similar categories. Insects border on tools, so the two are alike." Judge both claims, and say how you
# would check them.

# %% [markdown] answer="reading_a_map"
# Neither follows. The neighbourhood only ties nearby units together, so long distances on the page are largely
# an accident of the start, and something has to lie in each corner. Nor need adjacent units be alike, as the
# net over the ring's hole showed: the grid has no gaps, so every group borders on something. Look at the
# U-matrix for a ridge between the two, train from several starts to see whether the border recurs, and above
# all compute the cosines in the original space. The map is for finding hypotheses, and the space is for testing
# them.

# %% [markdown]
# ## What we found
#
# - Competition and a shrinking neighbourhood are enough to put a grid of prototypes in order.
# - The final radius trades fit against order, so a map needs both errors.
# - Easy categories are tight on the map. Hard ones are scattered, often because their words have other senses.
#
# A SOM cannot show distances to scale, cannot part the words within a unit, and must tear or fold whatever does
# not lie on a sheet. Its size is your choice, and any claim about "the same unit" depends on it. The next
# notebook asks how much a flat picture loses, and notebooks 12 to 15 put this map to work on Finnish verbs and
# as an agent's memory.
#
# **To try.** `SOM(18, 13, toroid=True)` joins the map's edges. Do the crowded corners go away, and is the map
# easier to read? What happens to the languages if you train on `variables` in place of `standard`?
#
# **To discuss.** Is TOY a bad category, or is "keeps the same company" a poor theory of categories?
#
# **To read.** The thesis, sections 4.6.5, 5.4 and 6.6.2–6.6.4. Kohonen (2001), *Self-Organizing Maps*, is the
# standard work. Ritter and Kohonen (1989), *Self-organizing semantic maps*, drew the first maps of words.
