# %% [markdown]
# # 00 · Start here
#
# **How much can a computer find out about a language that nobody has explained to it?**
#
# More than you might think. In this workbook a file compressor sorts the languages of Europe into their
# families, a table of word counts finds out that *magpie* goes with *sparrow*, a map arranges Finnish verbs
# by meaning without knowing a word of Finnish, and a crowd of small programs agrees on names for colours.
# Nobody gives these methods the right answers to learn from, which is why they are called **unsupervised**.
# You will build each method yourself, run it on real text, and set your result beside a published one. The
# published ones come from two works:
#
# - **the thesis**: Tiina Lindh-Knuutila (2014), *Computational Modeling and Simulation of Language and
#   Meaning: Similarity-Based Approaches*. Numbers such as "equation 4.14" and "Table 5.1" point there.
# - **the verb paper**: Krista Lagus, Anu Airola and Mathias Creutz (2002), *Data Analysis of Conceptual
#   Similarities of Finnish Verbs*.
#
# After this notebook you will be able to count types and tokens, test Zipf's law, compute an entropy, and
# use a compressor as a measuring instrument. It takes about 45 minutes. You need some Python and a little
# NumPy, and no linguistics.
#
# ## How the workbook works
#
# Run a cell with **Shift+Enter**. The outputs that you see were stored so that the page reads like a book,
# but Python knows nothing until you have run the cells, from the top. Start with this one.

# %%
import random

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import complexity, datasets, plots
from lablib.course import check
from lablib.plots import languages as draw

plots.use_style()

# %% [markdown]
# You will meet four kinds of stops on the way.
#
# | Stop | What you do |
# | --- | --- |
# | **Exercise** | Replace `...` with your code and run the cell. Then run the `check` below it, as often as you like. It says *not attempted*, *correct*, or gives a hint. Exercises are *warm-up*, *core* or *challenge*. |
# | **Question** | Write a few sentences. Your instructor marks these. |
# | **Predict** | Commit to a guess before you scroll on, for the answer comes next. A wrong guess teaches you the most. |
# | `assert` | Nothing. It is a claim of the text, written so that the computer tests it. Silence means that it holds. |
#
# You can never get stuck: after each exercise, the story goes on with the version in `lablib`, the small
# package behind the workbook. (So your answer must do without `lablib`. It may use any other import, and your
# own earlier functions.) To read that version, run a cell such as `complexity.sentences??`.
#
# If a cell that you did not write fails, you have probably skipped one, or reused a name such as `words` in an
# experiment: *Run > Run All Above Selected Cell* puts that right, once you have renamed yours. Before you hand
# in, save the notebook and run `!lablib check 00_start_here.ipynb` in a cell: it marks your work as your
# instructor will. On Binder, **download your notebook before you leave**: nothing is kept there.
#
# ## Tokens and types
#
# Our first text is the Universal Declaration of Human Rights, which says the same thing in over 500
# translations. Here is a sentence that you may know, in English and in Finnish.

# %%
texts = datasets.udhr()
for language, start in [("English", "All human beings"), ("Finnish", "Kaikki ihmiset syntyvät")]:
    print(next(line for line in texts[language].splitlines() if line.startswith(start)).split(".")[0])

# %% [markdown]
# Word for word, the Finnish reads *all people are-born as-free and as-equal by-their-dignity and
# by-their-rights*. Where English has little words, Finnish has endings: *oikeuksi-lta-an* is "rights-by-their".
#
# "How many words?" has two answers. Each word on the page is a **token**. Each different word is a **type**.
# We put everything in lower case and keep letters only.

# %%
tokens = complexity.words("To be, or not to be.")
print(len(tokens), "tokens:", tokens)
print(len(set(tokens)), "types: ", sorted(set(tokens)))

# %% [markdown] task="type_token_ratio"
# Write `type_token_ratio`, the number of types as a share of the number of tokens. For *to be or not to be*
# it is 4/6. Run the check once before you write anything, to see what it says then.


# %% answer="type_token_ratio"
def type_token_ratio(tokens):
    """The number of types divided by the number of tokens. `tokens` is a list of strings."""
    return len(set(tokens)) / len(tokens)


