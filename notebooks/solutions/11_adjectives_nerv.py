# %% [markdown]
# # 11 · Adjectives: pictures as neighbour retrieval
#
# **When two words lie side by side in a picture of a word space, should you believe it?**
#
# Any flat picture of thousands of dimensions has to lie about something. This notebook measures the lies, sorts
# them into two kinds, and meets a method that lets you choose which kind to be told: the **Neighbor Retrieval
# Visualizer**, NeRV. Our test case is adjectives and their opposites.
#
# After it you will be able to score any projection by precision and recall, write NeRV's cost function, say
# what its λ trades, and compare PCA, SOM, NeRV and t-SNE fairly. You will rebuild the thesis's Figures 6.2 and
# 6.7. It takes about 75 minutes, and follows notebook 10.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from lablib import datasets, nerv, plots
from lablib.course import check, findings
from lablib.course.experiments.maps import adjectives
from lablib.nerv import NeRV
from lablib.plots import maps
from lablib.som import SOM

plots.use_style()

# %% [markdown]
# ## Opposites attract
#
# Notebook 05 found that opposites, or antonyms, lie close together in a word space. The thesis studies 72
# adjectives that make 36 such pairs. We do not have its list, so we use one of the same size, drawn from the
# dictionary WordNet. Each adjective is a PPMI vector of length 1, so that Euclidean distance ranks neighbours
# as the cosine does.

# %%
counts = datasets.english()
full = adjectives.vectors(counts, features=24_868)
words = list(full.index)
print(full.shape)
print(*(f"{a}/{b}" for a, b in zip(words[::2], words[1::2], strict=True)), sep=", ")

# %% [markdown]
# **Predict.** Of the other 71 adjectives, is *cold* among the nearest to *hot*, or among the farthest?

# %%
distances = pd.DataFrame(cdist(full, full), words, words)
for word in ["hot", "good", "northern", "rich", "dead", "bright"]:
    print(f"{word:>9}:", *distances[word].nsmallest(4).index[1:])

# %% [markdown]
# Opposites are near, if not always (*rich*). Whatever can be hot can be cold: water, weather, a drink. Antonyms
# are alike in everything but one respect, and the words around them seldom show which end of the scale is
# meant. That is a weakness of word spaces, but it gives us a test with a known answer: **is a word's opposite
# among its $n$ nearest neighbours?** The thesis calls the share of words for which it is the *precision*.

# %% [markdown] task="opposite_found"
# Return the share of the words whose partner is among their `n` nearest other words. `cdist(points, points)`
# gives all the Euclidean distances, and there are no ties. Take four words on a line at 0, 1, 3 and 7, with
# `partners = [1, 0, 3, 2]`. For `n = 1` the answer is 0.75: only the word at 3 finds a stranger first.


# %% answer="opposite_found"
def opposite_found(points, partners, n):
    """A share from 0 to 1. `points` is words by dimensions, and `partners[i]` is the row of word i's opposite."""
    nearest = cdist(points, points).argsort(axis=1)[:, 1 : n + 1]
    return np.mean([partner in row for partner, row in zip(partners, nearest, strict=True)])


# %%
check("opposite_found", opposite_found)

# %% [markdown]
# The thesis goes down in two steps: from 24,868 features to the 500 most frequent, and from those to two
# dimensions. The plainest way to two is the principal component analysis (PCA) of notebook 04, which casts the
# points' shadow on the plane where they spread most.

# %%
X = adjectives.vectors(counts, features=500).to_numpy()
pca = PCA(2, svd_solver="full").fit(X)
shadow = pca.transform(X)
print(f"The plane holds {pca.explained_variance_ratio_.sum():.0%} of the variance.")

# %%
pairs = adjectives.both_ways(len(words))
stages = {"full space": full, "500 features": X, "PCA": shadow}
shares = {name: nerv.partner_found(points, pairs).mean(axis=0) for name, points in stages.items()}
shares["chance"] = np.arange(1, 11) / 71
pd.DataFrame(shares, pd.RangeIndex(1, 11, name="neighbours")).T.round(2)

