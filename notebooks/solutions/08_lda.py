# %% [markdown]
# # 08 · Topics
#
# **Can we find categories by telling a story of how the words were made, and then running it backwards?**
#
# ICA treats a word space as geometry. **Latent Dirichlet allocation** (LDA) treats it as the outcome of a
# game of dice, and asks which dice would best explain it. It was made for finding the topics of documents.
# Here it will find word senses and word classes, and teach us a lesson that holds well beyond it: a good
# model is of little use with a poor search.
#
# After this notebook you will be able to generate data from LDA, write the step of a Gibbs sampler and of the
# EM algorithm, judge a model by its perplexity, and compare two methods fairly. It takes about 90 minutes,
# builds on notebook 07, and follows sections 4.6.6 and 6.5.1 of the thesis.

# %%
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import categories, datasets, plots
from lablib.course import check
from lablib.course.experiments import categories as experiments
from lablib.plots import categories as draw

plots.use_style()

# %% [markdown]
# ## The story
#
# A **topic** is a loaded die whose faces are words. We call the faces **features**, since "word" will soon be
# needed for something else. Topic $j$ shows feature $w$ with probability $\phi_{jw}$. A **document** has a
# die of its own, $\theta$, whose faces are topics. To write the document, do this for every token:
#
# 1. Roll $\theta$ to get a topic.
# 2. Roll that topic's die to get a feature, and write it down.
#
# The topic is **latent**: it is used and then forgotten. So the chance of a feature is a sum over all the
# topics that could have given it (equation 4.33):
#
# $$p(w) = \sum_j \theta_j\, \phi_{jw}$$
#
# Here are three toy topics. Notice that *bark* and *green* each belong to two.

# %%
features = ["tail", "feed", "bark", "trunk", "leaf", "green", "bright", "paint"]
phi = np.array([[4, 3, 3, 0, 0, 0, 0, 0], [0, 0, 2, 3, 3, 2, 0, 0], [0, 0, 0, 0, 0, 3, 4, 3]]) / 10
pd.DataFrame(phi, ["animal", "tree", "colour"], features)

# %% [markdown] task="generate_document"
# Tell the story in code, and return how often each feature came up. `theta` has a probability for each topic,
# and `phi` a row for each topic. Make a generator with `rng = np.random.default_rng(seed)`; then
# `rng.choice(len(p), p=p)` rolls a die with the probabilities `p`. With `theta = [1, 0, 0]`, the `phi` above
# and 10 tokens, you might get `[5, 2, 3, 0, 0, 0, 0, 0]`.


# %% answer="generate_document"
def generate_document(theta, phi, n_tokens, seed):
    """An array with a count for each feature. The counts add up to `n_tokens`."""
    rng = np.random.default_rng(seed)
    topics = rng.choice(len(theta), size=n_tokens, p=theta)
    counts = np.zeros(phi.shape[1], dtype=int)
    for topic, times in Counter(topics).items():
        drawn = rng.choice(phi.shape[1], size=times, p=phi[topic])
        counts += np.bincount(drawn, minlength=phi.shape[1])
    return counts


# %%
check("generate_document", generate_document)

# %% [markdown]
# Where do the dice come from? From a die factory, the **Dirichlet distribution**, which gives LDA its middle
# name. It has one knob. For the documents' dice the knob is called $\alpha$, and for the topics' dice
# $\beta$. Such a belief, held before seeing any data, is a **prior**. (The same story without priors is LDA's
# forerunner, *probabilistic latent semantic indexing*.)
#
# A die with three faces is a point in a triangle. At a corner it always shows one topic, and in the middle it
# is fair.
#
# **Predict.** Think of $\alpha$ as imaginary tokens that every topic has in every document from the start.
# Does a *small* $\alpha$ give documents about one thing, or about everything?

# %%
draw.dirichlet([0.1, 1, 10])
plt.show()

# %% [markdown]
# A small $\alpha$ pushes the documents to the corners and edges: each is about few things. At 1 all mixtures
# are equally likely, and above it they crowd to the middle. Let us make 30 short documents with a small one.

