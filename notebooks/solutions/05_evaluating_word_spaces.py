# %% [markdown]
# # 05 · Evaluating a word space
#
# **Two people each build a word space, and each shows you a lovely list of neighbours. Whose space is better?**
#
# You cannot tell. Every space has some lovely lists, and its maker will find them. What we need is an exam that
# was set beforehand, that is marked by a rule, and whose marks come with a measure of their own luck. After
# this notebook you will be able to write the three kinds of test that the thesis uses, put an interval round a
# score, rebuild its Table 6.3, and improve a recipe without fooling yourself. It takes about 90 minutes, and
# follows sections 4.5 and 6.1-6.3 of the thesis.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import datasets, evaluation, plots, spaces
from lablib.course import check
from lablib.course.experiments import spaces as experiment
from lablib.plots import evaluation as draw

plots.use_style()

# %% [markdown]
# Our first candidate is made by the thesis's recipe: Wikipedia, a window of 2+2, the 5,000 most frequent words
# as features, PPMI and the cosine. We need rows only for the words that will be tested.

# %%
counts = datasets.english()
words = [word for word in datasets.evaluation_words() if word in counts]
space = counts.subset(words, features=5000).weight("ppmi")
space

# %% [markdown]
# An **indirect** evaluation would build this space into an application, say a search engine, and see whether
# that gets better. It is slow, and the verdict holds for that application. A **direct** evaluation compares the
# space with what people know about words, and that is what we will do.
#
# In 1969 Battig and Montague asked hundreds of students to list the members of categories: *a bird*, *a metal*,
# *a crime*. Ten words for each of 53 categories make the **Battig set**. It is not ours to hand out, so the
# workbook has a stand-in with the same categories. The stand-in is model-labelled: a language model wrote it.

# %%
labels = datasets.category_set()
members = labels.groupby("category")["word"].apply(list)
print(len(labels), "words in", len(members), "categories")
members[["tree", "bird", "toy"]].str.join(" ").to_frame()

# %% [markdown]
# ## Precision and recall
#
# Use the space as a search engine for trees: ask for the neighbours of *oak* among the test words. The words
# that it returns are **retrieved**. The nine other trees are **relevant**. A word that is both is a hit, or
# *true positive*. A search can fail in two ways, by returning rubbish (*false positives*) and by missing things
# (*false negatives*), so it gets two marks (equations 4.16-4.20):
#
# $$\text{precision} = \frac{\text{hits}}{\text{retrieved}} \qquad \text{recall} = \frac{\text{hits}}{\text{relevant}}
# \qquad F = 2\,\frac{\text{precision}\cdot\text{recall}}{\text{precision} + \text{recall}}$$

# %% [markdown] task="precision_recall_f"
# Write `precision_recall_f`. If `["elm", "hill"]` is retrieved and `["elm", "pine", "birch", "maple"]` is
# relevant, it should return `(0.5, 0.25, 0.333...)`. If there are no hits, all three are 0.


# %% answer="precision_recall_f"
def precision_recall_f(retrieved, relevant):
    """The tuple (precision, recall, F). Both arguments are lists of words, not empty and without repeats."""
    hits = len(set(retrieved) & set(relevant))
    if hits == 0:
        return 0, 0, 0
    precision, recall = hits / len(retrieved), hits / len(relevant)
    return precision, recall, 2 * precision * recall / (precision + recall)


# %%
check("precision_recall_f", precision_recall_f)

# %% [markdown]
# **Predict.** We retrieve more and more neighbours. What happens to each of the three marks?

# %%
found = space.neighbours("oak", len(labels), among=list(labels["word"])).index
other_trees = set(members["tree"]) - {"oak"}
print(*found[:9])
pd.DataFrame({n: evaluation.precision_recall(found[:n], other_trees) for n in [1, 3, 6, 9, 50, 529]}).round(2)

# %% [markdown]
# Either mark alone is easy to win: return one safe word, or return them all. $F$, their *harmonic* mean, stays
# close to the worse of the two, so it rewards neither trick.
#
# ## Test 1: who is your nearest neighbour?
#
# *Oak* was my choice, and I may have chosen kindly. So let every test word take its turn, and ask whether its
# nearest neighbour has its category. From here on we follow the thesis and report the **error**, which is one
# minus the precision (equation 6.1).