# %% [markdown]
# Dropping 98% of the features costs little. The last step is the dear one: in the shadow, only about one word
# in five has its opposite next to it. Could another flat picture do better? First we need to say what "better"
# means when there is no list of opposites to help.
#
# ## A picture is a search engine
#
# Think of how you use a picture. You put a finger on a word, and read off the words around it. That is a
# search, and we can mark it as we marked the search for trees in notebook 05. The **relevant** words are its
# neighbours in the original space, and the **retrieved** words are its neighbours in the picture. A search can
# go wrong in two ways:
#
# | Error | The word is | It lowers |
# | --- | --- | --- |
# | a **false neighbour** | near in the picture, but far in the space | **precision**: the share of the retrieved that are relevant |
# | a **miss** | near in the space, but far in the picture | **recall**: the share of the relevant that are retrieved |

# %% [markdown] task="neighbour_retrieval"
# For each point, the `relevant` nearest other points in `X` are relevant, and the `retrieved` nearest other
# points in `Y` are retrieved. Return `(precision, recall)`, each a mean over all points. If a point has 2
# relevant neighbours, and 1 of them is among its 4 retrieved ones, its precision is 1/4 and its recall is 1/2.


# %% answer="neighbour_retrieval"
def neighbour_retrieval(X, Y, relevant, retrieved):
    """Mean precision and recall. Row i of the array `X` is shown at row i of `Y`. The counts are integers."""

    def nearest(points, count):
        return cdist(points, points).argsort(axis=1)[:, 1 : count + 1]

    both = zip(nearest(X, relevant), nearest(Y, retrieved), strict=True)
    shared = np.mean([len(set(true) & set(shown)) for true, shown in both])
    return shared / retrieved, shared / relevant


# %%
check("neighbour_retrieval", neighbour_retrieval)

# %%
nerv.precision_and_recall(X, shadow, relevant=5).loc[[1, 5, 10, 20, 40]].T.round(2)

# %% [markdown]
# Of the five words nearest to your finger in the PCA picture, fewer than half are among its five true
# neighbours. Read more words, and recall rises while precision falls. PCA was never asked to do well at this.
# NeRV's idea is to ask for exactly this.
#
# ## Soft neighbourhoods
#
# A count of errors is hard to optimise: nudge a point, and the count does not change at all until it jumps. So
# let a viewer at point $i$ pick *one* neighbour at random, a near one more likely than a far one (equation
# 4.34):
#
# $$q_{j|i} = \frac{\exp\left(-\lVert \mathbf{y}_i - \mathbf{y}_j \rVert^2 / \sigma_i^2\right)}
# {\sum_{k \ne i} \exp\left(-\lVert \mathbf{y}_i - \mathbf{y}_k \rVert^2 / \sigma_i^2\right)}$$
#
# Here the $\mathbf{y}$ are places in the picture. The same formula on the original vectors gives $p_{j|i}$. So
# $p$ is what is relevant, and $q$ is what is retrieved.

# %% [markdown] task="soft_neighbours"
# Return the table with $q_{j|i}$ in row $i$ and column $j$, and zeros on the diagonal (`np.fill_diagonal` sets
# them). For points on a line at 0, 1 and 2 with every $\sigma = 1$, the first row is $e^{-1}$ and $e^{-4}$ as
# shares of their sum: 0, 0.953, 0.047.


# %% answer="soft_neighbours"
def soft_neighbours(points, sigmas):
    """Points by points, each row summing to 1. `points` is a 2-d array, and `sigmas` has a width for each point."""
    weights = np.exp(-(cdist(points, points) ** 2) / sigmas[:, None] ** 2)
    np.fill_diagonal(weights, 0)
    return weights / weights.sum(axis=1, keepdims=True)


# %%
check("soft_neighbours", soft_neighbours)

# %% [markdown]
# Each point has its own width $\sigma_i$, since some live in crowds and some alone. We set it through the
# entropy of notebook 00: $\sigma_i$ is widened until the viewer is as uncertain as if choosing evenly among $k$
# points. That $k$ is the **effective number of neighbours**. Here is the viewer at *hot*, for three values of
# it.

