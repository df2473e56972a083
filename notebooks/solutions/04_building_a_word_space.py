# %% [markdown]
# # 04 · Building a word space
#
# **Can a computer learn that tea is like coffee, only by counting?**
#
# Here is a word that you may not know. *We opened a bottle of sima. The children drink sima on the first of May.
# This sima is too sweet.* Nobody has defined it, yet you know a good deal about *sima* (it is a Finnish mead), and
# you learned it all from the words around it. The **distributional hypothesis**, which goes back to Harris (1954)
# and Firth (1957), says that this works in general: words that occur in similar contexts have similar meanings.
#
# A **word space** turns the hypothesis into a table, with a row of numbers for each word. Building one takes four
# decisions (thesis, section 4.4): what counts as a **context**, how to **weight** the counts, how to measure
# **similarity**, and whether to **reduce** the table to fewer columns. After this notebook you will have
# programmed all four, and measured how much each of them matters. It takes about 90 minutes. You need notebook 00,
# and NumPy's sums and matrix products.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import datasets, plots, spaces, text
from lablib.course import check
from lablib.plots import spaces as draw

plots.use_style()

# %% [markdown]
# ## Counting by hand
#
# Slide a **window** along a sentence. The word in the middle is the **target**, and the others are its **context**.
# With one word on each side, the window is called 1+1. This is the thesis's own example, its Table 4.1.

# %%
sentence = text.tokenise("A quick brown fox jumped over a lazy dog.")
for i in range(1, len(sentence) - 1):
    print(f"{sentence[i - 1]:>7}  [{sentence[i]}]  {sentence[i + 1]}")

# %% [markdown]
# Now keep a tally, with a row for each target and a column for each context word. The columns are called
# **features**, and the whole is a **co-occurrence table**. Before you go on, work out the rows for *a* and *fox* on
# paper. The thesis counts full windows only, so the first and the last token are never targets.

# %%
types = sorted(set(sentence))
toy = spaces.count([sentence], window=1, full_windows=True, words=types, features=types).to_frame()
draw.tables({"our count": toy, "Table 4.1b": datasets.published("table_4_1")})
plt.show()

# %%
differs = (toy != datasets.published("table_4_1")).any(axis=1)
assert list(toy.index[differs]) == ["jumped"]

# %% [markdown]
# The two agree except in one row, where the published table, as we have it, puts *jumped* next to itself instead of
# next to *over*. The row for *dog* is empty, because its window is not full. That wastes text, and from here on we
# let a window be cut short at the ends. The table is then symmetric: if you are near me, I am near you.

# %% [markdown] task="count_window"
# Write `count_window`. It gets a list of documents, each a list of tokens. For every token, count each *other* token
# that stands at most `window` places to its left or right in the same document. Return a dict (a `Counter` will do)
# from `(target, context)` to the count, with only the pairs that occur. For `[["a", "b", "a"], ["c"]]` and a window
# of 1, that is `{("a", "b"): 2, ("b", "a"): 2}`. A window of 2 adds `("a", "a"): 2`.


# %% answer="count_window"
def count_window(documents, window):
    """How often each (target, context) pair occurs. `documents` is a list of lists of strings."""
    counts = {}
    for tokens in documents:
        for i, target in enumerate(tokens):
            for j in range(max(0, i - window), min(len(tokens), i + window + 1)):
                if j != i:
                    counts[target, tokens[j]] = counts.get((target, tokens[j]), 0) + 1
    return counts


# %%
check("count_window", count_window)

# %% [markdown]
# ## Counting real text
#
# A collection of text that we count in is a **corpus** (plural *corpora*). It must first be cut into tokens, or
# **tokenised**. We follow the thesis: lower case, and no punctuation but the hyphens and apostrophes inside
# words. Each such choice costs something. Here, *Apple* and *apple* become one word.

# %%
text.tokenise("Apple's so-called “rivals” didn’t sell apples.")

# %% [markdown]
# Now the first articles of Wikipedia, from *Anarchism* on, in a window of 2+2.

# %%
articles = datasets.wikipedia_sample()
everything = spaces.count(articles, window=2)
filled = everything.matrix.nnz / np.prod(everything.shape)
print(f"{len(articles)} articles, {everything.frequencies.sum():,} tokens: {everything}")
print(
    f"{filled:.2%} of the cells are not zero; {(everything.frequencies < 10).mean():.0%} of the types occur under 10 times"
)

