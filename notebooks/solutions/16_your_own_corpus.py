# %% [markdown]
# # 16 · Your own corpus
#
# **What do these methods find in a text that you care about, and how will you know whether to believe them?**
#
# So far somebody else chose the text, and a published figure told you when you had got it right. Now there is no
# published figure. Every method will hand you neighbours, categories and a map, whether or not there is anything
# in them, and a reader who hopes for a pattern will see one. The skill that is left to learn is doubt.
#
# After this notebook you will be able to take your own files to a word space, categories, a map and a complexity
# profile; tell whether you have enough text; and test a hypothesis against chance. Go through it once as it
# stands, on some Wikipedia articles (about 75 minutes). Then run it on your own files. That is the start of your
# project: the ideas and the marking rubric are at the end. It draws on notebooks 01, 04, 05, 07 and 10.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import categories, complexity, datasets, evaluation, lists, plots, project, spaces, text
from lablib.course import check
from lablib.plots import maps
from lablib.plots import project as draw
from lablib.plots.spaces import explorer, neighbour_table
from lablib.som import SOM

plots.use_style()

# %% [markdown]
# ## Your settings
#
# This is the only cell that you need to change. Put your files beside this notebook (drag them into the file
# browser on the left), name them here, and choose *Run All Cells*. A page of text will run; a million words begin
# to be interesting. Binder is a public service, so keep confidential text on your own machine.
#
# | Your material | `MY_FILES` | `HOW_TO_READ` |
# | --- | --- | --- |
# | Text, Word, PDF, web pages or subtitles, also in a zip | `"novel.txt"`, `"letters/"` or `"letters/*.docx"` | `{}` |
# | One post, review or line of verse on each line | `"posts.txt"` | `{"unit": "line"}` |
# | A column of a CSV or Excel file, or a field of JSON | `"reviews.csv"` | `{"column": "review"}` |
# | Any of these, as dictionary forms | `"uutiset/"` | `{"language": "Finnish", "lemmas": True}` |
# | Turkish, in which *I* is the capital of *ı* | `"haberler/"` | `{"language": "Turkish"}` |
# | A treebank's nouns and verbs, as dictionary forms | `"fi_tdt.conllu"` | `{"lemmas": True, "pos": ["NOUN", "VERB"]}` |
# | A Wikipedia dump | `"fiwiki-pages-articles.xml.bz2"` | `{}` |
# | Older text from Windows, alone or among other files | `"diary.txt"` | `{"encoding": "cp1252"}` |

# %%
MY_FILES = None  # None takes the Wikipedia articles
HOW_TO_READ = {}
MY_WORDS = []  # words that interest you, such as ["war", "music"]
MY_LIST = None  # your own categories (step 5): a CSV or Excel file with the columns word and category
REFERENCE_FILES = None  # a corpus to compare with (step 2); None takes the large English table
WINDOW = 2

# %% [markdown]
# The text below describes the Wikipedia articles. Under **Your corpus** it says what to look for in yours.
#
# ## 1. Read before you count
#
# `text.read` finds the files. `text.number` reads them once, and keeps each token as a number.

# %%
example = MY_FILES is None
files = text.read(datasets.wikipedia_sample_path() if example else MY_FILES, **HOW_TO_READ)
corpus = text.number(files)
plan = project.plan(corpus)
frequencies = project.frequencies(corpus)
print(corpus)
print("Most frequent:", *frequencies.index[:25])
print(f"{(frequencies == 1).mean():.0%} of the types occur once")

# %% [markdown]
# Little words at the top, and about half of the types seen once: this looks like running text, as in notebook 00.
#
# **Your corpus.** If the top words include *http*, *chapter* or a newspaper's name, you are about to study
# boilerplate. If few types occur once, the same text is probably in there several times. Clean the files first.
#
# The oldest tool of the trade is still the best protection against nonsense. A **concordance** lists the
# occurrences of a word, each with the words around it.

# %% [markdown] task="concordance"
# Write `concordance`. For each occurrence of `word`, give a pair of strings: up to `width` tokens before it, and up
# to `width` after it, joined by spaces. For the tokens of *to be or not to be*, the word `"be"` and the width 2, that is
# `[("to", "or not"), ("not to", "")]`.