# %%
at_hot = {k: nerv.neighbour_probabilities(X, nerv.widths(X, k))[words.index("hot")] for k in (3, 10, 30)}
pd.DataFrame(at_hot, words).nlargest(7, 10).T.rename_axis("k").round(2)

# %% [markdown]
# ## Two ways to be wrong, and a price for each
#
# The **Kullback–Leibler divergence**, one of the distances of notebook 04, says how badly one distribution
# stands in for another (equation 4.35). It is 0 when they are equal, and it is not symmetric:
#
# $$D(p_i, q_i) = \sum_{j \ne i} p_{j|i} \log \frac{p_{j|i}}{q_{j|i}}$$
#
# A term is large where $p$ is large and $q$ is tiny: a true neighbour that the picture hides. Where $p$ is
# tiny, $q$ hardly matters. So $D(p, q)$ punishes misses, and by the same reasoning $D(q, p)$ punishes false
# neighbours. See it on a napkin. A word has two true neighbours, and a third word is a stranger to it.

# %%
p = [[0.499, 0.499, 0.002]]
shown = {"one neighbour is missed": [[0.996, 0.002, 0.002]], "the stranger gets in": [[1 / 3, 1 / 3, 1 / 3]]}
costs = {name: {"D(p, q)": nerv.cost(p, q, 1), "D(q, p)": nerv.cost(p, q, 0)} for name, q in shown.items()}
pd.DataFrame(costs).T.round(2)

# %% [markdown]
# The two divergences disagree about which picture is worse. NeRV does not settle that for you. It mixes them by
# a weight $\lambda$ that you choose, and averages over the $n$ points (equation 4.36):
#
# $$E = \frac{1}{n} \sum_i \Big[\, \lambda\, D(p_i, q_i) + (1 - \lambda)\, D(q_i, p_i) \,\Big]$$

# %% [markdown] task="nerv_cost"
# Return $E$, with natural logarithms. The diagonals of `p` and `q` are zero, and all their other entries are
# positive. If, apart from the diagonal, every row of `p` is (0.5, 0.5) and every row of `q` is (0.9, 0.1), then
# $\lambda = 1$ gives 0.511, and $\lambda = 0$ gives 0.368.


# %% answer="nerv_cost"
def nerv_cost(p, q, tradeoff):
    """The mean cost of a point. `p` and `q` are square arrays whose rows sum to 1, and `tradeoff` is λ."""
    n = len(p)
    others = ~np.eye(n, dtype=bool)
    ratios = np.log(p[others] / q[others])
    misses, false = p[others] @ ratios, -q[others] @ ratios
    return (tradeoff * misses + (1 - tradeoff) * false) / n


# %%
check("nerv_cost", nerv_cost)

# %% [markdown]
# The rest of NeRV is a search: move all the points a little in the direction that lowers $E$, and repeat. It
# can get stuck in a picture that no small move improves, so different starts give different pictures.
# `NeRV.fit??` shows our search, and `nerv.Objective.cost_and_gradient??` shows $E$ with its slope.
#
# The cleanest case is one that every map-maker knows. A globe cannot be laid flat: you must squash it or cut it
# open. Here are random points on a sphere, coloured by where they lie.
#
# **Predict.** Which of the two will $\lambda = 1$ do, which only minds misses?

# %%
globe = np.random.default_rng(0).normal(size=(500, 3))
globe /= np.linalg.norm(globe, axis=1, keepdims=True)
flat = {f"λ = {t}": NeRV(tradeoff=t, n_neighbors=20, random_state=0).fit_transform(globe) for t in (1, 0)}
maps.side_by_side(flat, colours=(globe + 1) / 2)
plt.show()