# %% [markdown]
# Zipf's law is back. Nearly every cell is zero, so the table is stored as a **sparse** matrix, which lists only the
# other cells. And most rows rest on a handful of tokens. The usual remedy is a **cut-off**: drop the words below
# some frequency.
#
# **Predict.** Which three words stand most often near *water*? And near *war*?

# %%
small = spaces.count(articles, window=2, min_count=10)
print(small)
pd.DataFrame({word: small.contexts(word, 6).index for word in ["water", "war"]}).T

# %% [markdown]
# Not *wet* or *drink*: the top of each row is taken by little words that stand near everything. We shall have to do
# something about them.
#
# First, more text. The workbook comes with a table that the same function counted from 132 million tokens:
# much more of Wikipedia, and a dictionary. It keeps the 30,000 most frequent words and a few thousand that
# our tests need. To save room, it leaves out a pair of common words that met only once.

# %%
counts = datasets.english()
print(counts, f"with {counts.matrix.nnz:,} filled cells; its words make up {counts.frequencies.sum():,} of the tokens")

# %% [markdown]
# ## Similarity: words as arrows
#
# A row of numbers is a **vector**, and we can draw it as an arrow, if we keep just two features.

# %%
drinks = counts.subset(["tea", "coffee", "beer", "water"], features=["cup", "glass"])
draw.arrows(drinks.to_frame())
plt.show()

# %% [markdown]
# Which word is most like *beer*? The tip of its arrow is closest to that of *tea*. But it *points* much the same way
# as *water*: both come in a glass. The length of an arrow mostly tells how frequent the word is, and its direction
# tells how it is used. So we compare directions, by the **cosine** of the angle between two vectors:
#
# $$\cos(\mathbf x, \mathbf y) = \frac{\sum_i x_i y_i}{\sqrt{\sum_i x_i^2}\,\sqrt{\sum_i y_i^2}}$$
#
# Above the line is the **dot product**, and below it are the two lengths. The cosine is 1 for the same direction, and
# 0 for two words that share no context. The formula does not care whether there are two features or 30,000.

# %%
beer = {"straight-line distance": drinks.distances("beer", drinks.words, "euclidean").loc["beer"]}
beer["cosine"] = drinks.similarities("beer", drinks.words).loc["beer"]
pd.DataFrame(beer).drop("beer").round(2)

# %% [markdown] task="cosines"
# Write `cosines`, which compares every row of a table with every row. Entry `[i, j]` of the result is the cosine
# between rows `i` and `j`. No row is all zeros. For `np.array([[3, 4], [1, 0]])` it gives `[[1, 0.6], [0.6, 1]]`.
# It can be done without a loop: what does `A @ A.T` hold?


# %% answer="cosines"
def cosines(table):
    """The cosine between each two rows. `table` is an array of words by features."""
    lengths = np.sqrt((table**2).sum(axis=1, keepdims=True))
    unit = table / lengths
    return unit @ unit.T


# %%
check("cosines", cosines)

# %% [markdown]
# A word's **neighbours** are the words with the highest cosine to it. Here they are, from the raw counts.

# %%
probes = ["coffee", "dog", "sparrow", "hot", "doctor"]
draw.neighbour_table(counts, probes, n=8)

# %% [markdown]
# There is something here: *coffee* finds other goods, and *dog* finds *cat*. But *dog* also finds *helmet*, and
# *sparrow* finds *ceiling*. The large counts rule the dot product, and those are the counts of *the*, *a* and *of*.
# These words are similar mainly in how often they take an article.
#
# ## Weighting: from counts to surprise
#
# *Dog* stands near *the* far more often than near *pet*, but only because *the* is everywhere. What we want is how
# much more often two words meet than chance would have them meet. That is their **pointwise mutual information**:
#
# $$\mathrm{PMI}(w, c) = \log \frac{p(w, c)}{p(w)\,p(c)} = \log \frac{\text{observed count}}{\text{expected count}}
# \qquad \text{expected count} = \frac{\text{row total} \times \text{column total}}{\text{grand total}}$$
#
# Take a table with the rows `[3, 1]` and `[1, 3]`. Every row and column sums to 4, and the whole to 8, so chance
# expects 4 × 4 / 8 = 2 in each cell. A 3 gets log 1.5 = 0.41, and a 1 gets log 0.5 = −0.69.
#
# A count of zero gets minus infinity, and it takes a vast corpus to be sure that two words meet *less* often than
# chance. So we set every negative value to zero. That is **positive PMI**, or **PPMI**, the thesis's weighting.

