# %% [markdown]
# # 13 · Maps from nouns, and a better map
#
# **What says more about a verb: the grammar around it, or the things that it is about?**
#
# In the last notebook, *Poliisi ampui miestä* ("the police shot at a man") shrank to `Nom:-1, Par:+1`. That seems
# a waste: surely *police* and *man* say something about shooting. The verb paper's second and third experiments
# keep the nouns and throw away the grammar. It reports that grammar wins. We will run all three, often enough to
# tell a lead from luck, and then try to beat them all.
#
# After this notebook you will be able to shrink a huge table by random projection, use one map's units as the
# features of another, compare methods with a paired test, and design an encoding without fooling yourself. It takes
# about 90 minutes, and needs notebook 12 and the PPMI and SVD of notebook 04.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from lablib import datasets, plots, verbs
from lablib.course import check
from lablib.course.experiments import verbs as experiments
from lablib.plots import maps
from lablib.plots import verbs as draw
from lablib.som import Grid

plots.use_style()

# %% [markdown]
# ## Experiment 2: the nouns themselves
#
# The positions are the same as before: -1, +1 and +2 from a finite verb. The features are now the lemmas of the
# 10,000 commonest nouns, names included. Here are the commonest ones around *pidättää*, "to arrest".

# %%
counts = datasets.finnish_verbs()
gloss, noun_gloss = datasets.verb_glosses(), datasets.noun_glosses()  # both model-labelled
print(counts.nouns, f"with {counts.nouns.matrix.nnz / np.prod(counts.nouns.shape):.1%} of its cells filled")
around = counts.nouns.contexts("pidättää", 6).to_frame("count")
around.assign(English=[noun_gloss.get(name.split(":")[0], "") for name in around.index])

# %% [markdown]
# Thirty thousand dimensions were too many for a map in 2002. The paper's way out sounds like vandalism. Give each noun
# a **code** of 500 numbers, all zero but for five ones in *random* places, and count codes in place of nouns. If $R$
# has one code in each row, and $x$ holds a verb's 10,000 noun probabilities at one position, its new vector is
#
# $$y = xR$$
#
# This is the **random projection** of notebook 04, with random numbers that are mostly zeros. On a napkin, with
# three nouns, four dimensions and two ones:
#
# | | | | | |
# | --- | --- | --- | --- | --- |
# | code of *police* | 1 | 0 | 1 | 0 |
# | code of *man* | 0 | 1 | 1 | 0 |
# | code of *car* | 0 | 1 | 0 | 1 |
# | a verb with *police* 0.5 and *man* 0.2 | 0.5 | 0.2 | 0.7 | 0 |
#
# *Police* and *man* collide in the third column, so they now look a little alike for no reason. The bet is that with
# 500 columns, collisions are rare and small.

# %% [markdown] task="sparse_codes"
# Write `sparse_codes`. It returns an array of `n` rows and `dimensions` columns. Each row has exactly `ones` ones, in
# columns drawn at random, and zeros elsewhere. Draw from `np.random.default_rng(seed)`; its `choice` method will help.
# Any right table passes, if the same seed gives it again.


# %% answer="sparse_codes"
def sparse_codes(n, dimensions, ones, seed):
    """A random code for each of `n` words, as an array of zeros and ones."""
    rng = np.random.default_rng(seed)
    codes = np.zeros((n, dimensions))
    for row in codes:
        row[rng.choice(dimensions, ones, replace=False)] = 1
    return codes


# %%
check("sparse_codes", sparse_codes)

# %% [markdown]
# **Predict.** Take two nouns at random. How often do their codes have no column in common?

# %%
codes = verbs.projection(10_000, dimensions=500, ones=5, seed=0)
shared = (codes[:5000] * codes[5000:]).sum(axis=1).astype(int)
pd.Series(shared, name="columns shared").value_counts(normalize=True).round(3).to_frame("share of pairs")