# %% [markdown]
# At $\lambda = 1$ the globe is squashed. No neighbours are parted, but the far side lands on the near side, and
# unlike colours mingle. At $\lambda = 0$ it is cut open and spread out. Whatever lies together belongs
# together, but the two lips of each cut, which were neighbours, are now far apart. Neither picture is the true
# one.
#
# ## Trustworthiness and continuity
#
# It would be unfair to judge the other methods by NeRV's own cost. Two older measures use only ranks.
# **Trustworthiness** looks at each point's $k$ nearest neighbours in the picture. If neighbour $j$ has the rank
# $r_{ij}$ among the neighbours of $i$ in the *original space*, with 1 for the nearest, it is fined for every
# place beyond $k$:
#
# $$T = 1 - \frac{2}{nk\,(2n - 3k - 1)} \sum_i \; \sum_{j \,\in\, k \text{ nearest to } i \text{ in the picture}} \max(0,\; r_{ij} - k)$$
#
# The factor makes the worst possible picture score 0, and a random one scores about 0.5. **Continuity** is the
# same with the space and the picture swapped, so it fines misses.

# %% [markdown] task="trustworthiness"
# Return $T$. Applying `argsort` twice to a row of distances turns them into ranks, with 0 for the point itself.
# As a test, take five points on a line at 0, 1, 3, 7, 15, and a picture that shows them at 15, 1, 3, 7, 0. With
# $k = 1$ the fines are 2, 3, 0, 0 and 2, so that $T = 1 - 14/30$.


# %% answer="trustworthiness"
def trustworthiness(X, Y, k):
    """From 0 to 1. Row i of the array `X` is shown at row i of `Y`. There are no ties."""
    n = len(X)
    ranks = cdist(X, X).argsort(axis=1).argsort(axis=1)  # a point itself has rank 0
    shown = cdist(Y, Y).argsort(axis=1)[:, 1 : k + 1]
    fines = sum(np.maximum(ranks[i, shown[i]] - k, 0).sum() for i in range(n))
    return 1 - 2 * fines / (n * k * (2 * n - 3 * k - 1))


# %%
check("trustworthiness", trustworthiness)

# %% [markdown]
# Let us score real pictures, of the 530 category words of the last notebook. We add **t-SNE**, which the thesis
# did not use but which you will meet everywhere. It is NeRV's close relative: it minimises only $D(p, q)$, but
# its $q$ falls off far more slowly than a Gaussian, which leaves room between groups. Its *perplexity* is our
# effective number of neighbours.

# %%
nouns = counts.subset(datasets.category_set()["word"]).weight("ppmi").subset(features=5000).normalise().dense()
pictures = {f"NeRV λ = {t}": NeRV(tradeoff=t, random_state=0).fit_transform(nouns) for t in (0, 0.1, 0.5, 1)}
pictures["PCA"] = PCA(2, random_state=0).fit_transform(nouns)
pictures["SOM"] = SOM(14, 10).fit_transform(nouns)
pictures["t-SNE"] = TSNE(perplexity=30, random_state=0).fit_transform(nouns)

# %%
scores = {name: [nerv.trustworthiness(nouns, Y, 20), nerv.continuity(nouns, Y, 20)] for name, Y in pictures.items()}
scores = pd.DataFrame(scores, ["trustworthiness", "continuity"]).T
maps.trade(scores)
plt.show()

# %%
precise, complete = scores.loc["NeRV λ = 0"], scores.loc["NeRV λ = 1"]
assert precise.trustworthiness > complete.trustworthiness and precise.continuity < complete.continuity
assert scores.loc["SOM", "trustworthiness"] > complete.trustworthiness
assert scores.loc["PCA", "continuity"] < scores.loc["SOM", "continuity"] < complete.continuity
assert scores["trustworthiness"].idxmin() == "PCA"

# %% [markdown]
# The best place is the top right. Raising $\lambda$ buys continuity and pays in trustworthiness, as promised.
# The curve is bent, so a value in between gives away little of either. The SOM is trustworthy but less
# continuous, just as the thesis says of it, for it folds to fill its grid and parts some neighbours. t-SNE does
# well on both counts. PCA is far behind, since a shadow lays everything that is behind a point on top of it.