# %% answer="concordance"
def concordance(tokens, word, width):
    """A list with a (left, right) pair of strings for each occurrence. `tokens` is a list of strings."""
    return [
        (" ".join(tokens[max(0, i - width) : i]), " ".join(tokens[i + 1 : i + 1 + width]))
        for i, token in enumerate(tokens)
        if token == word
    ]


# %%
check("concordance", concordance)

# %%
wanted = corpus.spelled(MY_WORDS) or (["state", "war", "film", "three", "french"] * example)
words = [word for word in wanted if frequencies.get(word, 0) >= plan.min_count]
if len(words) < len(wanted):
    print("Missing, or too rare to study:", *(word for word in wanted if word not in words))
words = words or list(frequencies.index[plan.n_studied // 10 :][:5])
project.concordance(corpus, words[0], n=6)

# %% [markdown]
# In these lines the *state* is the thing that anarchists oppose. Elsewhere it will be Alabama. A word space gives
# both one vector, and only reading will tell you so.
#
# ## 2. What is special about this corpus?
#
# The most frequent words are the same in any English text. More telling are the **keywords**: those that are more
# frequent here than in a **reference corpus**. Say that a word occurs $a$ times among your $N_a$ tokens and $b$ times
# among the reference's $N_b$. If the two were alike, its $a + b$ occurrences would be shared in proportion to size:
#
# $$E_a = (a + b)\,\frac{N_a}{N_a + N_b} \qquad E_b = (a + b)\,\frac{N_b}{N_a + N_b}$$
#
# The log-likelihood ratio measures how far the counts are from that. It grows with the difference, and with the evidence:
#
# $$G^2 = 2 \left( a \ln\frac{a}{E_a} + b \ln\frac{b}{E_b} \right)$$

# %% [markdown] task="keyness"
# Write `keyness`: $G^2$, with a minus sign if the word is rarer in your corpus than expected. A count of zero adds
# nothing to the sum. With `a=8`, `b=2` and both sizes 10, both expected counts are 5, and the result is
# $2\,(8 \ln 1.6 + 2 \ln 0.4) \approx 3.85$.


# %% answer="keyness"
def keyness(a, size_a, b, size_b):
    """The signed G² of a word that occurs `a` times in `size_a` tokens, and `b` times in the reference's `size_b`."""
    rate = (a + b) / (size_a + size_b)
    g2 = 2 * sum(seen * np.log(seen / (rate * size)) for seen, size in [(a, size_a), (b, size_b)] if seen > 0)
    return g2 if a >= rate * size_a else -g2


# %%
check("keyness", keyness)

# %% [markdown]
# **Predict.** Our reference is the large English table, which is mostly Wikipedia too. Can a sample of Wikipedia have
# any keywords against Wikipedia?

# %%
if REFERENCE_FILES is None:
    reference = datasets.english().frequencies
else:
    reference = project.frequencies(text.read(REFERENCE_FILES, **HOW_TO_READ))
keywords = project.keyness(frequencies, reference)
print(*keywords.index[:20])

# %% [markdown]
# Look at the first letters. These articles come from the very start of a dump, where most titles begin with *A*. We
# called them "some Wikipedia articles", and one line of counting has shown how odd a sample they are. Every corpus has
# an accident like this in it. And *isbn* tells us that the bibliographies are still there.
#
# **Your corpus.** If it isn't in English, every word is a keyword: name a reference in the same language. The most
# telling reference differs from your corpus in just one respect, such as the author or the decade.
#
# ## 3. A word space
#
# This is notebook 04 in two lines. `project.plan` has chosen sizes that suit the amount of text.

# %%
print(plan)
counts = spaces.count(corpus, WINDOW, n_words=plan.n_words, n_features=plan.n_features)
space = spaces.recommended(counts, inflections=False)
usable = [word for word in words if word in space and space.vector(word).any()]
neighbour_table(space, usable)

# %% tags=["nbval-ignore-output", "explorer"]
explorer(space, *usable[:1])

# %% [markdown]
# ## 4. Is there enough text?
#
# Some of those neighbours are good. Are the others discoveries, or accidents? We can find out with no dictionary
# and no judge. Deal the text into two halves, a passage to each in turn, and build a space from each. What is really in
# the language should turn up in both. This is called **split-half reliability**.

# %% [markdown] task="neighbour_overlap"
# Write `neighbour_overlap`. For each word, take its `n` nearest *other* words in each table of cosines, and give the
# share of them that the two tables agree on. If *sea* has the neighbours *tide* and *wave* in one, and *wave* and
# *salt* in the other, its value is 0.5. `Series.nlargest` helps.


# %% answer="neighbour_overlap"
def neighbour_overlap(first, second, n):
    """A dict from each word to a share. `first` and `second` are square DataFrames of cosines, by the same words."""
    overlap = {}
    for word in first.index:
        one, other = (set(table[word].drop(word).nlargest(n).index) for table in (first, second))
        overlap[word] = len(one & other) / n
    return overlap


# %%
check("neighbour_overlap", neighbour_overlap)

# %% [markdown]
# **Predict.** A word occurs 50 times. How many of its five nearest neighbours will the two halves agree on?

# %%
studied = sorted(counts.words, key=lambda word: word[0].isdigit())[: plan.n_studied]  # numbers only if words run out
half_spaces = [
    spaces.recommended(spaces.count(half, WINDOW, words=studied, features=counts.features), inflections=False)
    for half in project.halves(corpus, passage=min(200, corpus.n_tokens // 10))
]
overlap = project.neighbour_overlap(*half_spaces, n=5)
draw.stability(overlap, frequencies)
plt.show()

# %%
if example:
    assert 0.05 < overlap[frequencies[studied].between(40, 60)].mean() < 0.2 < overlap.iloc[:100].mean() < 0.5

# %% [markdown]
# Far above chance, so there is something real here. But for a word seen 50 times, fewer than one neighbour in five
# survives a change of text, and even for the most frequent words it is under half. The whole corpus does somewhat better
# than its halves. Still, "look, *state* is near *unicameral*" is no finding. **Claims about groups of words are much safer
# than claims about one pair.**
#
# **Your corpus.** Find the frequency at which your curve leaves the floor, and make no claim about a single word that
# is rarer. (Of a very large corpus, only the first five million tokens are split.)
#
# ## 5. Test a hypothesis
#
# A hypothesis about meaning can often be written as a list: *in these reviews, words for taste and words for service
# form two groups*. Write the list in a spreadsheet with the headings `word` and `category`, **before** you look at any
# neighbours, and name the file in `MY_LIST`. Until then, we use the categories of notebook 05.
#
# The score is the share of words whose nearest neighbour on the list is in their own category. To learn what luck
# would score, we keep the space as it is and shuffle the labels, many times. You did the same in notebooks 01
# and 12. It is called a **permutation test**, and gives a p-value:
#
# $$p = \frac{1 + \text{shuffles that score at least as well as the true labels}}{1 + \text{shuffles}}$$
#
# The ones are there because the true labelling is itself one of the arrangements. A small $p$ says that luck
# rarely does so well.

# %% [markdown] task="permutation_p"
# Write `permutation_p`. Word `i` has the label `labels[i]`, and its nearest neighbour is word `nearest[i]`. With
# `nearest = [1, 0, 3, 2]`, the labels `[0, 0, 1, 1]` score four hits, since each word has its neighbour's
# label. The shuffles `[0, 1, 0, 1]`, `[1, 1, 0, 0]` and `[0, 1, 1, 0]` score 0, 4 and 0, so
# $p = (1 + 1) / (1 + 3)$.


# %% answer="permutation_p"
def permutation_p(nearest, labels, shuffles):
    """The p-value. `nearest` and `labels` are arrays of integers; `shuffles` has one shuffled `labels` in each row."""

    def hits(labelling):
        return np.sum(labelling[nearest] == labelling)

    as_good = sum(hits(shuffled) >= hits(labels) for shuffled in shuffles)
    return (1 + as_good) / (1 + len(shuffles))


# %%
check("permutation_p", permutation_p)

# %%
labels = datasets.category_set() if MY_LIST is None else lists.categories(MY_LIST, language=files.language)
try:
    trial = project.against_chance(space, labels)
except evaluation.lookup.NotCovered as reason:
    print(reason, "Write a list from words that your corpus has.")
else:
    print(trial)
    draw.chance(trial)
    plt.show()

# %% [markdown]
# No shuffle comes near, so $p$ is as small as 999 shuffles can make it. Report all three numbers: the score says *how
# well*, the $p$ only that it *isn't luck*, and the coverage *for which words*. Half of the list is too rare in this corpus
# to be tested at all.
#
# **Your corpus.** Aim at five categories of ten words. With a handful of words, not even a perfect score is significant.

# %% [markdown] question="forking_paths"
# A student tries five window sizes on four versions of her list, finds one combination with $p = 0.04$, and reports
# it. Another reads the neighbours first, writes his categories from them, and gets $p = 0.001$. What is wrong in each
# case, and what should they do?

# %% [markdown] answer="forking_paths"
# She made twenty tests, and luck alone gives $p < 0.05$ about once in twenty, so her result is what we should expect
# if there were nothing to find. She should fix the settings beforehand, or choose them on one list and test on
# another, and report all that she tried. His test is circular: the labels were copied from the space, so they agree
# with it even if the space is noise. What he has is a hypothesis. He can test it on text that he has not looked at,
# such as the other half of the corpus.

# %% [markdown]
# ## 6. Let the corpus propose categories
#
# ICA needs no list. As in notebook 07, we describe each frequent word by its neighbours, and read each component
# from the words that reach farthest along it.

# %% tags=["nbval-ignore-output"]
described = categories.neighbourhoods(space.subset(studied))
components = categories.ica(described, plan.n_components, seed=0)
top = categories.top_words(components, 8)
for number in top.columns[:12]:
    print(f"{number:2}:", *top[number])

# %%
if example:
    months = {"january", "february", "march", "april", "june", "july", "august", "october", "november", "december"}
    assert max(len(months & set(top[number])) for number in top) >= 6

# %% [markdown]
# Some components are categories of the language, such as the months. Some are the subject of one article, and some are
# furniture, such as the headings that end each page. ICA cannot tell these apart. A concordance can.
#
# **Your corpus.** Try two more seeds, and name only the components that come back each time, as in notebook 09.
#
# ## 7. A map
#
# A self-organizing map shows how the groups lie in relation to each other. We map the top words of the first eight
# components, in a colour for each. The map sees the word vectors, and not the colours.

# %%
colour = {word: plots.COLOURS[number] for number in top.columns[:8][::-1] for word in top[number]}
vectors = space.subset(list(colour)).normalise().dense().astype(float)
som = SOM(7, 9, final_radius=0.7).fit(vectors)
maps.labelled(som, vectors, list(colour), colours=colour)
plt.show()

# %% [markdown]
# Words of one colour keep together, which is no surprise: we chose them for being alike. What the map adds is which groups
# are adjacent, and which words stray from their group. Before you build an argument on two groups being adjacent, train
# the map with `init="sample"` and a few values of `random_state`, and see whether they stay so.
#
# ## 8. A complexity profile
#
# Last, back to notebook 01. Its scores depend on the length of the text, so we cut up to five samples from the start
# of the corpus, and the Declarations, all to the same number of characters. (For a script without spaces, such as
# Chinese, this step stops with a message. Skip it, or segment the text first.)

# %%
declarations = datasets.udhr()
samples = project.samples(files, length=min(map(len, declarations.values())))
mine = complexity.profile({f"sample {i}": sample for i, sample in enumerate(samples, 1)}, repeats=3)
languages = complexity.profile({name: whole[: len(samples[0])] for name, whole in declarations.items()}, repeats=3)
draw.profile(languages, mine)
plt.show()

# %%
pd.concat([mine, languages.loc[["English", "Finnish"]]]).rename_axis("text").round(2)

# %% [markdown]
# The samples agree with each other, and they are nowhere near English. On the syntactic score, this English text
# passes for Finnish! The Declaration repeats its phrases (*everyone has the right to*), and an encyclopedia keeps
# bringing in new words. Notebook 01 could compare languages only because the content was the same in all of them. With
# your own text, the profile measures language and genre together.

# %% [markdown] question="genre_or_language"
# You find that your Swedish song lyrics score far from the Swedish Declaration. Name two explanations that have
# nothing to do with the grammar of the songs, and a comparison that would be fairer.

# %% [markdown] answer="genre_or_language"
# Refrains repeat whole lines, and a compressor gains so much from those that shuffling the words costs more than
# in prose. The vocabulary may be smaller or larger, and the syntactic score follows the type/token ratio. Lyrics also
# lack the punctuation that marks off sentences. A fairer comparison takes lyrics on both sides, cut to the same
# length and with repeated lines removed, and uses several samples of each, so that the difference between the groups
# can be set against the spread within them.

# %% [markdown]
# ## Your project
#
# Choose a question that could come out either way, and for which you can name a comparison.
#
# | Question | Material | Method | Compare with |
# | --- | --- | --- | --- |
# | Has a word changed its meaning? | Newspapers or speeches from two periods | `project.neighbour_overlap` between their spaces (04) | The overlap between two halves of one period |
# | Do two groups talk differently about one thing? | Two parties' speeches; good and bad reviews | Keywords, concordances, neighbours | The same documents, dealt into two groups at random |
# | Does a field have categories of its own? | Recipes, patents, game forums | ICA (07) and LDA (08) against a list written beforehand | The same list in `datasets.english()` |
# | Which categories does a text never spell out? | Any large corpus | Easy and hard categories (09) | The words' frequencies |
# | Is simplified language simpler? | Plain-language and ordinary news | Complexity (01), Morfessor (03) | Several samples of each, of one length |
# | Who wrote it? | Books by three authors | Compression distance (02) | Passages held back, whose author you know |
# | Can you make a dictionary for a small language? | A book and its translation | `bilingual` (06), with `lists.pairs` | Forms against lemmas; a tenth of the text against all |
# | Do verbs group by their grammar in your language? | A treebank | Maps (10, 11) with features as in 12 and 13 | Shuffled class labels |
# | Can agents keep a language while its speakers change? | None | Language games (14, 15) | Ten seeds with no change of speakers |
#
# Hand in a notebook that runs from top to bottom, with at most 2,000 words of your own text. It is marked out of 20.
#
# | Criterion | 4 points | 2 points | 0 points |
# | --- | --- | --- | --- |
# | **Question** | Could come out either way; your prediction is written down before the result | Clear, but with no prediction | A tour of methods |
# | **Data** | Source, permission, size and cleaning are given; concordances show that you read it | Source and size only | Unknown origin |
# | **Method** | Fits the question; each setting has a reason, and was not chosen on the test | Fits, with unexplained defaults | Does not address the question |
# | **Evidence** | A baseline or control, the coverage, and the spread over seeds, halves or resamples | One of these | Chosen examples only |
# | **Interpretation** | Claims no more than was shown; discusses a failure and a rival explanation; figures can be read alone | Sound, but with no limits stated | Contradicts the results |
#
# Odd marks lie between the columns. **A well-tested "no" earns as much as a "yes".** A notebook that does not run is
# returned to be mended.
#
# ## Practical matters
#
# **Keep your space.** `counts.save("my_counts.npz")` writes it, and `spaces.load("my_counts.npz")` reads it back. On
# Binder, download the file. Counts of rare words can give away what a private text said, so share them as carefully
# as the text.
#
# **Others' vectors.** `spaces.load` also reads the files of word2vec, fastText and GloVe. For an analogy, ask for the
# neighbours of a sum of vectors:
#
# ```python
# king, man, woman = map(space.vector, ["king", "man", "woman"])
# space.neighbours(king - man + woman, exclude=["king", "man", "woman"])
# ```
#
# **A large corpus** is streamed from disk, and counted on all your cores. A request that would not fit in memory is
# refused, with a way out. If your university has a Dask cluster, the same calls run there and give the same result:
#
# ```python
# from lablib import parallel
#
# with parallel.cluster("tcp://scheduler:8786"):
#     counts = spaces.count(text.read("dump/"), n_words=200_000, n_features=5000)
# ```
#
# ## What we found
#
# - A corpus is a sample of something. Keywords and concordances tell you of what.
# - With a few hundred thousand tokens, groups of frequent words are real, and most single neighbours are not reliable.
# - Without a published figure, you make your own yardstick: the other half, shuffled labels, a second sample.
#
# None of these checks can tell you that a pattern *matters*, or that it belongs to the language and not to your sources.
#
# **To discuss.** If two occupations lie on opposite sides of *he* and *she* in your space, what have you learned
# about: the language, the writers, or the world? Whose permission do you need to study a forum's posts?
#
# **To read.** The thesis, section 4.4 and chapter 8. Dunning (1993), *Accurate Methods for the Statistics of Surprise
# and Coincidence*, for $G^2$. Antoniak and Mimno (2018), *Evaluating the Stability of Embedding-based Word Similarities*.