# %% [markdown]
# Nineteen pairs in twenty share nothing, and nearly all the rest share one column in five. There is room for only 500
# exactly perpendicular directions in 500 dimensions, but for vastly more that are *nearly* so (Kaski 1998). What a map
# needs, though, is that the distances between verbs survive.

# %% [markdown] task="distance_agreement"
# Write `distance_agreement`. `before` and `after` are arrays with the same verbs as rows. Return Pearson's correlation
# between the Euclidean distances in the one and in the other, over all pairs of different rows. `pdist(table)` lists
# those distances, and `np.corrcoef` correlates. If `after` is `2 * before`, the result is 1.


# %% answer="distance_agreement"
def distance_agreement(before, after):
    """How well the distances between rows are kept, as a correlation."""
    return np.corrcoef(pdist(before), pdist(after))[0, 1]


# %%
check("distance_agreement", distance_agreement)

# %% [markdown]
# Let us look at the 150 commonest verbs. A code with five ones has the length $\sqrt{5}$, so we divide by that.

# %%
some = counts.nouns.subset(150)
before, after = pdist(verbs.probabilities(some).matrix), {}
for dimensions in [10, 50, 500]:
    projected = verbs.probabilities(verbs.recode(some, verbs.projection(10_000, dimensions)))
    after[f"{dimensions} dimensions"] = pdist(projected.matrix) / np.sqrt(5)
draw.distances(before, after)
plt.show()

# %%
agreement = pd.DataFrame(after).corrwith(pd.Series(before))
print(agreement.round(3).to_dict())
assert agreement.is_monotonic_increasing and agreement.iloc[-1] > 0.99

# %% [markdown]
# Each dot is a pair of verbs. With ten dimensions the distances are too long and badly scattered. With the paper's 500
# they lie on the diagonal: we have dropped 95% of the columns, without looking at the data, and lost almost nothing.
# Three positions of 500 make the 1,500 dimensions of experiment 2.
#
# ## Experiment 3: categories of nouns
#
# Random projection keeps *Monday* and *Tuesday* as far apart as *Monday* and *murder*. A verb that was seen with one
# gets no credit for the other. It would be better to merge nouns that are alike, and we have a tool for finding those:
#
# 1. Describe each noun by the verbs within five tokens of it, on either side. Use the verbs seen 20 times or more.
# 2. Shrink those vectors by random projection, and train a map of 160 units on them.
# 3. Call each unit a **noun category**.
#
# So verbs sort the nouns, and the nouns will then sort the verbs. The paper doesn't say how it weighted the counts; we
# use log(1 + count) times PPMI, and unit length. Here are some of our categories, each by its six commonest nouns.
# A capitalised word without a gloss is a name.

# %%
category = verbs.noun_categories(counts, seed=0)
print(counts.noun_verbs, "->", category.nunique(), "categories")


def show(number):
    nouns = category.index[category == number]
    return ", ".join(f"{noun} ({noun_gloss[noun]})" if noun in noun_gloss else noun for noun in nouns[:6])


# %%
for noun in ["Heikki", "maanantai", "ottelu", "rikos", "prinssi", "hinta", "pelko"]:
    print(show(category[noun]))

# %%
weekdays = ["maanantai", "tiistai", "keskiviikko", "torstai", "perjantai"]  # Monday to Friday
assert Grid(16, 10).steps[np.ix_(category[weekdays], category[weekdays])].max() <= 1

# %% [markdown]
# You can name them: first names, days, team sports (the Lions are the ice hockey team), crime, royalty, amounts, troubles.
# The paper's Table 1 shows first names and week days too. But we picked those lines, and so did the paper. Here is every twentieth category, unpicked.
# Try others.

# %%
for number in range(5, 160, 20):
    print(f"{number:3}", show(number))

# %% [markdown]
# Most have a theme and a few strays, and some have no theme at all. Now we describe each verb by the categories of its
# neighbours, which is a matter of adding up columns.

# %% [markdown] task="pool_nouns"
# Write `pool_nouns`. `counts` is an array of verbs by nouns, and `categories` an array that gives each noun's category,
# a number from 0 to `n_categories - 1`. Return the array of verbs by categories. For `np.array([[1, 2, 4]])`,
# `np.array([1, 0, 1])` and 3 it should give `[[2, 5, 0]]`.


