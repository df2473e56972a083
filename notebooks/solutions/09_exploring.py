# %% [markdown]
# # 09 · Where the labels fail
#
# **When the machine's categories and ours disagree, who is wrong?**
#
# For two notebooks the human labels have been the judge, and every difference has cost the machine a point. Now
# we turn the tables. Some human categories are never found, whatever we try: what is the matter with them? And
# some groups of words turn up in run after run, though no label describes them: what have the labels missed?
#
# After this notebook you will be able to tell easy categories from hard ones, select features by entropy, mine
# the word sets that survive a change of seed, and judge a test set as critically as a method. It takes about 80
# minutes, builds on notebooks 07 and 08, and follows sections 6.6.1 and 6.6.5 of the thesis.

# %%
from collections import Counter
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import categories, datasets, plots
from lablib.course import check
from lablib.course.experiments import categories as experiments
from lablib.plots import categories as draw

plots.use_style()

# %% [markdown]
# ## Four theories of a concept
#
# Before we ask why a category can't be found, what do we think that a category *is*? Psychologists have given
# four answers (section 2.4), and you have already programmed something like two of them.
#
# | Theory | To know what a bird is, is to have | In a word space | Its trouble |
# | --- | --- | --- | --- |
# | **Classical** | A definition: conditions that all birds meet, and nothing else does | A few yes-or-no features, which we will look for below | A penguin meets them as well as a sparrow, yet seems less of a bird |
# | **Prototype** | A summary of what birds tend to be like | The centroid test of notebook 05 | Some concepts have no typical member |
# | **Exemplar** | Memories of particular birds, to compare a new one with | The nearest-neighbour test of notebook 05 | Something must say which likenesses count |
# | **Knowledge** | An understanding of why wings, light bones and nests go together | Nothing that we have | That knowledge had to be learned somehow, too |
#
# The first three all build a category from what its members have in common. If a category is held together by
# the fourth kind of glue alone, counting contexts should miss it. Keep an eye out for one.
#
# ## Easy and hard categories
#
# A score such as "37 of 53" hides the question of *which* 37. If every run found a different 37, the misses
# would be bad luck. If it is always the same ones, the misses tell us something about those categories. So we
# count, for each category, the runs that found it.

# %% [markdown] task="times_found"
# Write `times_found`. A run is a list with a pair (category, hits) for each component: the majority category of
# its top ten, and how many of the ten belong to it. A run has found a category if some component has at least
# `threshold` hits. Categories that no run found may be left out. For
# `[[("tree", 9), ("tree", 7)], [("tree", 6), ("toy", 3)]]` and a threshold of 6, it gives `{"tree": 2}`.


# %% answer="times_found"
def times_found(runs, threshold):
    """A dict: in how many of the runs each category was found."""
    times = Counter()
    for run in runs:
        times.update({category for category, hits in run if hits >= threshold})
    return dict(times)


# %%
check("times_found", times_found)

# %% [markdown]
# We have ten runs at each of ten sizes from the sweep of notebook 08, on the real Battig set.
#
# **Predict.** Put these in order from easy to hard: *country*, *toy*, *bird*, *color*, *furniture*. Which would
# be hardest for a child?

# %%
strict = {method: experiments.how_often("battig", method, "strict") for method in ["ICA", "LDA"]}
draw.how_often(strict)
plt.show()

# %% [markdown]
# This is Figure 6.5, for the strict rule. Black means found in all ten runs, and white in none. Look for
# three things. The two methods largely agree about what is easy. ICA's picture is mostly black or white,
# since the PCA before it is the same in every run, while LDA's has more grey. And many rows fade towards the
# right, where a category is split among several components and so is lost again.
#
# The lax rule gives Figure 6.6.

# %%
lax = {method: experiments.how_often("battig", method, "lax") for method in ["ICA", "LDA"]}
draw.how_often(lax)
plt.show()

