# %% [markdown]
# # 02 · Language families
#
# **Can a file compressor draw the family tree of Europe's languages?**
#
# A Dane who has never studied Swedish can read a Swedish newspaper, and gets nowhere with a Finnish one.
# Knowing one language makes a related one cheap to learn. A compressor learns as it reads, too, so we can ask
# it the same question: having read the Danish text, how cheap is the Swedish?
#
# After this notebook you will be able to compute a distance between any two texts, draw it as a map and as a
# tree, and score it against what linguists know. You will also walk into two traps, one of which spoiled a
# published experiment. It takes about 70 minutes, and follows section 5.3 of the thesis.

# %%
import bz2

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import complexity, datasets, plots
from lablib.course import check
from lablib.course.experiments.complexity import in_blocks
from lablib.plots import languages as draw

plots.use_style()

# %% [markdown]
# ## The answer key
#
# Languages of one **family** descend from one ancestor, as French and Spanish do from Latin. Linguists
# established these groups by comparing sounds and grammar (Table 2.2). Finno-Ugric belongs to the Uralic
# languages and Semitic stands apart; the other six groups are branches of Indo-European. We will call all
# eight families.

# %%
texts = datasets.udhr()
families = datasets.languages().family
for family, members in families.groupby(families):
    print(f"{family:12} {', '.join(members.index)}")

# %% [markdown]
# ## What does the second text cost?
#
# Let $V(x)$ be the compressed size of text $x$, and $V(x, y)$ that of $x$ with $y$ joined to its end. Then
# $V(x, y) - V(x)$ is what $y$ costs a compressor that has already read $x$. As a share of what $y$ costs alone
# (equation 5.4):
#
# $$C(x, y) = \frac{V(x, y) - V(x)}{V(y)}$$
#
# Say that $x$ takes 100 bytes, $y$ takes 80, and both together 160. Then $y$ cost 60 in place of 80, and
# $C = 0.75$. If $x$ tells everything about $y$, $C$ is 0; if it tells nothing, $C$ is 1. The thesis calls
# this a similarity, but it grows as the texts differ, so we call it a **distance**.

# %% [markdown] task="extra_cost"
# Write equation 5.4 for two strings. Join them with `+`, and use `len(bz2.compress(text.encode()))` for $V$.


# %% answer="extra_cost"
def extra_cost(first, second):
    """What `second` costs after `first`, as a share of what it costs alone."""
    v_first, v_second, v_both = (len(bz2.compress(text.encode())) for text in (first, second, first + second))
    return (v_both - v_first) / v_second


# %%
check("extra_cost", extra_cost)

# %% [markdown]
# We begin with the thesis's settings: equation 5.4, bzip2, and the texts as they are.
#
# **Predict.** Roughly how much does Danish save on Swedish: 5%, 25% or 50%?

# %%
as_in_thesis = complexity.distances(texts, symmetric=False, transliterate=False, compressor="bzip2")
few = ["Danish", "Swedish", "Czech", "Slovak", "Finnish"]
as_in_thesis.loc[few, few].round(2)

# %% [markdown]
# Read a row as "after this language", and a column as "the cost of this one". Even close relatives save only
# a little, and unrelated languages can cost *more* than 1: what the compressor has learned misleads it. All
# the information lies in a narrow band near 1.
#
# The table is not symmetric. The **normalised compression distance** mends that, by always measuring the
# larger text after the smaller:
#
# $$\mathrm{NCD}(x, y) = \frac{V(x, y) - \min(V(x), V(y))}{\max(V(x), V(y))}$$
#
# With the sizes 100, 80 and 160 from above, it is 80/100.

# %% [markdown] task="ncd"
# Write the normalised compression distance. $V(x, y)$ is still the size of `first + second`.


# %% answer="ncd"
def ncd(first, second):
    """The normalised compression distance between two strings, by bzip2."""
    v_first, v_second, v_both = (len(bz2.compress(text.encode())) for text in (first, second, first + second))
    return (v_both - min(v_first, v_second)) / max(v_first, v_second)


# %%
check("ncd", ncd)

# %% [markdown]
# ## Keeping score
#
# A picture can be read to show almost anything, so we fix a test before we draw one: **is each language's
# nearest neighbour a relative?**