# %% answer="pool_nouns"
def pool_nouns(counts, categories, n_categories):
    """For each verb, the sum of its counts over the nouns of each category."""
    return counts @ np.eye(n_categories)[categories]


# %%
check("pool_nouns", pool_nouns)

# %% [markdown]
# This is $xR$ again. Each noun's code now has a single one, in a column that was *learned*, so that the collisions are
# the ones that we want. Three positions of 160 categories make 480 dimensions.

# %%
spaces = {name: experiments.encoded(name) for name in experiments.PAPER}  # verbs.encode(counts, name), remembered
spaces

# %% [markdown]
# ## Which encoding wins?
#
# The paper averaged five runs. We take twenty, since the last notebook showed how much maps vary. Each run draws a new
# projection, a new noun map and a new start for the verb map.
#
# **Predict.** Put the three encodings in order. The paper's order is morphosyntax, noun categories, nouns.

# %%
runs = {name: experiments.runs(name, seeds=20) for name in ["morphosyntax", "nouns"]}

# %%
runs["noun_categories"] = experiments.runs("noun_categories", seeds=20)  # each run trains a noun map first
classes = {title: datasets.verb_classes(name) for name, title in experiments.STAND_INS.items()}
draw.spread(runs, classes)
plt.show()

# %% tags=["nbval-ignore-output"]
ours = {title: experiments.summary(runs, labelled) for title, labelled in classes.items()}
paper = datasets.published("verbs_table_2")
table_2 = pd.concat({"paper, Pajunen's": paper, **ours}, axis=1).drop(columns=["sd", "chance", "labelled"], level=1)
table_2.round(1)

# %%
assert all(table["times chance"].min() > 3.5 for table in ours.values())
assert all(table["precision"].max() - table["precision"].min() < 5 for table in ours.values())
assert ours["VerbNet classes"]["precision"].idxmax() != "morphosyntax"

# %% [markdown]
# Each dot is a run, and the black bar is the mean. All three encodings are far above chance. But **the paper's order
# does not come out**. Where it has morphosyntax 8 and 12 points ahead, our three lie within a few points of each
# other, and their clouds overlap. Is any difference real?
#
# The paper uses a **paired t-test**. Take the two methods' scores in $n$ matched cases, and their differences $d$. Then
# ask how large the mean difference is, measured in its own uncertainty:
#
# $$t = \frac{\bar d}{s_d / \sqrt{n}}, \qquad s_d^2 = \frac{1}{n - 1} \sum_i (d_i - \bar d)^2$$
#
# With twenty pairs and no true difference, $|t|$ exceeds 2.1 only once in twenty times. The chance of a $|t|$ as large
# as the one observed is the **p-value**, and by custom a difference is called **significant** if $p$ is below
# 0.05. (The paper's "p = 0.9997" is best read as 1 - p.)

# %% [markdown] task="paired_t"
# Write `paired_t`. `first` and `second` are arrays of equal length. For `[3, 5, 7]` and `[2, 3, 4]` the differences are
# 1, 2 and 3, so $\bar d = 2$, $s_d = 1$ and $t = 2\sqrt{3} = 3.46$.


# %% answer="paired_t"
def paired_t(first, second):
    """The t statistic of a paired test, positive when `first` is ahead."""
    differences = first - second
    return differences.mean() / (differences.std(ddof=1) / np.sqrt(len(differences)))


# %%
check("paired_t", paired_t)

# %% [markdown]
# What are the "cases"? The paper doesn't say, and it matters. We can pair the twenty *seeds*. Or we can average over the
# seeds, and pair the *classes*.

# %% tags=["nbval-ignore-output"]
tests = pd.concat({title: experiments.paired_tests(runs, labelled) for title, labelled in classes.items()})
tests.round({"lead": 1, "p by seed": 3, "p by class": 3})