# %% [markdown] question="choosing_lambda"
# A lexicographer will browse a picture and note words that lie together as candidates for a thesaurus entry. An
# editor will circle the region around one offensive word, and must be sure to catch all the words like it.
# Which λ suits each? What must each of them not conclude from their picture?

# %% [markdown] answer="choosing_lambda"
# The lexicographer acts on what is shown together, so false neighbours are her costly error and she needs
# precision: a small λ. She must not conclude that two words are unrelated because they lie far apart, as the
# picture may have been cut between them. The editor cannot afford misses and needs recall: λ near 1. He must
# not conclude that everything in his circle is offensive, since unrelated regions may have been laid on top of
# each other. As he knows his query word, he would do better still to list its neighbours in the original space.

# %% [markdown]
# ## Back to the adjectives
#
# We keep $\lambda = 0.1$, the value of the thesis's example, at which a false neighbour costs nine times as
# much as a miss. Our test looks at up to ten neighbours, so we ask NeRV for ten. In the picture (Figure 6.7), a
# line joins each pair, and a word is bold if its opposite is among its three nearest neighbours there.

# %%
picture = NeRV(n_neighbors=10, random_state=0).fit_transform(X)
near = nerv.partner_found(picture, pairs)[:, 2] == 1
maps.opposites(picture, words, pairs[::2], near)
plt.show()

# %%
assert near.mean() > 0.5 > 0.3 > shares["PCA"][2]

# %% [markdown]
# Most words are bold, where PCA managed under 30%. Pairs also gather into small fields, such as *hot*, *cold*,
# *warm* and *cool*, but as in the thesis there is no clear division of the whole. Are the long lines NeRV's
# fault? Here are the words whose opposite is not among their ten nearest even *before* the projection.

# %%
beyond = nerv.partner_found(X, pairs)[:, -1] == 0
for row in np.flatnonzero(beyond):
    nearest = np.array(words)[cdist(X[[row]], X)[0].argsort()[1:4]]
    print(f"{words[row]:>12} (opposite: {words[row ^ 1]}) is nearest to", *nearest)

# %% [markdown]
# These pairs are opposites in a dictionary, but not in use. *Former* mostly goes before a title, while *the
# latter* stands alone. *Little* keeps other company than *big*. A faithful picture *should* part them, so the
# list of opposites tests the space and the picture together, where trustworthiness tests the picture alone.
#
# Now the whole comparison (Figure 6.2). Each method that depends on its start is run from ten random ones, and
# a band spans the results. The SOM has 10 × 10 units. Words in one unit are equally near, and we count them as
# if they came in random order.
#
# **Predict.** Put PCA, SOM, NeRV and t-SNE in order. Can any of them match the 500 features that they start
# from?

# %%
runs = adjectives.runs(counts)
maps.found_curves(runs.groupby(["method", "seed"], sort=False).mean(), n_words=len(words))
plt.show()

# %% [markdown]
# The order looks plain, but it rests on only 36 pairs. Would it hold for other adjectives? For each pair we
# take the difference between two methods, averaged over the starts and the ten sizes. Then we ask whether the
# 95% interval for the mean of those 36 differences leaves out zero.

# %% tags=["nbval-ignore-output"]
duels = [("full space", "500 features"), ("500 features", "NeRV"), ("t-SNE", "NeRV"), ("NeRV", "SOM"), ("SOM", "PCA")]
leads = {f"{a} over {b}": adjectives.lead(runs, a, b) for a, b in duels}
leads = pd.DataFrame(
    {name: [d.mean(), *findings.mean_interval(d)] for name, d in leads.items()}, ["lead", "low", "high"]
)
leads.T.round(2)

# %%
assert (leads.loc["low", ["NeRV over SOM", "SOM over PCA"]] > 0).all()
assert leads.loc["low", "full space over 500 features"] < 0
assert (leads.loc["lead", ["500 features over NeRV", "t-SNE over NeRV"]].between(0, 0.1)).all()