# %% [markdown] task="nearest_neighbours"
# `table` is a square array of distances (floats) with zeros on its diagonal, not always symmetric. For each
# row, return the number of the nearest *other* column. For
# `np.array([[0, 0.3, 0.2], [0.1, 0, 0.5], [0.7, 0.4, 0]])` that is `[2, 0, 1]`.


# %% answer="nearest_neighbours"
def nearest_neighbours(table):
    """For each row of a square array, the position of its smallest value off the diagonal."""
    others = table.astype(float)
    np.fill_diagonal(others, np.inf)
    return others.argmin(axis=1)


# %%
check("nearest_neighbours", nearest_neighbours)

# %% [markdown] task="family_score"
# `nearest[i]` is the number of language $i$'s nearest neighbour, and `families[i]` is the name of its family.
# Return how many languages have a relative as their neighbour, and how many *could* have. Irish has no
# relative here, and it would be unfair to count that as a miss. For `[1, 2, 0]` and
# `["Baltic", "Baltic", "Celtic"]` the answer is `(1, 2)`.


# %% answer="family_score"
def family_score(nearest, families):
    """The pair (languages whose neighbour is a relative, languages that have a relative). Both arguments are lists."""
    right = sum(families[i] == families[j] for i, j in enumerate(nearest))
    possible = sum(families.count(family) > 1 for family in families)
    return right, possible


# %%
check("family_score", family_score)

# %%
relatives = families.map(families.value_counts()) - 1
print("right, of possible:", complexity.family_score(as_in_thesis, families))
print(f"expected by chance: {(relatives / (len(families) - 1)).sum():.1f}")

# %% [markdown]
# Better than chance, but more than half are wrong. Don't give up on a method before you have looked at *how*
# it fails.
#
# ## The first trap: Greek

# %%
neighbours = complexity.nearest(as_in_thesis)
print("nearest to Greek:", ", ".join(neighbours.index[neighbours == "Greek"]))

# %% [markdown]
# Half of Europe thinks that it is Greek! Yet Greek is the one text that shares no letters with the others,
# and that is the very reason. bzip2 sorts a text by context, so Greek and Latin letters end up apart and
# leave each other alone: the distance is 1, whatever the other language. Two unrelated languages in the
# *same* alphabet get mixed up, and cost more than 1. Being of no help beats being misleading.
#
# The cure is **transliteration**: write everything in Latin letters, and in lower case while we are at it.

# %%
for language, word in [("Greek", "Δημοκρατία"), ("Bulgarian", "Демокрация"), ("Polish", "Demokracja")]:
    print(f"{language:10} {word} → {complexity.to_latin(word)}")

# %%
transliterated = complexity.distances(texts, symmetric=False, compressor="bzip2")
_, axes = plt.subplots(1, 2, figsize=(11, 4.6))
draw.heatmap(as_in_thesis, axes[0], "As written")
draw.heatmap(transliterated, axes[1], "Transliterated")
plt.show()

# %%
print(f"to Greek as written: {as_in_thesis.Greek.drop('Greek').agg(['min', 'max']).round(2).tolist()}")
print("transliterated, right of possible:", complexity.family_score(transliterated, families))

# %% [markdown]
# (All three words mean "democracy".) Languages are grouped by family, and bright is near. On the left, Greek
# is a bright stripe, fairly near to everyone. On the right it has become the stranger that it is, and the
# families stand out as bright squares along the diagonal.
#
# ## The second trap: the block
#
# The first publication of this experiment got poor results, and the reason came to light only years later,
# when the thesis was being written. bzip2 does not read a file whole. It cuts it into **blocks** of 900,000
# bytes, and starts each block knowing nothing. Most of the texts were a little longer than one block.
#
# Here is a test that any distance must pass: a text is at no distance from its own copy. We use random
# letters, so that the copy is the only pattern to be found.
#
# **Predict.** What happens when the two copies no longer fit into one block?