# %%
rng = np.random.default_rng(0)
theta = rng.dirichlet([0.2] * 3, size=30)
toy = categories.generate(theta, phi, n_tokens=20)
pd.DataFrame(toy, columns=features).head(4)

# %% [markdown]
# ## The story, backwards
#
# Now throw away $\theta$ and $\phi$, and keep only that table. If we knew each token's topic, we could get the
# dice back by counting. If we knew the dice, we could guess each token's topic. **Gibbs sampling** breaks the
# circle by brute optimism. Give every token a random topic. Then take one token at a time, pretend that all the
# others are right, and draw its topic again. For a token of feature $w$ in document $d$, equation 4.32 gives
# topic $j$ the chance
#
# $$P(j) \;\propto\; \underbrace{\frac{n_{jw} + \beta}{n_{j} + W\beta}}_{\text{does the topic like this feature?}} \;\times\;
# \underbrace{(n_{dj} + \alpha)}_{\text{does the document like this topic?}}$$
#
# Here $n_{jw}$ counts the tokens of feature $w$ in topic $j$, $n_j$ all the tokens in topic $j$, and $n_{dj}$
# those of them that are in document $d$. There are $W$ features. **No count includes the token itself.** (The
# thesis also divides the second factor by the document's length. That is the same for every topic, so it
# cancels.)

# %% [markdown] task="topic_chances"
# Write the Gibbs step. `by_document[d, j]` is $n_{dj}$ and `by_topic[j, w]` is $n_{jw}$, but both arrays
# *still include* our token, whose topic is now `topic`. Work on copies, take the token out, and return the
# probabilities of all the topics.
#
# For example, take `by_document = [[2, 1], [5, 5]]`, `by_topic = [[4, 3], [0, 6]]`, document, feature and topic
# all 0, and both priors 1. The weights are $\frac{3+1}{6+2} \cdot (1+1) = 1$ and
# $\frac{0+1}{6+2} \cdot (1+1) = 0.25$, so the result is `[0.8, 0.2]`.


# %% answer="topic_chances"
def topic_chances(by_document, by_topic, document, feature, topic, alpha, beta):
    """An array with the probability of each topic for this token. It sums to 1."""
    by_document, by_topic = by_document.copy(), by_topic.copy()
    by_document[document, topic] -= 1
    by_topic[topic, feature] -= 1
    likes_feature = (by_topic[:, feature] + beta) / (by_topic.sum(axis=1) + by_topic.shape[1] * beta)
    weights = likes_feature * (by_document[document] + alpha)
    return weights / weights.sum()


# %%
check("topic_chances", topic_chances)

# %% [markdown]
# The rest of the sampler is bookkeeping. One pass over all the tokens is a **sweep**.

# %%
tokens = [(d, w) for (d, w), count in np.ndenumerate(toy) for _ in range(count)]
topic_of = rng.integers(3, size=len(tokens))
by_document, by_topic = np.zeros((30, 3)), np.zeros((3, 8))


def tally(i, change):
    (d, w), j = tokens[i], topic_of[i]
    by_document[d, j] += change
    by_topic[j, w] += change


for i in range(len(tokens)):
    tally(i, +1)

# %%
stages = {"random start": by_topic.copy()}
for sweep in range(1, 31):
    for i, (d, w) in enumerate(tokens):
        tally(i, -1)
        chances = categories.topic_chances(by_topic[:, w], by_document[d], by_topic.sum(axis=1), 8, alpha=0.2, beta=0.1)
        topic_of[i] = rng.choice(3, p=chances)
        tally(i, +1)
    if sweep in (2, 30):
        stages[f"{sweep} sweeps"] = by_topic.copy()

draw.topic_tables({**stages, "the true topics": phi}, features)
plt.show()

# %%
learned = by_topic / by_topic.sum(axis=1, keepdims=True)
assert all(np.abs(learned - true).max(axis=1).min() < 0.15 for true in phi)