# %%
totals = pd.DataFrame({method: table.sum(axis=1) for method, table in strict.items()})
print(f"Spearman's rho between the methods, over the categories: {totals.corr('spearman').iloc[0, 1]:.2f}")
for method, table in strict.items():
    print(f"{method}: {table.isin(range(1, 10)).sum(axis=None)} grey cells, {(table == 10).sum(axis=None)} black")

# %% [markdown]
# The thesis names five categories that it found early, and five that ICA never found. Here they are in our
# sweep, with the runs out of 100 that found them by the lax rule. The last column is for the best recipe of
# notebook 07.

# %%
lax["ICA, neighbourhoods"] = experiments.how_often("battig", "ICA, neighbourhoods", "lax")
runs_of_100 = pd.DataFrame({method: table.sum(axis=1) for method, table in lax.items()})
pd.concat(
    {"easy": runs_of_100.loc[experiments.EASY], "hard": runs_of_100.loc[experiments.HARD]}, names=["in the thesis"]
)

# %% [markdown]
# Another Wikipedia, other code, and by the lax rule the same five are still easy and the same five hard. That
# is a finding about the *categories*. The last column adds a caution: a better table rescues furniture and
# cloth in most runs, and the tools in half. "Hard" partly meant "hard for this recipe". Of the five, only the
# toys resist everything.

# %% [markdown] question="hard_toys"
# Our list of toys is *doll, ball, puzzle, kite, marbles, rattle, teddy, lego, balloon, puppet*. Any child
# knows what they have in common. Give two reasons why their contexts in Wikipedia might not show it. What
# kind of data could?

# %% [markdown] answer="hard_toys"
# First, many have other and more frequent senses: a ball is part of a sport or a dance, Teddy is a name, and
# a puppet can be a government. One vector mixes the senses, and the toy is the smallest part. Second, the
# category is defined by a *purpose*. Its members need not be alike, or be talked about in the same phrases,
# as colours are, and an encyclopaedia seldom describes a child at play. Speech to children, toy catalogues or
# video of what people do with the things could show it. So could a vector for each sense.

# %% [markdown]
# ## Twenty questions
#
# Perhaps a hard category is there in the table, and our unsupervised methods only overlook it. To find out,
# we may use the labels. Let us play twenty questions. I think of one of the 530 words, and you must find out
# whether it is a colour. You may ask only questions such as "does it often stand near *eyes*?" We will count
# the answer as yes when the PPMI is above 1.
#
# At first your doubt is the entropy of notebook 00, for the two outcomes *member* and *not*. The answers then
# split the words into groups. What is left is the entropy within each group, averaged with the groups' sizes as
# the weights. It is the **conditional entropy** again:
#
# $$H(\text{member} \mid \text{group}) = \sum_g \frac{n_g}{n} \big(-p_g \log_2 p_g - (1 - p_g)\log_2 (1 - p_g)\big)$$
#
# where $p_g$ is the share of members among the $n_g$ words of group $g$. A group that is all members, or has
# none, leaves no doubt.

# %% [markdown] task="remaining_entropy"
# Write `remaining_entropy`. Take `is_member = [True, False, False, False]` and `groups = [0, 0, 1, 1]`. Group 0
# is half members (1 bit), and group 1 has none (0 bits), so the result is 0.5.


# %% answer="remaining_entropy"
def remaining_entropy(is_member, groups):
    """The conditional entropy in bits. Both arguments are arrays with an entry for each word: booleans, and integers."""
    total = 0.0
    for group in np.unique(groups):
        p = is_member[groups == group].mean()
        if 0 < p < 1:
            total -= np.mean(groups == group) * (p * np.log2(p) + (1 - p) * np.log2(1 - p))
    return total


# %%
check("remaining_entropy", remaining_entropy)

# %% [markdown]
# Which questions should we ask? There are over twenty billion ways to choose three of 5,000 features.
# **Forward selection** is greedy: take the best single feature, then the one that helps most *together with
# it*, and so on.

# %% [markdown] task="forward_selection"
# Write `forward_selection`. Two words are in the same group if they give the same answers in all the chosen
# columns. At each step, add the column that leaves the least entropy. There are no ties. You may call your
# `remaining_entropy`. A handy way to number the groups is to read a word's answers as a binary number:
# `answers[:, columns] @ 2 ** np.arange(len(columns))`.