# %% [markdown] task="nearest_neighbour_error"
# Write `nearest_neighbour_error`, using the cosine. A word is not its own neighbour (`np.fill_diagonal` helps).
# Take the vectors `[[9, 1], [8, 2], [1, 9], [7, 3]]` for *oak*, *elm*, *cod* and *pike*, labelled tree, tree,
# fish, fish. A pike is also a wooden weapon, and it has strayed among the trees. Its nearest word is *elm*. The
# other three each find their partner, so the error is 1/4.


# %% answer="nearest_neighbour_error"
def nearest_neighbour_error(vectors, labels):
    """The share of words whose nearest other word has another label.

    `vectors` is an array with a row for each word, and `labels` an array with each word's category.
    """
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = unit @ unit.T
    np.fill_diagonal(cosines, -np.inf)
    return np.mean(labels[cosines.argmax(axis=1)] != labels)


# %%
check("nearest_neighbour_error", nearest_neighbour_error)

# %% [markdown]
# A score means nothing until you know what luck would get. So we also test a space of random numbers.

# %%
noise = pd.DataFrame(np.random.default_rng(0).normal(size=(len(labels), 5000)), index=labels["word"])
print(f"our space: {evaluation.neighbour_error(space, labels):.2f}")
print(f"noise:     {evaluation.neighbour_error(noise, labels):.2f}")

# %% [markdown]
# ## Test 2: which category is nearest?
#
# One odd neighbour is enough to fail that test. A steadier one, which the thesis takes from Bullinaria and
# Levy, sums up each category by its **centroid**, the mean of its words' vectors, and asks whether each word is
# nearest to its own.
#
# **Predict.** What error will the *noise* get on this test?

# %%
centroids = noise.groupby(labels["category"].to_numpy()).mean()
centroids = centroids.div(np.linalg.norm(centroids, axis=1), axis=0)
nearest = (noise @ centroids.T).idxmax(axis=1)
print("error of pure noise:", np.mean(nearest.to_numpy() != labels["category"].to_numpy()))

# %% [markdown]
# A perfect score, for knowing nothing! Each word is a tenth of its own centroid, and in 5,000 dimensions, where
# random vectors are almost at right angles, that tenth decides. The answer has **leaked** into the question.
# The cure is to **leave one out**: while a word is being tested, its category's centroid is made without it.

# %% [markdown] task="centroid_error"
# Write `centroid_error`. For each word, average the rows of each category *as they are given*, without that
# word, and find the centroid with the largest cosine. A plain loop is fine. On the four words above, *pike*
# goes to the trees. *Cod* has only *pike* for its centroid, and *elm* only *oak*, but both are right, as is
# *oak*: the error is 1/4.


# %% answer="centroid_error"
def centroid_error(vectors, labels):
    """The share of words that are nearest to another category's centroid, leaving the word itself out.

    `vectors` and `labels` are arrays, as before. Every category has at least two words.
    """
    names = np.unique(labels)
    wrong = 0
    for i, vector in enumerate(vectors):
        others = np.arange(len(vectors)) != i
        centroids = np.array([vectors[others & (labels == name)].mean(axis=0) for name in names])
        cosines = centroids @ vector / np.linalg.norm(centroids, axis=1)  # the word's own length changes no ranking
        wrong += names[cosines.argmax()] != labels[i]
    return wrong / len(vectors)


# %%
check("centroid_error", centroid_error)

# %%
result = evaluation.category_error(space, labels)
print(f"our space: {result:.2f}")
print(f"noise:     {evaluation.category_error(noise, labels):.2f}   (blind guessing: {52 / 53:.2f})")

# %% [markdown]
# Now noise fails as it should, and our space puts five words in six into the right one of 53 categories. Never
# stop at the number, though. A word's **margin** says by how much its own centroid beat the best rival.
#
# **Predict.** Which are easier to find by counting, colours and diseases or toys and tools?

# %%
draw.margins(result)
plt.show()

# %% [markdown]
# Each dot is a word, and the red ones left of the line are errors. Above the dotted line are the eight easiest
# categories and below it the eight hardest. The easy ones have their own turns of phrase: *a degree in …*,
# *died of …*. What toys have in common is a use, and the words round *ball* or *kite* seldom mention it. Here
# are the worst misses.

# %%
result.items.nsmallest(8, "margin")[["category", "nearest"]]

# %% [markdown] question="whose_error"
# Go through these eight. Whose mistake is each: the corpus's, the model's or the test's? Would ten times as
# much Wikipedia put them right?