# %% [markdown]
# Out of noise come the three topics, in an order of their own. Each factor rewards what is already common, so
# small accidents grow until each topic has few features and each document few topics. *Bark* is shared out
# between dogs and trees by the company that it keeps.
#
# ## Finding the senses of a word
#
# That suggests a use (Brody and Lapata 2009). Make a tiny document of the words around each occurrence of an
# ambiguous word. The topics are then its **senses**. Finding them with no dictionary is called **word sense
# induction**. Our sample of Wikipedia has an article on the god Apollo, and two on flights to the Moon.

# %%
articles = datasets.wikipedia_sample()
common = {word for word, _ in Counter(word for article in articles for word in article).most_common(100)}
contexts, titles = [], []
for article in (article for article in articles if article[0] == "apollo"):
    for i in (i for i, word in enumerate(article) if word == "apollo"):
        contexts.append(Counter(word for word in article[max(i - 15, 0) : i + 16] if word not in {"apollo", *common}))
        titles.append("a flight" if article[1].isdigit() else "the god")
print(Counter(titles))

# %% tags=["nbval-ignore-output"]
senses = categories.fit_lda(pd.DataFrame(contexts).fillna(0), 2)
sense = senses.word_topics.idxmax(axis=1).to_numpy()
for topic, words in categories.top_words(senses.topic_features.T).items():
    print(f"sense {topic}:", *words)
agreement = pd.crosstab(np.array(titles), sense, rownames=["article"], colnames=["sense"])
agreement

# %%
assert agreement.max().sum() / len(titles) > 0.9

# %% [markdown]
# LDA was not told which article an occurrence came from, and agrees with it more than nine times in ten. This
# was an easy case, with two senses that are worlds apart, and overlapping windows to help. We also told it
# that there were two.
#
# ## Words as documents
#
# To find *categories*, turn the idea once more (Chrupała 2011; Table 4.5 of the thesis). Pour all the
# contexts of one word into one document. A word space is then just the table that LDA wants.
#
# | LDA's name | Here | For example |
# | --- | --- | --- |
# | document | a word type | *oak* |
# | token | one of its contexts | *trunk* |
# | topic | a word class | trees |
# | $\theta$ | how much a word belongs to each class | *oak* is mostly tree, a little furniture |
#
# One thing is in the way. Raw counts are dominated by *the* and *of*, and PPMI, which cures that, is not made
# of whole tokens. The thesis simply rounds it up.

# %% [markdown] task="as_document"
# Write `as_document`. Each feature gives as many tokens as its weight, rounded up. Keep the order of the
# features. The weights `[1.2, 0, 2]` with the features `["trunk", "the", "leaf"]` give
# `["trunk", "trunk", "leaf", "leaf"]`.


# %% answer="as_document"
def as_document(weights, features):
    """A list of tokens. `weights` is an array, one word's row of PPMI, and `features` a list of strings."""
    return [feature for feature, weight in zip(features, weights, strict=True) for _ in range(int(np.ceil(weight)))]


# %%
check("as_document", as_document)

# %%
labels = datasets.category_set()
counts = datasets.english_window("2+2").subset(sorted(labels["word"]))
ppmi = counts.weight("ppmi")
for name, table in {"raw counts": counts, "rounded-up PPMI": categories.round_up(ppmi)}.items():
    heaviest = ", ".join(f"{feature} {n:.0f}" for feature, n in table.contexts("oak", 5).items())
    print(f"{name}: {table.matrix.sum():,} tokens in all. Oak: {heaviest}")

# %% [markdown]
# ## A faster way back
#
# A Gibbs sampler visits each of those tokens hundreds of times, one by one. The **EM algorithm**
# (expectation-maximisation) does without the dice. It *splits* each token among the topics, in proportion to
# how well each explains it:
#
# $$\text{share}_{dwj} = \frac{\theta_{dj}\,\phi_{jw}}{\sum_k \theta_{dk}\,\phi_{kw}}$$
#
# Then it counts the shares to get new dice, and repeats. All the tokens of one cell get the same shares, and
# all the cells can be done at once. Each step raises the **likelihood**, the probability that the model gives
# to the data, until it reaches a peak.