# %% [markdown] task="ppmi"
# Write `ppmi`, with the natural logarithm. Some cells are zero, but no row or column is all zeros. For
# `np.array([[3, 1], [1, 3]])` it gives about `[[0.41, 0], [0, 0.41]]`. `np.outer(a, b)` makes a table of all the
# products of two vectors, and `np.maximum(A, x)` raises whatever is below `x` to `x`. If you take the logarithm
# of 0, NumPy warns, but the minus infinity that it returns does no harm here.


# %% answer="ppmi"
def ppmi(counts):
    """Positive pointwise mutual information. `counts` is an array of words by features."""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return np.log(np.maximum(counts / expected, 1))


# %%
check("ppmi", ppmi)

# %% [markdown]
# **Predict.** Below is a corner of the large table, before and after PPMI. What will be left of the column for *the*?

# %%
corner = ["tea", "coffee", "dog", "cat", "car", "truck"], ["the", "and", "drink", "cup", "pet", "wild", "driver"]
before, after = counts.subset(*corner), counts.weight("ppmi").subset(*corner)
draw.tables({"counts": before.to_frame(), "PPMI": after.to_frame()}, "{:.1f}")
plt.show()

# %% [markdown]
# On the left, all the ink is in the first two columns. On the right they have faded, and three pairs of rows stand
# out: drinks, pets and vehicles. Nothing told the formula that *the* is a grammatical word.
#
# PMI has a fault of its own. A rare context has a tiny expected count, so one chance meeting looks like a sensation.
# Levy, Goldberg and Dagan (2015) **smooth** it: they raise the column totals to the power 0.75 before turning them
# into $p(c)$, which makes rare contexts a little more expected. We use that for looking at neighbours.

# %%
space = counts.weight("ppmi", smoothing=0.75)
del counts  # to save memory; datasets.english() brings it back
draw.neighbour_table(space, probes, n=8)

# %% [markdown]
# The sparrow is among birds now. And how much of this do we owe to the size of the corpus?

# %%
sizes = {"half a million tokens": small.weight("ppmi", smoothing=0.75), "132 million tokens": space}
draw.neighbour_table(sizes, ["three", "french", "red", "king"], n=5)

# %% [markdown]
# Numerals come right from very little text. But the small corpus knows *red* mainly from deer and algae. A
# word space describes its corpus, and only a large and varied corpus describes the language.
#
# ### A measuring stick
#
# Lists of neighbours are seductive: one can always find five that look good. To compare recipes we need a number.
# The workbook has 66 categories of ten words each, such as months, emotions and breeds of dog. (A language model
# wrote them, so they are model-labelled. Notebook 05 brings the published tests.) Call it a **hit** when a word's
# nearest neighbour among these 660 is in its own category. Guessing would hit 9 times in 659, or 1%.

# %%
category = datasets.category_set("tuning").set_index("word")["category"]
test_words = list(category.index)


def hits(space, measure="cosine"):
    """The share of the words whose nearest neighbour is in their category."""
    distances = space.distances(test_words, measure=measure)
    nearest = distances.mask(np.eye(len(distances), dtype=bool)).idxmin(axis=1)  # a word is not its own neighbour
    return (category[nearest].to_numpy() == category.to_numpy()).mean()


# %%
table = datasets.english_window("2+2").subset(test_words)  # the thesis's features: the 5,000 most frequent words
print(table, f"in {category.nunique()} categories")
print(f"hits with raw counts: {hits(table):.0%}   with PPMI: {hits(table.weight('ppmi')):.0%}")