# %% [markdown] answer="whose_error"
# Nearly all have two senses, and the space has found the one that is commoner in Wikipedia: a football
# *league*, *van* in Dutch names, a *bass* guitar, the *chair* of a committee, the *fork* of a river.
# Lower-casing, our own choice, merged *Robin* with *robin*. The model is at fault for having one vector for all
# of a word's senses, and the test for allowing one label: *orange* is a colour, and a *ferry* is a vehicle.
# More of the same text would only make the space surer of the common sense. It helps rare words, which these
# are not.

# %% [markdown]
# ## Test 3: multiple choice
#
# Words can be related in many ways: as **synonyms** (*big, large*), as **antonyms** (*big, small*), as a kind
# and its **hypernym** (*car, vehicle*), as a whole and its part, or **meronym** (*car, wheel*), or by mere
# association (*thunder, lightning*). Any such relation makes a multiple-choice test. The best known is from
# TOEFL, an English exam for people: find a word's synonym among three **distractors**. Its questions are not
# open, so ours are computed from WordNet, a dictionary that groups words by their senses.

# %%
questions = datasets.synonyms()
questions.iloc[[1, 44, 85, 122]]

# %% [markdown] task="multiple_choice_error"
# Write `multiple_choice_error`. The space answers with the option that has the largest cosine with the cue
# word. The right answer is always option 0. With one question, `cues = [[1, 0]]` and
# `options = [[[2, 1], [9, 9], [0, 1]]]`, the cosines are 0.89, 0.71 and 0, so the error is 0.


# %% answer="multiple_choice_error"
def multiple_choice_error(cues, options):
    """The share of questions where option 0 is not the nearest.

    The array `cues[q]` is the vector of question q's word, and `options[q, k]` that of its option k.
    """
    wrong = 0
    for cue, choices in zip(cues, options, strict=True):
        cosines = choices @ cue / np.linalg.norm(choices, axis=1)
        wrong += cosines.argmax() != 0
    return wrong / len(cues)


# %%
check("multiple_choice_error", multiple_choice_error)

# %% [markdown]
# The thesis has two more tests of this kind. In the **Distance** test a word's associate must beat eight words
# drawn at random from the other pairs, and the draw is repeated 50 times. The antonym test, after Deese, is
# marked in the same way.

# %%
print("synonyms:  ", evaluation.choice_error(space, questions))
print("associates:", evaluation.pair_error(space, datasets.related_pairs()))
print("antonyms:  ", evaluation.pair_error(space, datasets.antonyms()))
space.neighbours("hot", 3).round(2).to_dict()

# %% [markdown]
# Guessing would get 3 in 4 of the synonyms wrong, and 8 in 9 of the others. Notice that an antonym counts as
# right when it is *near*. Whatever can be *hot* can be *cold*, so to a word space opposites are the closest of
# kin.
#
# ## How far can you trust a score?
#
# Each of those lines ends in two cautions. One is the **coverage**, which the thesis calls recall: the share of
# the test that the space had the words to take. Watch what happens with a corpus that is far too small.

# %%
small = spaces.count(datasets.wikipedia_sample("paragraph"), window=2, min_count=5).weight("ppmi")
evaluation.choice_error(small, questions)

# %% [markdown]
# That looks respectable, until you see that it answered one question in six, and those about the commonest
# words. Two errors with different coverage are marks from different exams.
#
# The other caution is the **interval**. Our 530 words are a sample of the words that might have been asked, and
# another sample would give another error. We have no other sample, but the **bootstrap** imitates one: draw 530
# words from our 530 *with replacement*, so that some come twice and some not at all, and score those. Do it
# many times, and see how much the score moves.

# %% [markdown] task="bootstrap_interval"
# Write `bootstrap_interval`. Draw 2,000 resamples, each as long as `errors`, take the mean of each, and return
# the two values between which the middle 95% of those means lie. `np.random.default_rng(seed).choice` and
# `np.percentile` do the work. For 20 ones and 80 zeros, expect about `(0.12, 0.28)`.


# %% answer="bootstrap_interval"
def bootstrap_interval(errors, seed):
    """The 95% interval (low, high) of the mean. `errors` is an array with 1 for each wrong item and 0 for each right."""
    rng = np.random.default_rng(seed)
    means = rng.choice(errors, size=(2000, len(errors)), replace=True).mean(axis=1)
    return np.percentile(means, [2.5, 97.5])


# %%
check("bootstrap_interval", bootstrap_interval)

# %% [markdown]
# Is the space better with all its features, and with the smoothed PPMI of notebook 04?