# %% [markdown] task="em_step"
# Write one step, with no priors. `counts` is documents by features, `theta` documents by topics and `phi`
# topics by features. Multiply each cell's shares by its count. Sum those over the features to get the new
# `theta`, and over the documents to get the new `phi`. Scale every row of both to sum to 1. Loops will do,
# but can you see how to use `counts / (theta @ phi)` and two more matrix products?


# %% answer="em_step"
def em_step(counts, theta, phi):
    """The new pair (theta, phi), both computed from the old pair. All three arguments are arrays."""
    ratio = counts / (theta @ phi)
    by_document = theta * (ratio @ phi.T)
    by_topic = phi * (theta.T @ ratio)
    return by_document / by_document.sum(axis=1, keepdims=True), by_topic / by_topic.sum(axis=1, keepdims=True)


# %%
check("em_step", em_step)

# %% [markdown]
# To compare fits without any labels, we **hold out** a tenth of the tokens, and see how surprised each model is
# by them. The **perplexity** is the exponential of the mean surprise, so lower is better. A model with a
# perplexity of 100 is as unsure as if it were choosing among 100 equally likely features.
#
# $$\text{perplexity} = \exp\Big(-\frac{1}{N}\sum_{d,w} \text{count}_{dw}\,\ln p(w \mid d)\Big) \qquad N = \sum_{d,w}\text{count}_{dw}$$

# %% [markdown] task="perplexity"
# Write `perplexity`, with $p(w \mid d)$ from equation 4.33. The arrays have the same shapes as in `em_step`,
# and no probability is zero. If every topic is a fair die with four faces, the result is 4, whatever the
# counts.


# %% answer="perplexity"
def perplexity(counts, theta, phi):
    """The perplexity of the model on the tokens in `counts`."""
    surprise = -np.sum(counts * np.log(theta @ phi)) / counts.sum()
    return np.exp(surprise)


# %%
check("perplexity", perplexity)

# %% [markdown]
# ## The search decides
#
# Now for real words. We start EM from random dice, and score $\theta$ just as we scored ICA: by the ten words
# that are highest on each topic. Then we start it once more, this time from ICA's components.
#
# **Predict.** Suppose that the random start finds fewer categories. Is that because human categories are not
# what LDA's model prefers, or because EM did not get to what it prefers? How would the perplexity tell the
# two apart?

# %%
train, test = categories.hold_out(ppmi)


def judge(model, held_out):
    found = categories.found(model.word_topics, labels)[["strict", "lax"]]
    return {**found, "perplexity": round(model.perplexity(held_out)), "converged": model.converged}


fits = {
    "EM from a random start": categories.fit_lda(train, 50, method="em"),
    "EM from ICA": categories.fit_lda(train, 50, start=categories.ica(train, 50)),
    "moving whole words, then EM": categories.fit_lda(train, 50),
}

# %% tags=["nbval-ignore-output"]
searches = pd.DataFrame([judge(model, test) for model in fits.values()], list(fits))
searches

# %%
at_random, *others = searches.itertuples()
assert all(other.strict > at_random.strict + 6 and other.perplexity < at_random.perplexity for other in others)

# %% [markdown]
# Started from ICA, the same algorithm finds far more categories *and* predicts unseen tokens better. So the
# model does prefer the human categories. EM from a random start was stuck on a **local optimum**, a low hill
# from which every small step leads down.
#
# It is easy to see why. Suppose that *oak* has landed in a topic with the fish. Its own many tokens have taught
# that topic to like *trunk* and *leaf*. No single token gains by leaving while the others stay. They would all
# have to jump together.
#
# The third row lets them, and it is what `categories.lda` does by default. It needs no help from ICA. It
# deals the words to the topics at random, and then moves *whole words*, each to a topic whose **other** words
# predict its contexts well. The moves are rather random at first and ever greedier, which is called
# **annealing**, and crowded topics are made less attractive. EM then finishes the job. (A quarter of each
# final mixture is kept from the moves, because a small topic soon learns its own words by heart.)
# `categories.lda??` shows these steps, and a fitted model's `method` and `start` say which of them ran.