# %% [markdown]
# With 660 words, chance alone moves such a share by about two points, so don't make much of a gap of that size.
#
# ### The other weightings
#
# The thesis's Table 4.2 lists the alternatives. They come from search engines, whose table has a row for each word
# and a column for each of $N$ *documents*. A **local** weight changes a cell by its own count $f$. A **global**
# weight multiplies all of a word's counts by one number, which says how informative the word is.
#
# | Weighting | Kind | Formula | Idea |
# | --- | --- | --- | --- |
# | `tf`, term frequency | local | $f$ | the raw count |
# | `log` | local | $\log(1 + f)$ | the hundredth meeting says less than the first |
# | `cf`, collection frequency | global | the word's total count | |
# | `df`, document frequency | global | the number of documents that hold the word | |
# | `idf`, inverse document frequency | global | $N / \mathit{df}$ | a word that is everywhere says little |
# | `log-idf` | global | $\log(N / \mathit{df})$ | the same, more gently |
# | `entropy` | global | $1 - H / \log N$ | $H$ is the entropy of the word's spread over the documents |
# | `tfidf` | both | $\log(1 + f) \cdot \log(N / \mathit{df})$ | |

# %% [markdown] task="tf_idf"
# Write `tf_idf`, with natural logarithms. The rows are words and the columns are documents, and every word occurs
# somewhere. In `np.array([[1, 0], [5, 2]])`, the first word is in one document of two, so its count of 1 becomes
# log 2 · log 2 = 0.48. The second is in both, so its row becomes zeros.


# %% answer="tf_idf"
def tf_idf(counts):
    """The tf.idf weights. `counts` is an array of words by documents."""
    n_documents = counts.shape[1]
    df = (counts > 0).sum(axis=1, keepdims=True)
    return np.log(1 + counts) * np.log(n_documents / df)


# %%
check("tf_idf", tf_idf)

# %% [markdown]
# In our table, both the rows and the columns are words, so a global weight can go to either.
#
# **Predict.** We compare rows by their cosine. What will a global weight for each *row* do to the hits?

# %%
schemes = ["tf", "log", "cf", "df", "idf", "log-idf", "entropy", "tfidf", "pmi", "ppmi"]
by_scheme = pd.DataFrame(
    {f"global weights on the {by}": {s: hits(table.weight(s, by=by)) for s in schemes} for by in ["words", "features"]}
)
by_scheme.T.round(2)

# %% [markdown]
# Nothing at all: multiplying a row by a number changes its length, and the cosine ignores length. On the features,
# the weights that play down common contexts help (`entropy` hardly), and the two that play them up (`cf` and `df`) do harm. A plain
# logarithm does more than any of those, and PMI does best. (Our `pmi` keeps the negative values, but leaves unseen
# pairs at zero.)
#
# There is a blunter cure for *the* and *of*: put the most frequent words on a list of **stop words**, and delete their
# columns. Or we might keep fewer columns, with a higher cut-off.

# %%
choices = {
    "all 5,000 features": table.features,
    "without the 100 most frequent": table.features[100:],
    "only the 500 most frequent": table.features[:500],
}
cut = {name: table.subset(features=features) for name, features in choices.items()}
by_features = pd.DataFrame({name: {"counts": hits(t), "PPMI": hits(t.weight("ppmi"))} for name, t in cut.items()}).T
by_features.round(2)

# %% [markdown]
# A stop list helps raw counts, but adds nothing to PPMI, which has already silenced those columns. The thesis
# reports the same from Bullinaria and Levy (2012). Losing the less frequent features, on the other hand, hurts.
#
# ## Other distances
#
# The cosine is one of four measures in the thesis's Table 4.3. Each is written as a distance, so that small is near.
#
# | Measure | Distance | In words |
# | --- | --- | --- |
# | cosine | $1 - \cos(\mathbf x, \mathbf y)$ | how far the directions differ |
# | Euclidean | $\sqrt{\sum_i (x_i - y_i)^2}$ | the straight line between the tips |
# | city-block | $\sum_i \lvert x_i - y_i \rvert$ | the walk between them, along the axes |
# | Kullback-Leibler (KL) | $\sum_i p_i \log(p_i / q_i)$ | the extra surprise if you expect $q$ and get $p$ |
#
# For KL, the two rows are scaled to sum to 1, which gives $p$ and $q$. It is not symmetric, and a single context that
# $p$ has and $q$ lacks would make it infinite, so `lablib` gives every empty cell a tiny probability.

# %%
weighted = {"counts": table, "log": table.weight("log"), "PPMI": table.weight("ppmi")}
weighted["PPMI, length 1"] = weighted["PPMI"].normalise()
measures = ["cosine", "euclidean", "cityblock", "kl"]
grid = pd.DataFrame({measure: {name: hits(w, measure) for name, w in weighted.items()} for measure in measures})
draw.tables({"share of hits": grid}, "{:.0%}")
plt.show()