# %%
smoothed = evaluation.category_error(counts.subset(labels["word"]).weight("ppmi", smoothing=0.75), labels)
print("thesis's recipe:", result)
print("smoothed:       ", smoothed)
evaluation.difference(smoothed, result).round(3).to_dict()

# %% [markdown]
# The two intervals overlap, and yet the answer is a clear yes. Much of each interval is the luck of drawing
# words like *league*, which both spaces get wrong. The last line is a **paired** bootstrap: it scores both
# spaces on the *same* resample and takes the difference, so that shared luck cancels. That interval stays well
# clear of zero.
#
# ## The thesis's exam: Table 6.3
#
# The thesis asks what is lost when 5,000 features are squeezed into 50. It adds two tests of grammar to the
# four that you know. Both are centroid tests in which the categories are grammatical kinds of word, or **parts
# of speech**: narrow ones such as *plural noun* and *past participle* (**Syncat 1**), and broad ones such as
# *noun* and *preposition* (**Syncat 2**). There are four candidates.
#
# | Candidate | What it is |
# | --- | --- |
# | full space | The one that we have been testing |
# | SVD | Its 50 strongest dimensions, found from the whole vocabulary |
# | ICA | The same after centring, scaled to equal variance and then rotated. Notebook 07 is about that rotation |
# | word2vec | 50 numbers for each word, which a small neural network learns by guessing words from their neighbours. It stands in for the thesis's SENNA, an earlier network, and has read the same text as our table |
#
# The last three take minutes to compute, so they come ready made.
#
# **Predict.** Which of the three small spaces will do best? Can any of them beat the full space?

# %%
candidates = experiment.contestants(counts, words)
tests = datasets.standard_tests()
exam = {name: tests[name] for name in experiment.STAND_INS.values()}
marks = evaluation.report(candidates, exam)
draw.scores(marks)
plt.show()

# %%
ours = marks.pivot(index="test", columns="space", values="score").loc[list(exam), list(candidates)]
printed = datasets.published("table_6_3").iloc[:, :4]
print("lowest coverage:", marks["coverage"].min())
pd.concat({"our sets": ours.round(2), "the thesis, on its own sets": printed.set_axis(ours.index)}, axis=1)

# %% [markdown]
# The two halves come from different questions, so compare patterns and not cells. As in the thesis, 50
# dimensions cost a good deal, above all on the fine distinctions of the synonym test, and it matters little
# whether SVD or ICA made them. But the number 50 is not to blame: with just as few, word2vec is about level
# with the full space on meaning, and well ahead on grammar, as SENNA was. Look at the widths, too: with 36
# pairs, the antonym test can hardly tell any two spaces apart.
#
# One row can be compared directly. The workbook stores what these spaces score on the *real* Battig set,
# rebuilt from the 1969 lists. (To score a space of your own on it, run `lablib data get battig` and use
# `datasets.category_set("battig")`.)

# %%
real = experiment.stored_scores().loc["Battig"]
beside = real.join(experiment.published_errors().loc["Battig"].rename("thesis"), how="right")
beside[["thesis", "score", "low", "high", "coverage"]].rename(columns={"score": "ours"}).round(2)

# %% [markdown]
# Another Wikipedia, other code, and every published figure lies inside our interval. That is what a replication
# looks like.
#
# The last two rows hold a surprise. If the 50 dimensions are found from the test's own 530 words, the error
# does not rise at all, for all 50 are then spent on just these words. No labels were used, so it is no leak,
# but such a space is good for nothing else. The same happens on our set:

# %%
{
    name: round(evaluation.category_error(reduced, labels), 2)
    for name, reduced in experiment.subset_reductions(space, labels).items()
}

# %% [markdown]
# How many dimensions does a space for the *whole* vocabulary need? The thesis says about 500.

# %%
svd = datasets.english_vectors("svd")
three = ["Categories", "Synonyms", "Distance"]
curves = pd.DataFrame(
    {
        name: {k: evaluation.score(svd.subset(features=k), tests[name]) for k in [10, 20, 50, 100, 200, 500]}
        for name in three
    }
)
draw.dimensions(curves, ours["full space"])
plt.show()