# %% tags=["nbval-ignore-output"]
model = categories.fit_lda(ppmi, 50)
shown = [model.word_topics.loc[word].idxmax() for word in ["murder", "violin", "river", "oak"]]
pd.DataFrame(
    {
        "words, by θ": categories.top_words(model.word_topics[shown], 6).agg(" ".join),
        "contexts, by φ": categories.top_words(model.topic_features.T[shown], 6).agg(" ".join),
    }
).rename_axis("topic")

# %%
assert categories.found(model.word_topics, labels)["lax"] >= 36

# %% [markdown]
# A topic comes with its own explanation: the words in it, and the contexts that hold them together.
#
# ## The thesis's three recipes
#
# The thesis uses Gibbs sampling, with $\alpha = 50/T$ for $T$ topics and $\beta = 0.01$. It tries rounded-up
# PPMI with 500 sweeps ("LDA 1"), the same with 2,000 ("LDA 2"), and raw counts with 500 ("LDA 3"). A single
# such run can take minutes, so we try the samplers live on twelve categories only. We add gensim, the library
# that most people would reach for. Its *variational* method is a relative of EM.

# %% tags=["nbval-ignore-output"]
small_train, small_test = categories.hold_out(ppmi.subset(sorted(labels["word"][:120])))
options = {
    "Gibbs, 20 sweeps": {"method": "gibbs", "iterations": 20},
    "Gibbs, 500 sweeps": {"method": "gibbs"},
    "gensim": {"method": "gensim"},
    "our default": {},
}
small = pd.DataFrame(
    [judge(categories.fit_lda(small_train, 12, **each), small_test) for each in options.values()], options
)
small

# %%
assert not small.loc["Gibbs, 20 sweeps", "converged"]
assert small.loc["Gibbs, 500 sweeps", "perplexity"] < small.loc["Gibbs, 20 sweeps", "perplexity"]
assert small.loc["our default", "lax"] >= 10

# %% [markdown]
# Twenty sweeps are too few, and the fit says so. Here are the full-sized runs, stored, on the real Battig set
# with 50 topics. Only the row "LDA, from ICA" has had help: all the others start at random.

# %%
names = ["Gibbs", "Gibbs, long", "gensim", "EM alone", "from ICA", "raw counts"]
battig = experiments.scores(
    "battig", [*(f"LDA, {name}" for name in names), "LDA", "LDA, recommended space", "LDA, neighbourhoods"], 50
)
table_6_8 = datasets.published("table_6_8")
draw.ladder(battig, table_6_8.loc["LDA 1"].set_index("rule")["50"], unit="components")
plt.show()

# %%
experiments.summary(battig)

# %% [markdown]
# **The thesis's own recipe does not reach its published figures here.** Gibbs sampling gives about 10 and 25,
# against 14.8 and 36.2. Four times as many sweeps don't close the gap, and gensim does worse. Our text is not
# the thesis's, and we cannot tell how much of the gap is due to that. But the search can make up most of it:
# the default ("LDA") passes the thesis by the strict rule, and falls short by less than two by the lax one.
# Raw counts did as well as PPMI in the thesis, and do much worse here. The last two rows take the better
# tables of notebook 07, and gain as much from them as ICA did.

# %% [markdown] question="rounded_ppmi"
# Rounded-up PPMI finds more categories than raw counts do here. Explain why, from what a likelihood rewards.
# Then give one reason for a statistician to frown at it. May we compare the two by perplexity?

# %% [markdown] answer="rounded_ppmi"
# The likelihood counts every token once. With raw counts most tokens belong to a few frequent words and to
# contexts such as *the*, so the topics are spent on those, and a rare word hardly matters. PPMI gives the
# words a more equal say, and puts the weight on contexts that tell them apart. But the "tokens" are then
# invented: nobody rolled dice to make them, so the story is false and the model's probabilities are not
# probabilities of anything in the text. Perplexities can be compared only on the same held-out tokens, so not
# between the two weightings.