# %% answer="forward_selection"
def forward_selection(answers, is_member, n):
    """A list of `n` column numbers, in the order chosen. `answers` is a boolean array of words by features."""

    def left(columns):
        groups = answers[:, columns] @ 2 ** np.arange(len(columns))
        shares = [(np.mean(groups == group), is_member[groups == group].mean()) for group in np.unique(groups)]
        return -sum(size * (p * np.log2(p) + (1 - p) * np.log2(1 - p)) for size, p in shares if 0 < p < 1)

    chosen = []
    for _ in range(n):
        candidates = [column for column in range(answers.shape[1]) if column not in chosen]
        chosen.append(min(candidates, key=lambda column: left([*chosen, column])))
    return chosen


# %%
check("forward_selection", forward_selection)

# %% [markdown]
# Here it is on our own word list. After each feature stands the share of the first entropy that is still left.

# %%
labels = datasets.category_set()
counts = datasets.english_window("2+2")
ppmi = counts.subset(sorted(labels["word"])).weight("ppmi")
for category in ["color", "unit of time", "fruit", "carpenter's tool", "toy"]:
    steps = categories.select_features(ppmi, labels["word"][labels["category"] == category], 5, above=1)
    print(f"{category:17}", *(f"{feature} {left:.0%}".ljust(16) for feature, left in steps.to_numpy()))

# %% [markdown]
# Three questions settle the colours. The toys take more, and the questions look arbitrary. Still, five of them
# remove nearly all the doubt. Is that impressive?
#
# **Predict.** Draw ten words from a hat and call them a category. How much entropy will five well-chosen
# questions leave?

# %%
curves = experiments.stored("separation")
draw.separation(curves)
plt.show()

# %%
after_two = curves.set_index(["kind", "category"])["2"]
print(curves.groupby("kind")[["1", "2", "5"]].mean().round(2), end="\n\n")
print("Hardest real categories after two features:", ", ".join(after_two["real"].nlargest(5).index))
assert after_two["real"].mean() < after_two["random"].min()

# %% [markdown]
# These curves are for the real Battig set. Even nonsense can be learned: among 5,000 features, some will fit
# any ten words by luck. That is **overfitting**, and it is why only the *gap* between the two colours counts.
# On average the gap is wide, as the thesis found. But the worst real categories come close to the random
# ones. No few contexts mark them out, so the trouble lies in the table and not only in the methods.
#
# ## Word sets that keep coming back
#
# Now for the opposite case: structure that the labels lack. Without labels, how can we tell a discovery from an
# accident? One test is **stability**. An accident of the random start should vanish when the seed changes. We
# take the 1,832 words of our BLESS-like set, run ICA ten times with 60 components, and follow one component
# through the first runs.

# %% tags=["nbval-ignore-output"]
labellings = categories.relation_labels(datasets.relation_set())
linked = counts.subset(sorted(set(labellings["classes"]["word"]) & set(counts.words))).weight("ppmi")
runs = list(categories.ica_sweep(linked, sizes=[60], seeds=range(10)))
tops = [categories.top_words(run) for run in runs]
for seed in range(4):
    print(f"seed {seed}:", *tops[seed][runs[seed].loc["blue"].idxmax()])

# %%
assert len(linked) == 1832 and all(run.attrs["converged"] for run in runs)

# %% [markdown]
# The order can shift, and a word at the edge can come or go. So we ignore the order, and accept subsets: any 7,
# 8, 9 or 10 words that stand together in some top ten. Such a set is **frequent** by the strict rule if it does
# so in 9 of the 10 runs, and by the lax rule in 6. (The names are those of notebook 07, but here they count
# *runs*. No label is involved.)

