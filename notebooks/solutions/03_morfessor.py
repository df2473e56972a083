# %% [markdown]
# # 03 · Morfessor
#
# **Can a program find the pieces of words in a language that it does not know?**
#
# The Finnish word *kahvinjuojallekin* means "also for the coffee drinker". A Finn sees six pieces in it:
#
# | kahvi | n | juo | ja | lle | kin |
# | --- | --- | --- | --- | --- | --- |
# | coffee | of | drink | -er | for | also |
#
# Nobody showed her where the joints are. She noticed, as a child, that the same pieces come back in other
# words. A piece as it is written is called a **morph**. In notebook 01 a compressor *profited* from morphs,
# but could not tell us what they were. Now we want the pieces themselves.
#
# After this notebook you will be able to say what makes one analysis better than another, split a word that
# you have never seen, train Morfessor on any language, and judge what it finds. It takes about 75 minutes,
# and follows sections 4.2.3, 4.6.1 and 5.4 of the thesis.

# %%
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import complexity, datasets, morphology, plots
from lablib.course import check, findings
from lablib.course.experiments.complexity import morfessor_finding, rho
from lablib.plots import languages as draw

plots.use_style()

# %% [markdown]
# ## Learning is compression
#
# Suppose that you must send a list of words down a wire, in two parts. First you send a **lexicon**, which
# spells out each morph once. Then you send the **text**, as a string of pointers into that lexicon. The
# principle of **minimum description length** (MDL) says that the best analysis is the one that makes the
# whole message shortest:
#
# $$\underbrace{5 \sum_{m \in \text{lexicon}} (\text{letters in } m + 1)}_{\text{the lexicon}} \;+\;
# \underbrace{\sum_{m \in \text{text}} -\log_2 p(m)}_{\text{the text, given the lexicon}}$$
#
# A letter costs 5 bits, enough for an alphabet of 32, and so does the mark that ends a morph. A pointer costs
# its surprise, as in notebook 00, where $p(m)$ is the morph's share of all the morphs in the text.
#
# Take *cat, cat+s, dog*. The lexicon is *cat, s, dog*: 4 + 2 + 4 symbols, or 50 bits. The text has four
# morphs: *cat* twice at 1 bit, and *s* and *dog* at 2 bits each, which makes 6 bits.

# %% [markdown] task="description_length"
# `words` is a list of words, each a list of morphs. Return the two parts of the description length. For
# `[["cat"], ["cat", "s"], ["dog"]]` they are `(50, 6)`.


# %% answer="description_length"
def description_length(words):
    """The pair (bits of the lexicon, bits of the text) for a list of lists of morphs."""
    counts = Counter(morph for word in words for morph in word)
    lexicon = sum(5 * (len(morph) + 1) for morph in counts)
    text = -sum(n * np.log2(n / counts.total()) for n in counts.values())
    return lexicon, text


# %%
check("description_length", description_length)

# %% [markdown]
# Here is a toy Finnish: *talo* (house), *auto* (car), *koulu* (school) and *kirja* (book), each bare and with
# *-ssa* (in), *-sta* (out of) and *-lla* (at).
#
# **Predict.** Which analysis has the smallest lexicon? Which has the cheapest text? Which wins?

# %%
joints = [
    [stem, end] if end else [stem] for stem in ["talo", "auto", "koulu", "kirja"] for end in ["", "ssa", "sta", "lla"]
]
toy = ["".join(word) for word in joints]
analyses = {
    "whole words": [[word] for word in toy],
    "stem + ending": joints,
    "cut after three letters": [[word[:3], word[3:]] for word in toy],
    "single letters": [list(word) for word in toy],
}

# %%
bits = pd.DataFrame(
    {name: morphology.description_length(a) for name, a in analyses.items()}, index=["lexicon", "text"]
).T
bits.assign(total=bits.lexicon + bits.text).round().astype(int)