# %% [markdown]
# ## ICA against LDA
#
# So far we have asked for about as many piles as there are categories. In real use nobody knows that number.
# Table 6.8 tries ten **model sizes**, with ten seeds each. Below are ours, with both methods on the same PPMI
# table and LDA started at random.
#
# **Predict.** With 200 components or topics for 53 categories, will more categories be found, or fewer?

# %%
sweep = experiments.scores("battig", ["ICA", "LDA"])
draw.by_size(sweep, table_6_8.loc[["ICA", "LDA 1"]])
plt.show()

# %%
means = experiments.summary(sweep, ["method", "size"])
means[["strict", "lax", "lax components"]].unstack("size").stack(0)

# %% [markdown]
# Three of the thesis's observations come out. At small sizes ICA is ahead. Near the true number of categories
# the two are about level. Beyond it, ICA falls off, since it splits each category into pieces of a few words.
# And LDA's lax *components* (lower right) go on rising, in ours much faster than in the thesis. Compare that
# panel with the one above it before you are impressed.
#
# Stored results deserve a spot check. We rerun one cell of the same sweep on our own word list, and compare it
# with what is stored for that list.

# %% tags=["nbval-ignore-output"]
live = {"ICA": categories.ica(ppmi, 30, seed=0), "LDA": categories.lda(ppmi, 30, seed=0)}
stored = experiments.scores("categories", ["ICA", "LDA"], size=30).groupby("method")["lax"].agg(["min", "max"])
spot_check = stored.assign(live=[categories.found(result, labels)["lax"] for result in live.values()])
spot_check

# %%
assert spot_check["live"].between(spot_check["min"] - 2, spot_check["max"] + 2).all()

# %% [markdown]
# The thesis reports a like picture for BLESS. Here are its 17 classes on the real set, from two to ten seeds at
# each size.

# %%
draw.by_size(experiments.scores("bless", ["ICA", "LDA"], labels="classes"))
plt.show()

# %% [markdown]
# By the lax rule the two methods stay close, and by the strict one ICA finds more classes. The classes are
# large and few, so extra components go on matching the same ones: the lower panels climb while the upper ones
# level off. Our own BLESS-like set tells the same story, in distinct classes by the lax rule:

# %%
like_bless = experiments.scores("relations", ["ICA", "LDA"], labels="classes")
experiments.summary(like_bless, ["method", "size"])["lax"].unstack("size").dropna(axis=1)

# %% [markdown] question="counting_components"
# In the thesis's Table 6.8, LDA's lax score keeps rising with the model size, and reaches 54.1. What must
# that table be counting? Does the rise show that large LDA models know more categories? Design a worthless
# model that would score 200.

# %% [markdown] answer="counting_components"
# There are only 53 categories, so it counts matching topics, and one category may be counted many times. The
# rise may only mean that more topics describe the same categories, which is why the distinct count must be
# shown too. A model with 200 copies of a single good topic, say the colours, would score 200 and know one
# category. A measure should not reward saying the same thing twice.

# %% [markdown]
# ## What we found
#
# - LDA is a story with two dice, and fitting it means running the story backwards, by sampling or by EM.
# - What a "document" is decides what a "topic" is: occurrences give senses, and word types give classes.
# - The search mattered as much as the model. Moving whole words nearly doubled the same model's strict score.
# - Given the same table and a good search, ICA and LDA find about equally many categories, as the thesis concludes.
#
# LDA ignores word order, must be told the number of topics, and gives another answer for every seed. Our
# default also expects topics of roughly equal size, which suits a test with ten words in each category, and
# may suit your data less.
#
# **To discuss.** Two methods with so little in common find much the same categories. Does that tell us about
# the methods, about English, or about the test? Is a concept more like a direction in a space, or like a die?
#
# **To read.** The thesis, sections 4.6.6 and 6.5.1. Griffiths et al. (2007), *Topics in semantic
# representation*, argues for topics as a model of human memory. Blei, Ng and Jordan (2003), *Latent Dirichlet
# allocation*, is the original.