# %% [markdown]
# NeRV is ahead of the SOM, and the SOM of PCA, by more than the choice of pairs explains. t-SNE is a little
# ahead of NeRV, and NeRV is within ten percentage points of the 500 features. The loss from keeping only 500
# features could be luck.
#
# Before you trust a ranking of methods, turn their knobs. The SOM's is its size, and NeRV's is the number of
# neighbours. Here is the share of opposites among two neighbours, as a mean of five starts.


# %% tags=["nbval-ignore-output"]
def among_two(method):
    pictures = (method.set_params(random_state=seed).fit_transform(X) for seed in range(5))
    return np.mean([nerv.partner_found(Y, pairs)[:, 1] for Y in pictures])


knobs = {f"SOM {side} x {side}": SOM(side, side, init="sample") for side in (5, 10, 20)}
knobs |= {f"NeRV, {k} neighbours": NeRV(n_neighbors=k, init="random") for k in (30, 10, 5)}
turned = pd.Series({name: among_two(method) for name, method in knobs.items()})
turned.round(2).to_frame("opposite among two")

# %%
assert abs(turned["SOM 20 x 20"] - turned["NeRV, 30 neighbours"]) < 0.1
assert turned["NeRV, 5 neighbours"] > 2.5 * turned["SOM 5 x 5"]

# %% [markdown] question="fair_comparison"
# With the right two rows of this table, you could publish "NeRV is no better than the SOM", or "NeRV is about
# three times as good". Why does each knob act as it does? How would you set them for a comparison that you
# could defend?

# %% [markdown] answer="fair_comparison"
# A small SOM puts several words in each unit and cannot say which of them is nearest, so it loses a test about
# two neighbours. NeRV with 30 neighbours spends its effort on nearly half of all the words, and the order of
# the first two hardly changes its cost. Each does best when its resolution matches the question. To be fair,
# fix the settings by a rule before seeing the scores, or tune both methods equally hard on other words than
# those of the test. Then report several starts, an interval over the test items, and how much the settings
# matter.

# %% [markdown]
# ## Beside the thesis

# %% tags=["nbval-ignore-output"]
found = list(adjectives.findings(runs))
findings.table(found).drop(columns=["source", "data"]).set_index("claim")

# %%
assert found[0].ours > 0.5 and found[1].interval[0] < 0.1 < found[1].interval[1]
assert found[2].ours >= 9 and found[3].interval[0] > 0

# %% [markdown]
# Our adjectives are not the thesis's, so the first two scores cannot confirm or refute its numbers, though they
# tell the same story. Its ranking holds in that NeRV beats the SOM. It found the SOM and PCA about equal, where
# our SOM is clearly ahead. The thesis does not give the size of its map, and we have just seen how much that
# matters.
#
# ## What we found
#
# - Opposites are near each other in a word space, so nearness does not mean sameness.
# - A picture errs by false neighbours and by misses. NeRV puts a price on each, and λ sets the exchange rate.
# - Methods that aim at neighbours keep far more of them than PCA does, and their settings matter as much as the
#   choice between them.
#
# In a NeRV or t-SNE picture the axes mean nothing, and long distances mean little. A new word cannot be added
# without another run, which PCA and the SOM allow. NeRV compares all pairs of points, so `lablib` stops at
# 5,000. And our test is an easy one: the opposite had 70 rivals, not a whole vocabulary.
#
# **To try.** Draw the adjectives with another `random_state`. Which groups survive? Then draw words of your
# own: `counts.subset(my_words).weight("ppmi").matrix` is ready for `NeRV(metric="cosine")`.
#
# **To discuss.** What evidence in a text could tell an opposite from a synonym? Should a published picture of a
# word space have to come with its trustworthiness?
#
# **To read.** The thesis, sections 4.6.7, 6.3.2 and 6.6.3. Venna, Peltonen, Nybo, Aidos and Kaski (2010),
# *Information retrieval perspective to nonlinear dimensionality reduction for data visualization*, presents
# NeRV. Honkela, Lindh-Knuutila and Lagus (2010), *Measuring Adjective Spaces*, is the study that we rebuilt.
# For t-SNE, see van der Maaten and Hinton (2008), *Visualizing Data using t-SNE*.