# %% [markdown] task="recurring_subsets"
# Write `recurring_subsets`. A run is a list of word lists. Find every subset of `size` words that lies within
# one list in at least `min_runs` runs. Give each as a tuple in alphabetical order;
# `combinations(words, size)` makes tuples in the order of `words`. For the runs `[["oak", "elm", "ash"]]` and
# `[["fir", "elm", "oak"]]`, with a size of 2 and 2 runs, the result is `{("elm", "oak")}`.


# %% answer="recurring_subsets"
def recurring_subsets(runs, size, min_runs):
    """A set of sorted tuples of words."""
    seen = Counter()
    for run in runs:
        seen.update({subset for words in run for subset in combinations(sorted(words), size)})
    return {subset for subset, times in seen.items() if times >= min_runs}


# %%
check("recurring_subsets", recurring_subsets)

# %% [markdown]
# One stable set of ten has 120 stable subsets of seven, and we don't want to count those. `recurring_sets`
# therefore takes the largest sets first, and lets each component of a run support one set only. We set our live
# result beside the stored one, which we will read in a moment.

# %% tags=["nbval-ignore-output"]
live = categories.recurring_sets(tops, min_runs=9)
sets = experiments.stored("word sets")
ours = sets.query("test == 'relations' and method == 'ICA' and size == 60 and rule == 'strict'")
print(len(live), "strict sets now;", len(ours), "stored")

# %%
assert abs(len(live) - len(ours)) <= 6

# %% [markdown]
# Table 6.10 counts such sets on the real BLESS vocabulary, by their length.
#
# **Predict.** Remember the grey cells above. Which method has more stable sets?

# %%
bless = sets.query("test == 'bless' and method != 'ICA, plain'")
table = pd.crosstab([bless["size"], bless["rule"], bless["method"]], bless["length"]).iloc[:, ::-1]
published = datasets.published("table_6_10").rename({"LDA 1": "LDA"}).reset_index()
published = published.set_index(["size", "rule", "method"]).sort_index()
table.assign(total=table.sum(axis=1), thesis=published["total"])

# %% [markdown]
# ICA has at least twice as many as LDA, in every condition, just as in the thesis. Our strict counts are near
# the published ones, except for LDA at size 60, and our lax counts are lower. The thesis's LDA was a Gibbs
# sampler, and it does not say exactly how it counted overlapping sets, so we should not expect more.
#
# ## What do the labels say about them?
#
# Now bring the labels back, and give each set its **majority label**. A word may have several labels, or none,
# and votes for all that it has.

# %% [markdown] task="majority_label"
# Write `majority_label`. Return the label that the most words carry, and the number of those words. If labels
# are tied, take the first in the alphabet. A word may be missing from `labels`, but at least one is there.
# For `["orange", "red", "zzz"]` and `{"orange": ["fruit", "colour"], "red": ["colour"]}`, it gives
# `("colour", 2)`.


# %% answer="majority_label"
def majority_label(words, labels):
    """The pair (label, votes). `labels` is a dict with a list of labels for each word."""
    votes = Counter(label for word in words for label in labels.get(word, []))
    best = max(sorted(votes), key=votes.get)
    return best, votes[best]


# %%
check("majority_label", majority_label)

# %% [markdown]
# The thesis sorts its sets into four types (Tables 6.11 and 6.12).
#
# | Type | Are the words related? | Does a majority label describe them? | The thesis's example |
# | --- | --- | --- | --- |
# | A | Yes | As well as can be | weapons, labelled *weapon* |
# | B | Yes | Partly: you can easily say more | aircraft, labelled only *vehicle* |
# | C | Yes | No | *dance, electronic, garage, hop, jam, metal* |
# | D | Not that you can see | No | *circuit, floor, fret, pick, place, round* |
#
# No program can do this step for you. Here are eight of the stable sets from our own list, each with its
# majority class and relation.

# %%
by_word = {kind: categories.labels_by_word(labellings[kind]) for kind in ["classes", "relations"]}


def describe(word_sets):
    for number, words in enumerate(word_sets, 1):
        votes = [categories.majority_label(words.split(), given) for given in by_word.values()]
        print(f"{number}. {words}\n  ", ", ".join(f"{label} {n}/{len(words.split())}" for label, n in votes))