# %%
check("type_token_ratio", type_token_ratio)

# %% [markdown]
# **Predict.** The two Declarations have the same content. Which has more tokens? Which has more types?

# %%
words = {language: complexity.words(texts[language]) for language in ["English", "Finnish"]}
sizes = pd.DataFrame({language: {"tokens": len(w), "types": len(set(w))} for language, w in words.items()}).T
sizes.assign(ratio=sizes.types / sizes.tokens).round(2)

# %% [markdown]
# Finnish needs fewer tokens and yet uses more types. Its words are built from pieces, and each combination of
# pieces is a new type. Linguists call the smallest pieces with a meaning **morphemes**, and the study of them
# **morphology**. Changing a word to suit its place in the sentence, as in *right, rights* or *bite, bit*, is
# **inflection**. **Syntax** is the level above, where words combine into sentences. **Semantics**, the study of
# meaning, is what most of this course is about.
#
# ## Zipf's law
#
# The types are far from equally busy.

# %%
frequencies = {language: complexity.frequencies(w) for language, w in words.items()}
frequencies["English"].head(8).to_frame().T

# %%
for language, counts in frequencies.items():
    print(
        f"{language}: the top ten types are {counts.head(10).sum() / counts.sum():.0%} of the tokens;",
        end=" ",
    )
    print(f"{(counts == 1).mean():.0%} of the types occur only once")

# %% [markdown]
# A few words are everywhere, and most words are rare. Number the types from the most frequent down, and call
# that number the **rank** $r$. **Zipf's law** says that the frequency $f$ falls as a power of the rank, with
# an exponent $a$ close to 1:
#
# $$f(r) \propto r^{-a} \qquad\text{or, taking logarithms,}\qquad \log f = \text{constant} - a \log r$$
#
# With $a = 1$, counts of 120, 60, 40, 30 would be perfect. On logarithmic axes, a power law is a straight line.

# %%
draw.zipf(frequencies)
plt.show()

# %% [markdown]
# Both lines are roughly straight, and end in stairs: the many words seen three times, twice and once. English
# starts higher and falls faster, because its articles and prepositions take so much of the text.

# %% [markdown] task="zipf_exponent"
# Estimate $a$. Put the counts in falling order, give them the ranks 1, 2, 3, ..., and fit a straight line to
# $\log f$ against $\log r$. `np.polyfit(x, y, 1)` returns a line's slope and intercept. Your function should
# give 1 for `np.array([40, 120, 30, 60])`.


# %% answer="zipf_exponent"
def zipf_exponent(counts):
    """The exponent a of Zipf's law. `counts` is an array of positive counts, in any order."""
    ranked = np.sort(counts)[::-1]
    ranks = np.arange(1, len(ranked) + 1)
    slope, _ = np.polyfit(np.log(ranks), np.log(ranked), 1)
    return -slope


# %%
check("zipf_exponent", zipf_exponent)

# %%
{language: round(complexity.zipf_exponent(counts), 2) for language, counts in frequencies.items()}

# %% [markdown]
# Both are below 1. This text is short, so the flat stair of words seen once has a large say in the fit. But
# the lesson holds at every size, and it will follow us through the course: **however much text you have, most
# types have hardly been seen**.
#
# ## Entropy
#
# I think of a letter from the Declaration, and you find it by asking questions that I answer with yes or no.
# A clever player asks about frequent letters first. The least number of questions that such a player needs,
# on average, is the **entropy** (equation 4.14). Its unit is the bit:
#
# $$H = -\sum_x p(x) \log_2 p(x)$$
#
# Read $-\log_2 p(x)$ as the surprise of seeing $x$, and $H$ as the average surprise. Take three letters with
# the probabilities ½, ¼ and ¼. Ask for the first: half of the time you are done, and otherwise one more
# question settles it. That makes 1.5 questions, and the formula agrees: ½·1 + ¼·2 + ¼·2.

# %% [markdown] task="entropy"
# Write `entropy`. It gets counts, not probabilities, and some of them may be zero. For `np.array([2, 1, 1, 0])`
# it should give 1.5.