# %%
assert tests["p by seed"].min() < 0.05 < tests["p by class"].min()

# %% [markdown] question="which_pairs"
# Paired by seed, at least one lead is significant. Paired by class, none is. What does each test allow you to conclude?
# Which p-value could you push towards zero by leaving the computer on overnight?

# %% [markdown] answer="which_pairs"
# The test by seed treats the verbs and classes as fixed. It says that, on exactly this list, more maps would give the
# same winner. More seeds shrink its standard error without limit, so any lead, however small, becomes significant
# overnight. The test by class asks whether the winner would hold for other classes of verbs, which is what "a better
# encoding of meaning" claims. Its n is the number of classes, and only more labelled data raises that. Here it finds no
# winner: some classes are marked by their grammar and others by their nouns. Six tests were run in each column, too, so
# a p just under 0.05 would deserve little trust.

# %% [markdown]
# ## Roles against topics
#
# Equal scores need not mean equal maps. The paper's more lasting claim is about *kind*: grammar sorts verbs by roles,
# and nouns sort them by topic. Compare the nearest neighbours of two verbs.

# %%
for word in ["tappaa", "myydä"]:
    print(f"{word} ({gloss[word]})")
    for name, space in spaces.items():
        print(f"    {name:16}", ", ".join(gloss[near] for near in space.neighbours(word, 6, "euclidean").index))

# %%
assert "kuolla" in spaces["nouns"].neighbours("tappaa", 6, "euclidean")  # die is near kill
assert "kuolla" not in spaces["morphosyntax"].neighbours("tappaa", 100, "euclidean")

# %% [markdown]
# By grammar, killing is like closing and robbing: someone does something to something, with a result. By nouns it is
# like *dying*, which has other roles but the same people in it. The paper's Table 3 shows just such a group. Likewise, only
# the nouns bring *sell* near *buy*.
#
# Two examples prove nothing, so here is a test. Finnish has many pairs like *kaataa* (topple something) and *kaatua*
# (fall over): one event, told with different roles. For twenty such pairs we ask where the second verb comes among the
# first one's 599 neighbours. By chance, it would be about number 300. We also try each table with the
# treatment of notebook 04, PPMI and a reduction by PCA, which is what `verbs.condense` does.

# %%
spaces["morphosyntax, PPMI"] = verbs.condense(counts.morphosyntax)
spaces["nouns, PPMI"] = verbs.condense(counts.nouns)
ranks = pd.DataFrame({name: experiments.partner_ranks(space) for name, space in spaces.items()})
ranks.index = [f"{gloss[cause]} / {gloss[effect]}" for cause, effect in experiments.CAUSE_AND_EFFECT.items()]
pd.concat([ranks.head(6), ranks.median().round().astype(int).to_frame("median of all 20").T])

# %%
assert ranks.median().drop("nouns, PPMI").min() > 100 and ranks.median()["nouns, PPMI"] <= 5

# %% [markdown]
# *Kill* and *die* were a lucky pair. For most pairs, the paper's noun encodings do no better than grammar, because raw
# probabilities let a few frequent nouns decide. With PPMI the contrast is as sharp as one could wish. The nouns make the
# partner one of the very nearest neighbours, and grammar keeps it far away however it is weighted.
#
# And the groups that the paper shows? Three come from its map of noun categories (Table 3), and the last from its map of
# grammar (Figure 1). `ours` is how many of the listed verbs are among our 600, and `near` is the share of their pairs that
# lie in the same or adjacent units, over our twenty maps.

# %% tags=["nbval-ignore-output"]
groups = pd.concat(
    [
        experiments.published_groups("Table 3", runs["noun_categories"], Grid(14, 10)),
        experiments.published_groups("Figure 1", runs["morphosyntax"], Grid(14, 10)),
    ]
)
assert (groups["near"] > groups["chance"]).all() and groups.loc["dying", "near"] > 5 * groups.loc["dying", "chance"]
groups.round(2)