# %% [markdown]
# The dashed lines are the errors of the full space. Categories and associates have nearly reached theirs at 200
# dimensions, and synonyms need all 500. The strongest dimensions tell animals from cities, and it takes weak
# ones to make fine distinctions.
#
# ## Degrees of similarity
#
# So far a pair has been related or not. People can also say *how* related it is. **WordSim-353** and
# **SimLex-999** hold the mean ratings, from 0 to 10, that people gave to so many pairs. We compare them with
# the cosines by Spearman's rank correlation ρ, which you met in notebook 01. Here higher is better. But the two
# sets of raters had different instructions.

# %%
tests["WordSim"].merge(tests["SimLex"], on=["word", "partner"], suffixes=(" in WordSim", " in SimLex"))

# %% [markdown]
# A student has much *to do with* a professor, and that is what WordSim rewards: **relatedness**. SimLex asks
# for **similarity** proper, being the same kind of thing, and gives opposites low marks.
#
# **Predict.** Which set will a word space find harder?

# %%
draw.ratings({name: evaluation.rating_correlation(space, tests[name]) for name in ["WordSim", "SimLex"]})
plt.show()

# %% [markdown]
# SimLex, by far. Each dot is a pair, and the named ones are those that the space overrates most. On the right
# they are opposites, such as *easy* and *difficult*. The very thing that earned marks in the antonym test loses
# them here: two tests can want different spaces.
#
# So what kind of nearness *does* the cosine measure? The **BLESS** set was made to ask that. It links each of
# 200 concepts to words in five relations: a property (attr), another of its kind (coord), an event, a hypernym
# and a meronym. We use a model-labelled stand-in, and find for each concept the relation of its nearest linked
# word.

# %%
links = datasets.relation_set()
links[links["concept"] == "alligator"].groupby("relation")["word"].apply(lambda linked: " ".join(linked[:6])).to_frame()

# %%
nearest = evaluation.relation_cosines(space, links)
nearest.idxmax(axis=1).value_counts().to_dict()

# %% [markdown]
# About four times in five it is another of the same kind. (There are also more of those to choose from.) A
# space with a small window knows well that an alligator is *like* a crocodile, and less well that it *is* a
# reptile or *has* teeth.
#
# ## Improve the recipe, honestly
#
# With an exam in hand, it is tempting to try recipes until the mark is good. Let us see where that leads. We
# make 30 spaces, each from a random half of the features, so that none is better by design. We pick the winner
# on 100 test words, and then look at how it does on the other words. The words come from the 66 categories of
# notebook 04, which we keep for making choices and call the **tuning set**.

# %%
rng = np.random.default_rng(0)
tuning = datasets.category_set("tuning")
rows = space.subset(list(tuning["word"]))
halves = (rows.subset(features=list(rng.permutation(rows.features)[:2500])) for _ in range(30))
wrong = pd.concat(
    [evaluation.category_error(half, tuning).items["error"] for half in halves], axis=1, join="inner"
).to_numpy()

# %%
leads = []
for _ in range(200):  # many choices of the 100 words, to see the rule and not one accident
    seen = rng.permutation(len(wrong)) < 100
    winner = wrong[seen].mean(axis=0).argmin()
    leads.append([wrong[part].mean() - wrong[part, winner].mean() for part in (seen, ~seen)])
leads = pd.Series(np.mean(leads, axis=0), ["on the words that chose it", "on the other words"])
leads.round(3).to_frame("the winner's lead over the average")

# %% [markdown]
# The winner's lead of five points was all luck, and luck does not travel. This is the **winner's curse**: the
# best of many scores is too good. Hence the rule, which holds in every field that fits models to data: **choose
# on one set, and report on another**.
#
# Here is how the workbook's own recipe, `spaces.recommended`, came about. We choose on the tuning set, which
# shares no word with Battig or with its stand-in, and on WordSim. Each row adds a step to the one above.

# %%
practice = {"tuning set": tuning, "WordSim": tests["WordSim"]}
needed = sorted({*tuning["word"], *tests["WordSim"]["word"], *tests["WordSim"]["partner"]})
steps = {
    "the thesis's recipe": space,
    "all the features": counts.subset(needed).weight("ppmi"),
    "smoothed contexts": counts.subset(needed).weight("ppmi", smoothing=0.85),
    "only clear associations": spaces.recommended(counts, needed, inflections=False),
    "inflections pooled": spaces.recommended(counts, needed),
}
ladder = pd.DataFrame(
    {name: {step: evaluation.score(s, test) for step, s in steps.items()} for name, test in practice.items()}
)
ladder.round(2)