# %% answer="entropy"
def entropy(counts):
    """The entropy in bits. `counts` is an array that says how often each outcome was seen."""
    p = counts[counts > 0] / counts.sum()
    return -np.sum(p * np.log2(p))


# %%
check("entropy", entropy)

# %% [markdown]
# Letters are not drawn one by one from a bag. After *q* you hardly need to ask. **Conditional entropy** is
# the uncertainty that is left once you have seen the letters before.
#
# **Predict.** English has 26 letters and a space, so blind guessing takes $\log_2 27 = 4.75$ bits. How many
# are left if you know the two letters before?

# %%
english = " ".join(words["English"])
for context in range(3):
    print(f"letters of context: {context}   bits per letter: {complexity.conditional_entropy(english, context):.2f}")

# %% [markdown]
# Each letter of context helps. What it saves is the **mutual information** between the context and the next
# letter (equation 4.15). Don't push this much further, though: with a long context, nearly every context
# occurs once in so short a text, and the count "predicts" its next letter perfectly by having memorised it.
#
# ## A compressor as a measuring instrument
#
# Entropy needs probabilities. There is another way to say how much information one particular text holds: its
# **Kolmogorov complexity** is the length of the shortest program that prints it. *abababab…* has a very
# short program. Random letters have nothing shorter than a print statement that lists them all.
#
# No algorithm can compute that length for every text. But a compressed file, with the program that unpacks
# it, *is* a program that prints the text. So a compressor gives us an upper bound, and the more regularity it
# finds, the lower the bound.
#
# **Predict.** These four strings are equally long. Put them in order of compressed size.

# %%
shuffler = random.Random(0)
strings = {
    "one phrase, repeated": ("all are equal " * len(english))[: len(english)],
    "the Declaration": english,
    "its words, shuffled": " ".join(shuffler.sample(words["English"], len(words["English"]))),
    "its letters, shuffled": "".join(shuffler.sample(english, len(english))),
}
bits = pd.Series({name: 8 * complexity.compressed_size(s) / len(s) for name, s in strings.items()})
bits.round(2).to_frame("bits per letter")

# %%
assert bits.is_monotonic_increasing
assert bits["its letters, shuffled"] > complexity.conditional_entropy(english, 0) > bits["the Declaration"]

# %% [markdown]
# The compressor, bzip2, knows no English. Still it notices when we spoil the order of the words, and notices
# more when we spoil the words themselves. With shuffled letters there is nothing left to find but their
# frequencies, and it cannot get below their entropy.
#
# That is the whole idea of the next notebook: **break one level of a language, and let the compressor tell
# you how much was there**.

# %% [markdown] question="pi_digits"
# A million digits of π are as hard for bzip2 as a million random digits. Is their Kolmogorov complexity high?
# What does your answer mean for anyone who measures languages with a compressor?

# %% [markdown] answer="pi_digits"
# No: a short program prints them, so their Kolmogorov complexity is low. bzip2 looks for one kind of
# regularity, repeated strings, and π has no more of those than chance gives. A compressed size is thus only an
# upper bound, and it describes the compressor as well as the text. A regularity of language that is not a
# repeated string, such as agreement between distant words, goes unseen, so languages that rely on such
# patterns will look more complex than they are.

# %% [markdown]
# ## What we found
#
# - The same content takes few tokens and many types in Finnish, and the reverse in English.
# - Word frequencies fall roughly as a power of rank, so most types are rare.
# - Entropy and compressed size both measure what is left to say once the regularities are known.
#
# None of these numbers knows what a word *means*. They also lean on our decision that a word is what stands
# between spaces, which fails outright for Chinese or Thai.
#
# **To discuss.** A monkey that hits letters and the space bar at random also produces something like Zipf's
# law. Does that make the law less interesting? Is *oikeuksiltaan* ("by their rights") one word or three?
#
# **To read.** The thesis, sections 2.1 and 4.2. Shannon (1948), *A Mathematical Theory of Communication*, is
# readable from its first page. Manning and Schütze (1999), *Foundations of Statistical Natural Language
# Processing*, chapters 1 and 2, treat Zipf's law and entropy.