# %%
rng = np.random.default_rng(0)
letters = bytes(rng.integers(ord("a"), ord("z") + 1, 1_000_000, dtype=np.uint8)).decode()
to_itself = {}
for kilobytes in [100, 300, 450, 600, 750, 900, 1000]:
    twins = dict.fromkeys(["text", "copy"], letters[: kilobytes * 1000])
    to_itself[kilobytes] = complexity.distances(twins, compressor=bz2.compress).loc["text", "copy"]

# %%
ax = pd.Series(to_itself).plot(marker="o", ylim=(0, 1.1), figsize=(6.5, 3.4))
ax.axvline(450, color=plots.GREY, linestyle="--")
ax.text(440, 1.0, "two copies fill one block", ha="right", color=plots.GREY)
ax.set(xlabel="length of the text (kB)", ylabel="distance to its own copy")
plt.show()
assert to_itself[450] < 0.4 < 0.99 < to_itself[900]

# %% [markdown]
# Even short texts don't reach 0, since bzip2 is no ideal compressor. But past half a block the distance
# climbs, and at a whole block a text is a perfect stranger to itself. No error message appears. The numbers
# look as good as ever.

# %% [markdown] task="blockwise_size"
# Our Declarations are too short to meet this limit, so build a bzip2 with smaller blocks. Encode the text,
# cut its bytes into pieces of `block` bytes (the last may be shorter), compress each piece by itself, and
# return the total size. A text of 250 bytes and a block of 100 make three pieces.


# %% answer="blockwise_size"
def blockwise_size(text, block):
    """The total size of a string when each `block` bytes of it are compressed separately by bzip2."""
    data = text.encode()
    return sum(len(bz2.compress(data[start : start + block])) for start in range(0, len(data), block))


# %%
check("blockwise_size", blockwise_size)

# %% [markdown]
# Now we can repeat the published mistake in miniature: with blocks of 10,000 bytes, our texts are a
# little longer than one block, too.

# %%
lengths = pd.Series({language: len(complexity.to_latin(text).encode()) for language, text in texts.items()})
print(f"{(lengths > 10_000).sum()} texts are over 10,000 bytes; the longest has {lengths.max():,}")

# %%
blocked = {
    f"blocks of {block:,}": {
        name: complexity.family_score(complexity.distances(texts, symmetric, compressor=in_blocks(block)), families)[0]
        for name, symmetric in [("equation 5.4", False), ("NCD", True)]
    }
    for block in [30_000, 10_000, 3_000]
}
pd.DataFrame(blocked).rename_axis(columns="neighbours right, of 18")

# %% [markdown]
# With blocks of 30,000 bytes, any two texts fit together. With smaller ones the scores fall. They don't fall
# to chance, because one block still holds the end of the first text and the start of the second. That is what
# makes the error so hard to notice: the results are not absurd, only poor.

# %% [markdown] question="sanity_checks"
# Neither trap raised an error. Suggest two checks that you could run on *any* new distance measure, without
# an answer key, and say which trap each would have caught.

# %% [markdown] answer="sanity_checks"
# Measure the distance from an item to its own copy, or to a slightly changed copy, at the real size of the
# data. It must be far below all other distances; this catches the block. Then count how often each item is
# someone's nearest neighbour. One that attracts half of the others, or whose distances are all alike,
# deserves suspicion; this catches Greek. Another good check is to change something that should not matter,
# such as the alphabet, and see whether the result moves.

# %% [markdown]
# ## The map and the tree
#
# By default, `complexity.distances` avoids both traps. It transliterates, and it uses lzma, a compressor that
# can look back over both texts at once. (These settings did best on samples of other texts, from the news.)

# %%
distances = complexity.distances(texts)
right, possible = complexity.family_score(distances, families)
neighbours = complexity.nearest(distances)
print(f"{right} of {possible}")
print({language: other for language, other in neighbours.items() if families[language] != families[other]})
assert right >= 16

# %% [markdown]
# Three of the misses had no relative to find. The others are worth a thought, and we will come back to them.
#
# To see all the distances at once, treat each language's row of 21 distances as a point in 21 dimensions. (We
# use their ranks within the row, so that one very close pair can't take over the picture.) The **singular
# value decomposition** (SVD) finds the two directions along which those points differ most, and we draw only
# these. You will meet the SVD properly in notebook 04.