# %% [markdown]
# The two parts pull in opposite directions. Whole words make the text cheap and the lexicon dear: that is
# learning by rote. Single letters do the reverse: that is learning nothing. The linguist's analysis wins, and
# nobody told the formula any Finnish.
#
# You can read the same rule as probability (equation 4.21). Bits are negative logarithms, so the shortest
# message belongs to the model with the highest $P(\text{model}) \cdot P(\text{data} \mid \text{model})$, the
# **maximum a posteriori** model. By **Bayes' theorem** (section 4.1.5), that product is proportional to
# $P(\text{model} \mid \text{data})$: it is the most probable model, given what we saw.
#
# **Predict.** Now let each of the 16 words occur many times. Does the winner change?

# %%
totals = {
    times: {
        name: sum(morphology.description_length(analyses[name] * times)) for name in ["whole words", "stem + ending"]
    }
    for times in [1, 10, 100]
}
pd.DataFrame(totals).rename_axis(columns="times each").round().astype(int)

# %% [markdown]
# It does. The lexicon is paid for once, and the text at every use, so **a frequent word earns an entry of its
# own**. Remember this when you see what Morfessor leaves unsplit.
#
# ## Splitting a new word
#
# Once we have morphs and their counts, we can split any word: choose the way of spelling it with known morphs
# that costs the fewest bits. There are very many ways for a long word, but we need not try them all. The
# cheapest split of the first $j$ letters is the cheapest split of the first $i$ letters, for some $i < j$,
# plus the one morph between. So work from left to right, and remember the best for each beginning. This is
# the **Viterbi algorithm**.

# %% [markdown] task="best_split"
# `counts` says how often each known morph has been seen, and a morph costs $-\log_2$ of its share of all the
# counts. Return the cheapest list of known morphs that spells `word`, or `[word]` if there is none. With
# `{"a": 1, "ab": 1, "bc": 7, "c": 1}`, *abc* is `["a", "bc"]`, which costs 3.8 bits, and not `["ab", "c"]`,
# which costs 6.6.


# %% answer="best_split"
def best_split(word, counts):
    """The most probable list of morphs that spells the string `word`. `counts` is a dict from morph to count."""
    total = sum(counts.values())
    best = {0: (0, [])}  # for each number of letters covered: (bits, morphs)
    for end in range(1, len(word) + 1):
        for start in range(end):
            morph = word[start:end]
            if start in best and morph in counts:
                bits = best[start][0] - np.log2(counts[morph] / total)
                if end not in best or bits < best[end][0]:
                    best[end] = (bits, [*best[start][1], morph])
    return best[len(word)][1] if len(word) in best else [word]


# %%
check("best_split", best_split)

# %% [markdown]
# ## Morfessor
#
# We can score an analysis, but we still have to *find* a good one. **Morfessor Baseline** (Creutz and Lagus
# 2002) does it greedily:
#
# 1. Start with every word whole.
# 2. Take the words in random order. Try each way of cutting a word in two, and no cut, and keep whichever makes the total shortest.
# 3. If it was cut, try to cut each half in the same way.
# 4. Go through the words again, until the total stops falling.
#
# Its code for the lexicon is more refined than our five bits a letter, but the idea is the same. It gets only
# the list of words:

# %%
print(*morphology.segment(toy, seed=0).show(toy), sep="  ")

# %% [markdown]
# Now the Declaration, in all 21 languages. Each gets a model of its own.

# %%
texts = datasets.udhr()
models = morphology.segment_all(texts, seed=0)
english = ["equality", "equally", "nationality", "freely", "rights", "freedoms", "education", "they", "therefore"]
print(*models["English"].show(english), sep="  ")

# %% [markdown]
# You can judge these yourself. *Equal+ity* and *free+ly* are right. *Rights* and *freedoms* are too frequent
# to be split, as the toy foretold. And *the+y* is wrong in a telling way: *the* is so cheap that Morfessor
# will use it anywhere. It knows nothing of meaning.

# %%
finnish = {
    "oikeuksiensa": "of their rights",
    "oikeuksiltaan": "by their rights",
    "oikeudenkäynnissä": "in a trial (justice's-going-in)",
    "oikeudenmukaisesti": "justly (justice's-according-ly)",
    "oikeuksien": "of rights",
    "oikeudet": "the rights",
}
pd.DataFrame({"Morfessor": models["Finnish"].show(finnish), "meaning": finnish.values()})