# %%
assert grid.loc["PPMI", "cosine"] == grid.max().max() == grid.loc["PPMI, length 1", "euclidean"]
assert grid.loc["PPMI", "euclidean"] < grid.loc["counts", "euclidean"]

# %% [markdown]
# Nothing beats PPMI with the cosine, which is what Bullinaria and Levy (2007) found and why the thesis uses that pair.
# But see how the two choices depend on each other: with the Euclidean distance, PPMI is *worse* than raw counts.

# %% [markdown] question="unit_length"
# Once the PPMI rows are scaled to length 1, the Euclidean distance scores exactly what the cosine does. Show why, by
# expanding $\sum_i (x_i - y_i)^2$. Then suggest why it does so badly on the same rows before the scaling. Which kind
# of row will be everybody's neighbour?

# %% [markdown] answer="unit_length"
# The sum is $|\mathbf x|^2 + |\mathbf y|^2 - 2\,\mathbf x \cdot \mathbf y$. At length 1 that is $2 - 2\cos(\mathbf x,
# \mathbf y)$, so the distance falls whenever the cosine rises, and both put the neighbours in the same order.
#
# Before the scaling, the term $|\mathbf y|^2$ differs from one candidate to the next. Sparse rows overlap little, so
# the dot product is small beside it, and the nearest row tends to be simply the shortest. That is a word with few
# positive cells, whatever it means: a rare one, or one that keeps to a few set phrases.

# %% [markdown]
# ## What the context decides
#
# Saussure told two relations between words apart (thesis, section 2.2.1). *Drink* and *coffee* are **syntagmatic**:
# they occur together. *Tea* and *coffee* are **paradigmatic**: one can take the other's place. Our table holds both.
# The large cells *within* a row are the word's companions, and *similar* rows are its substitutes.

# %%
companions = pd.Series({word: ", ".join(space.contexts(word, 5).index) for word in ["coffee", "dog", "volcano"]})
draw.neighbour_table({"substitutes": space}, companions.index, n=5).assign(companions=companions)

# %% [markdown]
# The split is not perfect, since substitutes also meet in phrases like *tea and coffee*. And it moves with the window.
#
# **Predict.** With a window of 1+1, the neighbours of *car* are other vehicles. Who joins them at 10+10?

# %%
windows = {name: datasets.english_window(name).weight("ppmi") for name in ["1+1", "10+10"]}
draw.neighbour_table(windows, ["car", "doctor", "sing", "eat"], n=5)

# %% [markdown]
# The narrow window finds words of the same kind, which fit the same slot in a phrase. The wide one drifts towards words
# of the same *topic*: the car gets its driver, and singing its songs. This is Sahlgren's (2006) finding that small
# contexts are paradigmatic, and large ones syntagmatic.
#
# The widest contexts are the **sentence**, where each token meets all the others, and the **document**, where each
# article has a column of its own and the table is the search engine's. We count these live, on the small corpus.

# %%
sentences = datasets.wikipedia_sample("sentence")
contexts = {
    "1+1": spaces.count(articles, window=1, min_count=20).weight("ppmi"),
    "sentence": spaces.count(sentences, window="sentence", min_count=20).weight("ppmi"),
    "document": spaces.count(articles, window="document", min_count=20).weight("tfidf"),
}
draw.neighbour_table(contexts, ["three", "acid", "moon"], n=4)

# %% [markdown]
# Sentences and documents tell you what *acid* and *moon* have to do with. But *three* has no topic. It is defined by its
# place in a phrase, and the wider the context, the less is left of it.
#
# There are finer choices too. A **weighted** window counts the nearer words more. We can look only to the left or to the
# right, or keep the **sides** apart, so that *the* before a word and *the* after it are two features, or keep all four
# **positions** apart. All of these are variants of 2+2. (To count them yourself, see `spaces.count?`.)

# %%
by_window = pd.Series(
    {name: hits(datasets.english_window(name).subset(test_words).weight("ppmi")) for name in datasets.WINDOWS}
)
by_window.round(2).to_frame("hits").T

# %%
assert by_window.idxmin() == "right" and by_window.idxmax() == "positions"
assert np.ptp(by_window) < by_scheme.loc["ppmi"].max() - by_scheme.loc["tf"].max()