# %% [markdown]
# Smoothing and the fourth step help on WordSim alone. That step subtracts $\log 3$ from every weight, so that a
# pair counts only if it is three times as common as chance (`shift=3`), and multiplies the weight of a pair
# seen $n$ times by $n/(n+1)$. The last adds the counts of *hammers* to those of *hammer*. That gives a rare
# noun more evidence, and helps with senses too, since *robins* are birds even where *Robin* is a person.
#
# **Your turn.** Change the first line below, and run the cell as often as you like. You have the windows in
# `datasets.WINDOWS`, the weightings in `spaces.WEIGHTINGS`, `smoothing` and `shift`, `.normalise()` and
# `.reduce(300, power=0.5)`, or you can start from `counts.subset(words)` or from
# `spaces.recommended(counts, words)`. Keep a note of what you try.

# %%
mine = datasets.english_window("10+10").weight("ppmi", smoothing=0.75)

evaluation.report({"mine": mine}, practice).round(2)

# %% [markdown]
# When you have settled on a recipe, write down the marks that you expect. Then run the real exam, **once**.

# %%
finalists = {"thesis's recipe": space, "recommended": spaces.recommended(counts, words), "mine": mine}
final = evaluation.report(finalists, {name: tests[name] for name in ["Categories", "Syncat 1", "SimLex"]})
draw.scores(final)
plt.show()

# %%
final.pivot(index="space", columns="test", values="score").loc[list(finalists)].round(2)

# %%
evaluation.difference(evaluation.category_error(mine, labels), result).round(3).to_dict()

# %% [markdown] question="my_recipe"
# Report your recipe: what you tried, which you chose and why, and how it did in the exam. Is its gain over the
# thesis's recipe in categories more than luck? On which test did it lose ground, and why?

# %% [markdown] answer="my_recipe"
# Any recipe will do that was chosen before the exam and is reported whole. For the one given: I widened the
# window to 10+10 and smoothed the contexts, which improved both practice marks, WordSim from 0.58 to 0.68. In
# the exam the category error fell from 0.17 to 0.15, but the paired interval includes zero, so that may be
# luck. SimLex did not improve, and the Syncat 1 error nearly tripled. A wide window records what a text is
# about, which is the relatedness that WordSim rewards. It drowns the next-door words that show a word's
# grammar.

# %% [markdown]
# ## What we found
#
# The recommended recipe was chosen without a look at the real Battig set. Here is how it does there, beside the
# thesis.

# %%
print(f"the thesis: {beside.loc['full space', 'thesis']} in the full space, and {beside['thesis'].min()} at best")
real.loc[["full space", "recommended"], ["score", "low", "high"]].round(2)

# %%
best, plain = (final[final["space"] == name].set_index("test")["score"] for name in ["recommended", "thesis's recipe"])
assert real.loc["recommended", "high"] < 0.19
assert (
    best["Categories"] < plain["Categories"]
    and best["SimLex"] > plain["SimLex"]
    and best["Syncat 1"] > plain["Syncat 1"]
)
assert leads.iloc[1] < leads.iloc[0] / 10
assert beside["thesis"].between(beside["low"], beside["high"]).all()
assert result.items.loc["league", "error"] and smoothed.items.loc["league", "error"]

# %% [markdown]
# - The thesis's results hold on a smaller corpus: the full space beats 50 dimensions, SVD and ICA are level,
#   and some hundreds of dimensions are enough.
# - A better recipe beats the thesis's best Battig error. But it is *worse* at narrow parts of speech, since it
#   has merged singular with plural. There is no best space, only a best space for a purpose.
# - A score needs a baseline, a coverage and an interval, and must come from a set that chose nothing.
#
# These tests have limits of their own. They ask about single, mostly concrete words, out of context, and give
# each one sense. Battig's lists are what American students thought of in the 1960s. Our model-labelled sets
# come from a model that has itself learned from text, so they may suit a word space better than people's lists
# do. And a good mark here does not promise a good search engine.
#
# **To discuss.** A field publishes for twenty years on the same 80 TOEFL questions, and each paper is honest.
# What happens to the best published score? If people disagree about whether a tomato is a fruit, what is the
# lowest error that a space should aim for?
#
# **To read.** The thesis, sections 4.5 and 6.1-6.3. Bullinaria and Levy (2007), *Extracting Semantic
# Representations from Word Co-occurrence Statistics*, is the source of the centroid test. Baroni and Lenci
# (2011), *How We BLESSed Distributional Semantic Evaluation*, and Hill, Reichart and Korhonen (2015),
# *SimLex-999*, each explain what was wrong with the tests before theirs.