# %% [markdown]
# All six come from *oikeus* (right, justice). Morfessor finds the joints of compounds, and endings such as
# *-sa* (their) and *-sesti* (roughly, *-ly*). But the stem itself changes, from *oikeus* to *oikeude-* and
# *oikeuksi-*, and a method that only cuts cannot know that these are one **morpheme**.
#
# What it has learned applies to words that it has never seen. Neither of these is in the Declaration:

# %%
known = models["English"].morph_counts()
for word in ["lawfully", "personalities"]:
    assert word not in models["English"].counts
    print(word, "→", "+".join(morphology.best_split(word, known)))

# %% [markdown]
# The first is nearly right. For the second, so short a text has not supplied the pieces.
#
# ## Tokens or types?
#
# If frequent words resist splitting, we can hide the frequencies, and train on each type once.

# %%
by_types = morphology.segment(complexity.words(texts["English"]), seed=0, train_on="types")
pd.DataFrame({"trained on tokens": models["English"].show(english), "trained on types": by_types.show(english)})

# %% [markdown] question="tokens_or_types"
# Which of the two would you use to help a linguist describe a language, and which to choose the units for a
# program that predicts the next piece of running text? Use the two parts of the description length in your
# answer.

# %% [markdown] answer="tokens_or_types"
# Types for the linguist: *rights* has a plural ending however often it is used. With each word counted once,
# the lexicon dominates the cost, so sharing pieces pays. Tokens for the predictor: its task is the second
# part of the cost, the running text, and a frequent word is predicted best as one unit. Rare words still fall
# into pieces, so new words can be spelled. The subword vocabularies of today's language models behave in this
# second way.

# %% [markdown]
# ## Seven numbers for a language
#
# The thesis sums up each language in seven variables: its numbers of types and of tokens, the morphs in an
# average word, and four numbers that describe how long the morphs are. We stay with training on tokens, which
# gives values nearest to the thesis's.

# %% [markdown] task="morphs_per_word"
# `morphs` gives each word type's list of morphs, and `counts` says how often each type occurs. Return the
# mean number of morphs in a word *of the running text*. For `{"cat": ["cat"], "cats": ["cat", "s"]}` and
# `{"cat": 3, "cats": 1}` it is 5/4.


# %% answer="morphs_per_word"
def morphs_per_word(morphs, counts):
    """The mean number of morphs per token. Both arguments are dicts with the word types as keys."""
    return sum(len(morphs[word]) * counts[word] for word in counts) / sum(counts.values())


# %%
check("morphs_per_word", morphs_per_word)

# %% [markdown]
# The other four are **moments** (section 4.1.3). The mean $\mu$ and the variance $\sigma^2$ give a
# distribution's place and width. For its shape, first remove both, with $z = (x - \mu) / \sigma$:
#
# $$\text{skewness} = \operatorname{mean}(z^3) \qquad \text{kurtosis} = \operatorname{mean}(z^4) - 3$$
#
# Skewness is positive when the tail to the right is the longer one. Kurtosis is positive when extreme values
# are more common than in a Gaussian bell curve, for which the mean of $z^4$ is 3. Skewness will be back in
# notebook 07, where it finds categories of meaning.

# %% [markdown] task="moments"
# Return the mean, variance, skewness and kurtosis of an array. Divide by $n$ throughout, as NumPy does. For
# `np.array([1, 3])` they are `(2, 1, 0, -2)`.


# %% answer="moments"
def moments(lengths):
    """The tuple (mean, variance, skewness, kurtosis) of an array of numbers."""
    z = (lengths - lengths.mean()) / lengths.std()
    return lengths.mean(), lengths.var(), np.mean(z**3), np.mean(z**4) - 3


# %%
check("moments", moments)

# %%
variables = morphology.variables(models)
variables.sort_values("morphs per word", ascending=False).round(2)

# %% [markdown]
# Finnish has the most morphs in a word. The Slavic languages, Lithuanian, Hungarian and Estonian follow, and
# the Romance languages and English are near the bottom. Notebook 10 draws a map from this table.
#
# In the thesis, the skewness and kurtosis of Dutch stood out from all others. Here is Figure 5.6, with
# Finnish added.