# %%
points = complexity.svd_map(distances)
draw.scatter(points["first component"], points["second component"])
plt.show()

# %% [markdown]
# This is our Figure 5.3. The Romance languages gather at the lower left and the Germanic ones above them, the
# Slavic ones on the right with the Baltic on the way, and Finnish and Estonian at the top. Don't trust the
# places of Greek, Irish and Hungarian: they are far from everyone, but a map has to put them somewhere.
#
# A tree has room for everything. Start with each language alone, and join the two nearest groups, again and
# again. The distance between two groups is the mean distance between their members (**average linkage**). The
# picture is a **dendrogram**.

# %%
draw.dendrogram(distances)
plt.show()

# %% [markdown]
# Read it from left to right: the earlier two lines meet, the closer the languages. The compressor joins Czech
# and Slovak first, and Spanish and Portuguese, and Danish and Swedish. The last joins, on the right, are so
# close together that their order means little.
#
# To score a tree against Table 2.2, take for each family the branch that fits it best, and divide the
# languages in *both* by the languages in *either*. A family that is exactly a branch gets 1.

# %%
complexity.tree_score(distances, families).round(2).to_frame().T

# %% [markdown] question="english_and_hungarian"
# English is Germanic, but sits with the Romance languages. Maltese is Semitic, but its neighbour is Italian.
# Hungarian is related to Finnish, but is not placed with it. Are these errors? What does the compressor
# measure, if not descent?

# %% [markdown] answer="english_and_hungarian"
# It measures shared strings of letters in this particular text. Descent produces them, but so do borrowing
# and spelling. English took its legal words (*dignity*, *liberty*, *education*) from French and Latin, and
# Maltese took many from Italian and Sicilian; a legal text is full of just those words. Hungarian and Finnish
# parted so long ago that their common words no longer look alike, and they spell the same sounds differently.
# So these are errors as a family tree, but true as a statement of what a reader of one language would
# recognise in the other.

# %% [markdown]
# ## Further afield
#
# Because of the transliteration, the script need not matter. Here are languages in three alphabets. Put in
# your own.

# %%
names = [
    "Russian",
    "Ukrainian",
    "Bulgarian",
    "Croatian",
    "Serbian (Cyrillic)",
    "Turkish",
    "Azerbaijani, North (Cyrillic)",
    "Greek",
]
complexity.nearest(complexity.distances(datasets.udhr(names))).drop("Greek").to_frame()

# %% [markdown]
# Serbian in Cyrillic letters finds Croatian in Latin ones, and Azerbaijani finds Turkish.
#
# ## Ours beside the published result
#
# The thesis gives no score, only a reading of its map: a Romance group, Czech with Slovak, Danish with
# Swedish, and Greek as an outlier because of its alphabet. We found the same groups, and what the alphabet
# does. The thesis suggests that a shared alphabet might help, and it does:

# %%
variants = {
    "bzip2, as written": as_in_thesis,
    "bzip2, transliterated": transliterated,
    "lzma, transliterated": distances,
}
pd.DataFrame(
    {
        name: {
            "neighbours right, of 18": complexity.family_score(d, families)[0],
            "tree": complexity.tree_score(d, families).mean(),
        }
        for name, d in variants.items()
    }
).T.round(2).convert_dtypes()

# %%
assert [neighbours[language] for language in ["Czech", "Slovak", "Danish", "Swedish"]] == [
    "Slovak",
    "Czech",
    "Swedish",
    "Danish",
]

# %% [markdown]
# **What the method cannot do.** It cannot tell inheritance from borrowing, it cannot see regular sound
# changes (*father*, *pater*), and it cannot date a split. Transliteration is crude, too: it goes letter by
# letter, and knows nothing of how a language is pronounced.
#
# **To discuss.** The same distance has been used on music and on genomes. What must be true of a kind of data
# for that to work? Would a list of everyday words give a better family tree than a legal text?
#
# **To read.** The thesis, section 5.3. Cilibrasi and Vitányi (2005), *Clustering by compression*. Cebrián,
# Alfonseca and Ortega (2005), *Common pitfalls using the normalized compression distance*, which describes
# the second trap.