# %% [markdown]
# All four hold together better than chance, in another corpus and two decades later. *Business* is the weakest.
#
# ## Build a better map
#
# The paper ends by suggesting other features, windows and encodings. Grammar knew the endings and not the words; the
# noun encodings knew the words and not the endings. A plain word *form* has both. `counts.neighbours` counts the forms
# up to two tokens from any form of the verb, by position.
#
# Before we try anything, a precaution. If we try forty ideas on the same classes and report the best, part of its score
# is luck. So each set of classes is cut in two, with no verb on both sides. We choose on the **tuning** half, and score
# it on the **test** half only when the choice is made.

# %%
tuning = datasets.verb_classes("model", "tuning")
print(counts.neighbours)
print(f"tuning half: {len(tuning)} verbs in {tuning['category'].nunique()} classes")

# %% [markdown] task="better_encoding"
# Design an encoding. `counts` is a frame: the tuning verbs by their 3,000 most widely shared neighbouring forms. Return
# an array with a row for each verb, in the same order, and any number of columns. You pass if, for at least 65% of the
# verbs, the nearest other verb by Euclidean distance is in the same class. Raw counts won't do, nor will the paper's
# probabilities. Everything that you need is in notebooks 04 and 05; use NumPy.


# %% answer="better_encoding"
def better_encoding(counts):
    """Vectors in which verbs of one class lie close together."""

    def unit(rows):
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    table = counts.to_numpy(dtype=float)
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    ppmi = unit(np.log(np.maximum(table / expected, 1)))
    left, strengths, _ = np.linalg.svd(ppmi - ppmi.mean(axis=0), full_matrices=False)
    return unit(left[:, :30] * np.sqrt(strengths[:30]))


# %%
check("better_encoding", better_encoding)

# %% [markdown]
# Here is a workbench for whole maps. `counts.lemmas` holds every word within five tokens, with no positions. Add
# lines of your own: any table of `counts` can be weighted, reduced or joined to another. (With half of the classes gone, every
# precision is higher than before, and so is chance.)

# %% tags=["nbval-ignore-output"]
ideas = {
    "morphosyntax, as in the paper": spaces["morphosyntax"],
    "its square roots": spaces["morphosyntax"].weight("sqrt"),
    "nouns: PPMI, PCA": spaces["nouns, PPMI"],
    "any word within five: PPMI, PCA": verbs.condense(counts.lemmas),
    "forms by position: PPMI, PCA": experiments.encoded("best"),
}
bench = experiments.summary({name: experiments.runs(space, seeds=10) for name, space in ideas.items()}, tuning)
assert bench["precision"].idxmax() == "forms by position: PPMI, PCA"
bench[["precision", "sd", "chance", "scored"]].round(1)

# %% [markdown]
# Better weighting helps grammar and nouns alike, but word forms win. The last line is `verbs.encode(counts, "best")`:
# PPMI, unit length, 70 principal components and unit length again. It was the best of about forty variants on the tuning
# halves. Now the test halves, on maps of the same size and with the same verbs.

# %%
runs["best"] = experiments.runs("best", seeds=20)
held_out = {f"{title}, test half": datasets.verb_classes(name, "test") for name, title in experiments.STAND_INS.items()}
draw.spread(runs, held_out)
plt.show()

# %% tags=["nbval-ignore-output"]
finalists = {name: runs[name] for name in ["best", "morphosyntax"]}
for title, labelled in held_out.items():
    best, grammar = experiments.summary(finalists, labelled).itertuples()
    p = experiments.paired_tests(finalists, labelled)["p by class"].item()
    print(f"{title}: {best.precision:.0f}% against {grammar.precision:.0f}%,", end=" ")
    print(
        f"{best.precision / grammar.precision:.1f} times; {best.scored:.0f} and {grammar.scored:.0f} scored; p by class < 0.01: {p < 0.01}"
    )
    assert best.precision > 1.7 * grammar.precision and best.scored > grammar.scored and p < 0.05

# %% [markdown]
# About twice the precision, with *more* verbs scored, and this lead survives the test by class. Here is the map.