# %%
draw.morph_lengths({language: models[language].lengths() for language in ["Dutch", "German", "English", "Finnish"]})
plt.show()

# %%
print("highest kurtosis:", ", ".join(variables["kurtosis"].nlargest(4).index))
short = pd.Series({language: np.isin(model.lengths(), [2, 3]).mean() for language, model in models.items()})
print("most morphs of two or three letters:", ", ".join(f"{k} {v:.0%}" for k, v in short.nlargest(4).items()))

# %% [markdown]
# All four lean the same way: a peak of short morphs, which are endings and little words such as Dutch *de*
# and *van* (the, of), and a long tail of words left whole. Dutch has many of two or three letters, as the
# thesis saw. But on our text its kurtosis is not exceptional. A fourth power lets a few very long words
# decide the value, so it says more about one document than about a language.
#
# ## Do the two methods agree?
#
# We now have two measures of morphology that share no machinery: the compression score of notebook 01, and
# morphs per word.
#
# **Predict.** Which languages will they disagree on? Think of what else, besides endings, makes a word cost
# more bytes than a five-digit number.

# %%
runs = complexity.profile_runs(texts, seed=0)
morph = runs.morph.groupby("language").mean()
draw.scatter(morph, variables["morphs per word"], "morph, by compression", "morphs per word, by Morfessor")
plt.show()

# %% [markdown]
# They agree on the ends of the scale, and much less in between. Greek, German and Latvian lie low for their
# compression score: their words are costly to spell, but Morfessor seldom cuts them. Slovene is the opposite.
#
# Morfessor's search is greedy and takes the words in random order, so another seed gives another answer. How
# much of this picture is luck?

# %%
some = {language: texts[language] for language in ["English", "Latvian", "Lithuanian"]}
again = {
    f"seed {seed}": morphology.variables(morphology.segment_all(some, seed))["morphs per word"] for seed in range(4)
}
pd.DataFrame(again).round(2)

# %% [markdown] question="two_measures"
# Latvian and Lithuanian are close relatives with similarly rich inflection, yet Morfessor puts them far
# apart. Use the table above to judge whether the seed is to blame. What else could explain it, and how would
# you find out?

# %% [markdown] answer="two_measures"
# The seed moves each value much less than the gap between the two, so it is not the main cause. But the
# search is greedy and starts from whole words: an ending is found only when cutting it off pays *at once*,
# which usually needs the bare stem to occur as a word. If a language's stems seldom stand alone in so short a
# text, the first cuts never happen, and those that would follow from them never do either. To find out, train
# on a much longer text, such as `datasets.ntrex()`, or on types, and see whether the gap closes; and read the
# segmentations.

# %% [markdown]
# ## Ours beside the published result

# %%
findings.table([morfessor_finding(variables, runs, "UDHR")]).T

# %%
table_5_2 = datasets.published("table_5_2").morphs_per_word
ours = variables["morphs per word"]
print(
    f"morphs per word: thesis {table_5_2.min():.2f} to {table_5_2.max():.2f}, ours {ours.min():.2f} to {ours.max():.2f}"
)
print(f"our order of the languages against the thesis's: rho = {rho(ours, table_5_2):.2f}")

# %% [markdown]
# The two measures agree about as well here as in the thesis's Table 5.2 (whose column "avg. morph length"
# holds morphs per word). Our words are cut more often than the thesis's, as you can now explain: in a short
# text, fewer words are frequent enough to earn an entry of their own.
#
# **What the method cannot do.** It only cuts, so *sing, sang, sung* are beyond it, and so are Maltese roots,
# whose vowels change between fixed consonants. It does not know a stem from an ending, nor that *the+y* is
# nonsense.
#
# **To discuss.** Do *you* store *rights* whole, or build it each time? What experiment could tell? If a
# shorter description is a better theory, is there any difference between understanding a language and
# compressing it?
#
# **To read.** The thesis, sections 4.6.1 and 5.4. Creutz and Lagus (2002), *Unsupervised discovery of
# morphemes*, and (2007), *Unsupervised models for morpheme segmentation and morphology learning*. Grünwald
# (2005), *A tutorial introduction to the minimum description length principle*.