# %% [markdown]
# Looking only to the right does worst, and keeping the positions apart does best. But these gaps are small beside what the
# weighting did. For telling categories apart, nearly any window will serve. What it changes is the *kind* of neighbour.

# %% [markdown] question="choose_window"
# You are to build two tools: one suggests a synonym for a word in a draft, and the other widens a library search, so
# that a query for *volcano* also finds books on *lava*. Which context would you choose for each, and why? Name one
# kind of wrong suggestion that the first tool will make.

# %% [markdown] answer="choose_window"
# A synonym must fit the same slot, which is a paradigmatic relation, so I would take a narrow window, perhaps with the
# sides apart. The search needs words of the same topic, of any part of speech, so I would take documents or a wide
# window. The first tool will suggest words that fit the slot but mean something else: opposites (*cold* for *hot*) and
# other members of the category (*tea* for *coffee*).

# %% [markdown]
# ## Fewer dimensions
#
# Each feature is a **dimension** of the space, and 5,000 are more than we need. If one word was seen near *cup* and
# another near *mug*, the cosine gives them no credit, although those two columns say nearly the same thing. We would
# like to merge such columns. The **singular value decomposition** (SVD) does so, by writing the table as a product
# (equation 4.22):
#
# $$\mathbf X = \mathbf U \mathbf D \mathbf V^T$$
#
# Each row of $\mathbf V^T$ is a new axis, a blend of the old features, at right angles to the other axes. $\mathbf D$ is
# diagonal, and its **singular values** say how strong each axis is, from the strongest down. The rows of $\mathbf{UD}$
# are the words' coordinates on these axes. Keep the first $k$, and you have the closest copy of the table that $k$
# dimensions allow. On a table of words by documents, this is known as **latent semantic analysis**.

# %%
unlucky = pd.DataFrame(
    [[2, 0, 0], [0, 2, 0], [2, 2, 0], [0, 0, 3]], ["tea", "cocoa", "coffee", "car"], ["cup", "mug", "drive"]
)
before = spaces.WordSpace.from_frame(unlucky)
after = before.reduce(2)
print(
    f"cosine of tea and cocoa: {before.similarity('tea', 'cocoa'):.1f} before, {after.similarity('tea', 'cocoa'):.1f} after"
)
unlucky.join(after.to_frame().add_prefix("axis ").abs().round(2))

# %% [markdown]
# In this made-up table, *tea* and *cocoa* share no context. But *coffee* shows that cups and mugs go together, so the
# first axis blends them, and the two drinks land on one spot. What the reduction threw away was the accident of which
# vessel each was seen with.

# %% [markdown] task="truncated_svd"
# Write `truncated_svd`, which returns the first `k` columns of $\mathbf{UD}$. `np.linalg.svd(table,
# full_matrices=False)` gives $\mathbf U$, the singular values as a flat array, and $\mathbf V^T$. For
# `np.array([[3, 0], [0, 4]])` and `k=1` the result is `[[0], [4]]`. An axis may point either way, so `[[0], [-4]]` is
# just as right.


# %% answer="truncated_svd"
def truncated_svd(table, k):
    """The words' coordinates on the k strongest axes. `table` is an array of words by features."""
    U, singular_values, _ = np.linalg.svd(table, full_matrices=False)
    return U[:, :k] * singular_values[:k]


# %%
check("truncated_svd", truncated_svd)

# %% [markdown]
# SVD has two rivals. **Principal component analysis** (PCA) is SVD after each column's mean has been subtracted, so its
# axes, or **components**, are the directions in which the words *differ* most. **Random projection** does not look at
# the data at all: it multiplies the table by random numbers. That sounds hopeless, but in many dimensions, random axes
# are nearly at right angles, and the angles between words roughly survive. The verb paper relies on it.
#
# **Predict.** How many of the 5,000 dimensions does SVD need to score as well as the full table? And random projection?

# %%
full = weighted["PPMI, length 1"]
runs = pd.DataFrame(
    {"method": method, "dimensions": k, "hits": hits(full.reduce(k, method, seed=seed))}
    for method, seeds in {"svd": [0], "pca": [0], "random": range(5)}.items()
    for k in [2, 5, 10, 20, 50, 100, 200, 500]
    for seed in seeds
)
draw.dimensions(runs, full=hits(full))
plt.show()