# %%
best = experiments.encoded("best")
som = verbs.verb_map(best)
english = [gloss[word] for word in best.words]
maps.with_insets(som, best.matrix, english, around=["kill", "confuse", "criticise", "grow"])
plt.show()

# %% [markdown]
# Now the units read like a thesaurus: violence with its results next door (A), ways to stir a public (B), ways to voice an
# opinion (C), change and its measurement (D). There are flaws too. In the corner of A, *being shocked* and *getting furious*
# share one unit with *stabbing*: two tight groups have been squeezed together. Pick a class to see how it is spread.

# %% tags=["nbval-ignore-output", "explorer"]
labelled = classes["model-labelled classes"]
in_english = labelled.assign(word=labelled["word"].map(gloss))
maps.explorer(som, best.matrix, english, in_english, glosses=dict(zip(english, best.words, strict=True)))

# %% [markdown]
# ## Did it have to be a map?
#
# The paper leaves one question open: if all you want is clusters, would a plain clustering method do better? We try two.
# **k-means** is a map with no neighbourhood: each prototype moves to the mean of its own verbs. **Ward's method** starts
# with every verb alone, and keeps merging the two clusters whose union adds least to the spread within clusters.
#
# More clusters buy precision by scoring fewer verbs, so we plot one against the other.
#
# **Predict.** Will the map lie above the two curves, or below?

# %%
methods = experiments.clusterings("best", labelled)
draw.trade_off(methods)
plt.show()

# %% tags=["nbval-ignore-output"]
at_140 = methods.xs(140, level="clusters")[["precision", "scored"]]
assert at_140["precision"].drop("SOM").min() > at_140.loc["SOM", "precision"] + 8
at_140.round().astype(int)

# %% [markdown] question="price_of_order"
# With 140 clusters and about as many verbs scored, both plain methods beat the map clearly. Why? Use the SOM's update
# rule in your answer. What does the map give you in return, and when would you choose it?

# %% [markdown] answer="price_of_order"
# A unit's prototype is a weighted mean of its own verbs and of its neighbours' verbs. That ties the prototypes into a
# two-dimensional sheet, which can't pass through every tight cluster in 70 dimensions; some units hang empty between
# clusters, and others must hold several. k-means and Ward put each cluster where it fits best. In return, the map says how
# the clusters relate: adjacent units are alike, so one can see regions and directions, read component planes, and take in
# 600 verbs at a glance. Precision ignores all that, and counts a verb in the next unit as lost. Choose the map to explore,
# and plain clustering when only the groups are wanted.

# %% [markdown]
# ## What we found
#
# | The paper | Here |
# | --- | --- |
# | Random projection to 500 dimensions keeps distances | Yes: the correlation is above 0.99 |
# | A map of nouns by their verbs gives categories with names | Yes, for many of the units |
# | Morphosyntax fits a linguist's classes clearly best | No: on our two stand-ins the three encodings are about level |
# | Grammar shows roles, and nouns show topics | Faintly with the paper's probabilities, and clearly with PPMI |
# | Other features might do better | Word forms by position, with PPMI and PCA: about twice the precision |
# | Other clustering methods should be tried | They cluster better, and draw no map |
#
# Our corpus is about half the size of the paper's and of another kind, and our classes are not Pajunen's. So the third line
# is a failure to replicate under changed conditions, not a refutation. It does show that "which encoding is best?" has
# no answer until you say *best for which classes*.
#
# **To discuss.** The paper concludes that no single map can hold all the ways in which verbs are alike, and that one should
# keep several. Is *kill* more like *die* or like *rob*? Which would a search engine want, and which a grammar checker? One of
# our two sets of classes was written by a language model, which itself learned from word contexts. How might that favour
# the "best" encoding?
#
# **To read.** The rest of the verb paper. Kaski (1998), *Dimensionality reduction by random mapping*. Ritter and Kohonen
# (1989), *Self-organizing semantic maps*, where maps of words began. Pereira, Tishby and Lee (1993), *Distributional
# clustering of English words*, which clusters nouns by their verbs.