typed = experiments.stored("types")
describe(typed.query("method == 'ICA'").groupby("type").head(2)["words"].sort_values())

# %% [markdown] question="sort_the_sets"
# Give each of the eight sets a type, and a name of your own if it has earned one. Do it alone, and then compare
# with a neighbour. Where do you disagree?

# %% [markdown] answer="sort_the_sets"
# Sets 2 (weapons) and 4 (clothing) are of type A. Set 1 is labelled only as attributes, but they are about
# age and period, and set 5 is vehicles, but all at sea: both B. Set 3 has no fitting label, yet they are all
# names that people bear, or that stand with names, and set 6 is about sports competitions: both C. Sets 7 and
# 8 are D. Set 7 has little in common but rarity. One could argue that the weapons are all *firearms* (B), or
# that set 8 is about seasons (C). The borders between the types are matters of judgement.

# %% [markdown]
# Table 6.13 counts the types. Our counts below are for the strict sets at size 60. They are
# **model-labelled**: a language model judged each set, where the thesis's researchers judged theirs. With
# other words and another judge, the two are not comparable in detail.

# %%
thesis = published.loc[60, "strict"].loc[["ICA", "LDA"], ["A", "B", "C", "D"]]
pd.concat({"ours": pd.crosstab(typed["method"], typed["type"]), "thesis": thesis})

# %% [markdown]
# In both, the most common type for ICA is B, and nonsense is a small minority. Labels tend to be right but
# coarse. Sets of type C are the more striking, because they show senses that the test's makers did not have in
# mind: we entered *bell*, *brown* and *cook* as a thing, an attribute and an event, and the text says that they
# are surnames.
#
# The labels are coarsest for adjectives, which BLESS lumps together as *attributes*. With 200 components, ICA
# sorts them much more finely (compare Table 6.14).

# %%
assert "attr" in by_word["relations"]["brown"] and "event" in by_word["relations"]["cook"]
fine = sets.query("test == 'relations' and method == 'ICA' and size == 200 and rule == 'strict'")["words"]
majorities = [categories.majority_label(words.split(), by_word["relations"]) for words in fine]
attributes = [words for words, (label, votes) in zip(fine, majorities, strict=True) if label == "attr" and votes >= 7]
print(len(attributes), "stable sets of attributes, such as:", *attributes[:10], sep="\n")

# %% [markdown] question="stable_or_true"
# A colleague proposes to do away with labelled test sets, and to judge methods by their number of stable word
# sets. Give one argument for and two against.

# %% [markdown] answer="stable_or_true"
# For: it needs no labels, so it works for any language or field, and it gives credit for real groups that no
# list foresaw. Against: a method that ignores its seed is perfectly stable, however bad it is. SVD would win
# outright, and ICA owes part of its stability to the fixed PCA before it. Also, all the runs read the same
# text, so a quirk of the corpus is as stable as a fact of the language, and sets of type D do recur.
# Resampling the *text* would be a harder test, and a person must still read the sets.

# %% [markdown]
# ## What we found
#
# - Categories differ in how well text reveals them, and two unrelated methods largely agree on which are hard.
# - Random categories can be "learned" too. A result means something only beside such a baseline.
# - Many word sets survive a change of seed. Most make sense, and for most of those you can say more than the
#   label does.
#
# A labelled set is often called a *gold standard*. It is better seen as one more model of meaning, made by
# particular people for a particular purpose, and it can be tested against the data in its turn. That is the
# loop of the thesis's Figure 6.4. The limits are those of any exploration: we saw the sets before we named
# them, and people are very good at finding a theme in any ten words. In the next two notebooks we stop
# counting, and draw maps.
#
# **To discuss.** How would you test whether people really see a theme in a set? (Try hiding an intruder among
# its words.) If a machine's category is stable and useful, and no language has a word for it, is it a
# concept?
#
# **To read.** The thesis, section 6.6. Rosch (1978), *Principles of categorization*, on why some categories are
# more basic than others. Guyon and Elisseeff (2003), *An introduction to variable and feature selection*.