# %%
curves = runs.pivot_table("hits", "dimensions", "method")
assert curves.loc[20, "svd"] < hits(full) < curves.loc[50, "svd"] - 0.04
assert curves["random"].is_monotonic_increasing and curves["random"].max() < hits(full)

# %% [markdown]
# Fifty dimensions are enough for SVD, and even *beat* the full table: the weak axes held mostly noise. PCA is much the
# same. Random projection (the band spans five runs) keeps noise and signal alike, so it can only creep up on the full
# table. Its merit is that it costs next to nothing.
#
# One caution. These axes were fitted to the 660 test words alone. The thesis found the same gain when it reduced only
# its test words, but a *loss* when 50 dimensions had to serve the whole vocabulary. Notebook 05 tries both.
#
# Two dimensions are far too few for 66 categories. For four, they make a picture.

# %%
shown = category[category.isin(["emotion", "internal organ", "baked food", "composer"])].iloc[::2]
draw.plane(full.subset(shown.index).reduce(2, "pca"), shown)
plt.show()

# %% [markdown]
# PCA was not told the colours, and yet it keeps the groups apart.
#
# ## Explore
#
# Type a word and press Enter. Beside each neighbour stand the contexts that it shares most with your word, which are the
# *reasons* for their similarity. Try a word with two meanings (*mouse*, *apple*, *bank*), an adjective with an opposite,
# and a profession. The two other windows know only the 5,000 or so words of the workbook's tests.

# %% tags=["nbval-ignore-output", "explorer"]
draw.explorer({"2+2, all words": space, **windows}, "mouse")

# %%
draw.neighbour_table(space, ["mouse", "apple", "robin", "good"], n=8)

# %% [markdown] question="one_vector"
# The table above shows two limits of the method. Name them, and explain how each follows from the way the space was
# built. Would ten times as much text remove them?

# %% [markdown] answer="one_vector"
# First, each spelling has one row, so all its senses are added up: *mouse* mixes the animal, the cartoon and the device,
# and for *robin* the first name drowns the bird. Lower-casing makes it worse. Second, similar contexts do not mean the
# same meaning: *good* and *bad* are said of the same things, so they are neighbours. More text would only measure the same
# mixtures and overlaps more exactly. It takes another model, such as one with a vector for each occurrence of a word, to
# separate senses.

# %% [markdown]
# ## What we found
#
# | The thesis says | We found |
# | --- | --- |
# | Table 4.1: the counts for one sentence | The same, but for one garbled row |
# | PPMI with the cosine does best (4.4.5) | No pair in our grid beat it; plain PMI was level with it |
# | A stop list adds nothing to a good weighting (4.4.3) | It helped raw counts, and not PPMI |
# | Small contexts are paradigmatic, large ones topical (4.4.2) | So it looks, in the words that we tried |
# | Weighting a window changes little (4.4.2) | About one point |
# | Reducing the test words alone to 50 dimensions helps (6.3.1) | It does, on our own categories too |

# %%
assert abs(by_scheme.loc["pmi"].max() - by_scheme.loc["ppmi"].max()) < 0.02
assert by_features["counts"].iloc[1] > by_features["counts"].iloc[0] + 0.05
assert abs(by_features["PPMI"].iloc[1] - by_features["PPMI"].iloc[0]) < 0.01
assert 0.005 < by_window["weighted"] - by_window["2+2"] < 0.015

# %% [markdown]
# So yes: counting finds that tea is like coffee. It does not find what either tastes like, nor that *good* is the
# opposite of *bad*, and it takes on whatever slant its corpus has. We also judged every recipe on one home-made test,
# and a recipe that is chosen on a test will look too good on it. The next notebook is about judging fairly.
#
# **To discuss.** A child hears far fewer words than our table has seen. What does the child have that the table lacks?
# If a space puts a profession nearer to *she* than to *he*, is that a fault of the model or a finding about the corpus?
#
# **To read.** The thesis, sections 3.2.2, 4.4, 4.6.2 and 4.6.3. Turney and Pantel (2010), *From Frequency to Meaning*, is
# the standard survey. Bullinaria and Levy (2007), *Extracting Semantic Representations from Word Co-occurrence
# Statistics*, make our comparisons on a larger scale. Levy, Goldberg and Dagan (2015), *Improving Distributional
# Similarity with Lessons Learned from Word Embeddings*, show that well-tuned counts keep up with neural word vectors.
