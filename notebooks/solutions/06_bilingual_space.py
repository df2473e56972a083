# %% [markdown]
# # 06 · A bilingual word space
#
# **Can a computer write a Finnish–English dictionary when it knows neither language?**
#
# The Rosetta Stone says the same thing in Egyptian and in Greek, and that was the key to the hieroglyphs. A
# parliament that translates every speech makes a Rosetta Stone each day. In notebook 04, words that keep the
# same company came out as neighbours. Here we let a word's company include *the translation of its sentence*,
# and see whether *vesi* comes out next to *water*.
#
# After this notebook you will be able to build one space for two languages, measure how well it translates
# (the thesis's Table 6.5), settle a question about Finnish endings that the thesis left open, and say what ICA
# adds to a space and what it doesn't (Table 6.6). It takes about 75 minutes. You need notebooks 04 and 05, and
# no Finnish.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import bilingual, categories, datasets, plots, text
from lablib.course import check, findings
from lablib.course.experiments import bilingual as experiment
from lablib.plots import bilingual as draw
from lablib.plots.spaces import explorer

plots.use_style()

# %% [markdown]
# ## Four sentences
#
# A **parallel corpus** is a text together with its translation. Here is a very small one.
#
# **Predict.** What is the Finnish for *dog*? For *sleeps*? Notice how you find out.

# %%
toy = [
    ("Koira nukkuu.", "The dog sleeps."),
    ("Kissa nukkuu.", "The cat sleeps."),
    ("Koira on märkä.", "The dog is wet."),
    ("Kissa on matolla.", "The cat is on the mat."),
]

# %% [markdown]
# You looked for a word that is there whenever *dog* is, and absent otherwise. Neither grammar nor word order
# came into it. The thesis does the same with no new machinery (Table 6.4): it pours a sentence and its
# translation into one bag, the **bilingual sentence context**, and counts which words share a bag.
#
# One precaution. Finnish *on* means "is", and has nothing to do with English *on*. The thesis lets such
# look-alikes share a row. We keep them apart by tagging each word with its language.

# %% [markdown] task="sentence_context"
# Write `sentence_context`. For `["koira", "on"]` and `["dog", "is"]` it should give
# `["fi:koira", "fi:on", "en:dog", "en:is"]`. Keep the order, and keep repeated words.


# %% answer="sentence_context"
def sentence_context(finnish, english):
    """One list of tagged words, the Finnish first. Both arguments are lists of strings."""
    return ["fi:" + word for word in finnish] + ["en:" + word for word in english]


# %%
check("sentence_context", sentence_context)

# %%
print(*bilingual.contexts(toy)[-1])

# %% [markdown]
# Now count. If word $w$ stands $n_s(w)$ times in context $s$, its entry for another word $c$ is
#
# $$X_{wc} = \sum_s n_s(w)\, n_s(c)$$
#
# In words: every token meets every other token of its bag. In the last context above, *fi:kissa* meets *en:the*
# twice.

# %% [markdown] task="meeting_counts"
# Write `meeting_counts`, which gives one word's row as a dict. Leave out the word itself, and the words that it
# never meets. For the contexts `[["a", "b", "b"], ["a", "a", "c"], ["b", "d"]]` and the word `"a"`, that is
# `{"b": 2, "c": 2}`.


# %% answer="meeting_counts"
def meeting_counts(contexts, word):
    """How often `word` meets each other word. `contexts` is a list of lists of strings."""
    met = {}
    for context in contexts:
        times = context.count(word)
        for other in context:
            if times and other != word:
                met[other] = met.get(other, 0) + times
    return met


# %%
check("meeting_counts", meeting_counts)

# %%
toy_counts = bilingual.count(toy)
toy_counts.subset(["fi:koira", "en:dog", "fi:kissa", "en:cat"], features=11).to_frame()

# %% [markdown]
# The rows of *koira* and *dog* are the same, but for the two cells where they meet each other. So are those of
# *kissa* and *cat*. **A word and its translation stand in the same bags, so they get nearly the same vector.**
# To translate is then to look for a nearest neighbour.

# %% [markdown] task="nearest_across"
# Write `nearest_across`: the word *of the other language* whose row has the highest cosine with the row of
# `word`. It must work in both directions. A word's first two letters are its language. With the rows
# `fi:koira` (1, 0), `fi:koirat` (2, 0), `en:dog` (3, 1) and `en:cat` (9, 9), the answer for `"fi:koira"` is `"en:dog"`.


# %% answer="nearest_across"
def nearest_across(vectors, word):
    """The nearest word of the other language. `vectors` is a DataFrame with the tagged words as its index."""
    others = vectors[[other[:2] != word[:2] for other in vectors.index]]
    # The length of the word's own vector is the same for every candidate, so it can't change the winner.
    cosines = others @ vectors.loc[word] / np.linalg.norm(others, axis=1)
    return cosines.idxmax()


# %%
check("nearest_across", nearest_across)

# %% [markdown]
# ## A real Rosetta Stone
#
# The Universal Declaration of Human Rights is a parallel corpus. But nobody has told us which sentence translates
# which, and translators split and join sentences as they please. Finding the pairs is called **sentence alignment**.
# Gale and Church (1993) found that it needs no dictionary: long sentences get long translations. Their method
# picks, of all the ways to pair two texts in order, the one in which the lengths agree best.

# %%
finnish, english = (
    [sentence for paragraph in whole.splitlines() for sentence in text.sentences(paragraph)]
    for whole in datasets.udhr(["Finnish", "English"]).values()
)
pairs = bilingual.align(finnish, english)
print(len(finnish), "Finnish and", len(english), "English sentences make", len(pairs), "pairs, such as:")
print(*pairs[14], sep="\n")

# %%
draw.lengths(pairs)
plt.show()

# %% [markdown]
# On the left the points lie along a line. On the right we have slipped by one sentence, and the line is gone.
# That contrast is all that the aligner has to go on. Now count, weight and translate. For so small a table,
# `bilingual.recommended` uses the PPMI of notebook 04.
#
# **Predict.** With so few sentences, which will be easier: a frequent little word such as *or*, or a noun such as
# *family*?

# %%
declaration = bilingual.recommended(bilingual.count(pairs, min_pairs=2))
for word in ["or", "and", "right", "everyone", "education", "family", "religion", "country"]:
    found = bilingual.translate(declaration, word, 1)
    print(f"{word:10} {declaration.frequencies['en:' + word]:3} tokens   {found.index[0]:16} {found.iloc[0]:.2f}")

# %% [markdown]
# The first five are right: *tai* is "or", *ja* "and", *oikeus* "right", *jokaisella* "everyone has" and *opetuksen*
# "of education". The last three are wrong (*joka* "which", *yhdessä* "together", *muun* "other"). A word that we
# have seen five times cannot be told from its chance companions. We need more text.
#
# ## The thesis's experiment
#
# The thesis used Europarl, the proceedings of the European Parliament. Our table was counted by the same
# `bilingual.count` from a small sample of Europarl and two other sources. Only the counts come with the workbook.

# %%
sources = datasets.finnish_english_sources()
pd.concat([sources, sources.sum().to_frame("all").T])

# %% [markdown]
# As in the thesis, the 10,000 most frequent word forms of each language are the rows, and the 1,000 most
# frequent of each are the columns. Its recipe has three steps.
#
# 1. Replace each count $x$ by $\log(1 + x)$, so that *the* and *of* don't drown the rest.
# 2. Keep 100 principal components and **whiten** them: scale each to variance 1, so that the first few, which
#    mostly measure frequency, have no more say than the others.
# 3. Rotate the axes by ICA. We leave this step for later, and you will see why we can.

# %%
forms = datasets.finnish_english()
space = bilingual.thesis_space(forms)
print(forms, "->", space)
space.neighbours("en:water", 6).round(2).to_frame().T

# %% [markdown]
# *Veden* and *vettä* are forms of *vesi*, "water". Nobody told the space that there are two
# languages in it. Do they keep to separate corners?

# %%
glosses = {
    "fi:poliisi": "en:police", "fi:mies": "en:man", "fi:joukkue": "en:team",
    "fi:komissio": "en:commission",
    "fi:teksti": "en:text", "fi:hiiren": "en:mouse", "fi:veden": "en:water",
}  # fmt: skip
draw.twins(space, glosses)
plt.show()

# %% [markdown]
# They don't. Each word lies near its translation, and what divides the plane is subject matter: parliament, news
# and software, our three sources. A context as wide as a sentence tells what a word is *about*.
#
# ## How often is it right?
#
# Examples that an author picks prove little. The thesis took the 30 most frequent nouns of each language and asked
# whether a translation is among a noun's $N$ nearest neighbours. It calls the share of such nouns
# **precision**, in a looser sense than notebook 05's: one hit among the $N$ is enough. Note that *both*
# languages compete for those places, which makes this test harder than your `nearest_across`.

# %% [markdown] task="precision_at"
# Write `precision_at`: the share of words with at least one accepted translation among their first `n`
# neighbours. Take the neighbours `{"koira": ["cat", "dog"], "talo": ["house", "home"]}` and the accepted answers
# `{"koira": {"dog"}, "talo": {"house", "home"}}`. The precision is 0.5 at `n=1`, and 1.0 at `n=2`.


# %% answer="precision_at"
def precision_at(neighbours, accepted, n):
    """`neighbours` maps each word to a list, nearest first. `accepted` maps the same words to sets."""
    hits = [any(other in accepted[word] for other in found[:n]) for word, found in neighbours.items()]
    return sum(hits) / len(hits)


# %%
check("precision_at", precision_at)

# %% [markdown]
# The thesis checked each answer by hand. Our judge is FreeDict, a dictionary made from Wiktionary: any inflected
# form of a listed translation passes. The row 4* also accepts part of a compound, such as *member* for
# *jäsenvaltiot* ("member states").
#
# **Predict.** Is it easier to translate from Finnish or from English?

# %%
published = datasets.published("table_6_5")
on_30 = bilingual.precision(space, datasets.translation_test(30))
on_200 = bilingual.precision(space, datasets.translation_test(200))
pd.concat({"thesis": published, "ours, 30 nouns": on_30, "ours, 200 nouns": on_200}, axis=1).dropna().round(2)

# %% [markdown]
# For about half of the nouns, the very nearest of 20,000 words is a translation. We are below the thesis, with
# only a sample of its corpus. Don't read much into the second decimal, though:

# %%
for nouns, table in [(30, on_30), (200, on_200)]:
    low, high = experiment.share_interval(table.loc["1", "fi"], nouns)
    print(f"From Finnish, {nouns} nouns: {table.loc['1', 'fi']:.2f}, with a 95% interval of {low:.2f} to {high:.2f}")

# %% [markdown]
# With 30 nouns, each is worth three points, and our interval takes in the thesis's 0.67. That is why we also test on
# 200. A number never says *why* a method fails, so read the failures too. Here are those of the Finnish nouns that
# have no accepted translation among four neighbours.

# %%
judged = bilingual.judge(space, datasets.translation_test(30))
failed = judged[(judged["language"] == "fi") & (judged["rank"] > 4)]
meanings = {
    "fi:jäsen": "member (also a title: Mr, Mrs)", "fi:puhemies": "speaker of a parliament", "fi:mieltä": "mind, opinion",
    "fi:huomioon": "into attention", "fi:asetukset": "settings", "fi:kyse": "matter in question",
    "fi:valintaikkuna": "dialog box", "fi:puheenjohtaja": "chair of a body", "fi:jäsenvaltioiden": "of the member states",
    "fi:tavalla": "in a manner", "fi:muotoilu": "shaping, format", "fi:taulukon": "of the table or sheet",
    "fi:käyttöön": "into use",
}  # fmt: skip
pd.DataFrame({"means": failed.index.map(meanings), "neighbours": failed["neighbours"].str.join(", ")})

# %% [markdown] question="whose_fault"
# Sort these failures into at least three kinds, with an example of each. In which is the space wrong, and in
# which the test? (*Arvoisa puhemies*, "honoured speaker", opens a speech, as *Mr President* does in English.)

# %% [markdown] answer="whose_fault"
# (1) The dictionary lacks a translation that is right in this corpus: *muotoilu* is *formatting*, *asetukset* are
# *options*, and the Parliament's *puhemies* is its *President*. Here the test is wrong, and a person would have
# given the point. (2) One word answers to two: *jäsenvaltioiden* is *member states*, and no single neighbour can
# be right. That is a limit of both, since both work word by word. (3) The noun lives in a fixed phrase, which is
# translated as a whole: *samaa mieltä*, "of the same mind", is *agree*. (4) A companion beats the translation:
# *puheenjohtaja* finds *Prodi*, who held the chair. Here the space is wrong. It cannot tell "means the same" from
# "is said in the same breath". So our figure understates what a person would accept, and differs from the thesis's
# in its judge as well as its corpus.

# %% [markdown]
# ## The open question: Finnish endings
#
# In the thesis it is harder to translate from English, and our figures lean the same way. The thesis suspects the
# Finnish endings, and leaves it to others to try without them. A word's **lemma** is its
# dictionary form: *house* for *houses*.

# %%
test = datasets.translation_test(200)
answers = test[(test["word"] == "en:commission") & test["partner"].str.startswith("fi:komissio")]["partner"]
forms.frequencies[answers].sort_values(ascending=False, kind="stable").to_frame().T

# %% [markdown]
# All of these are *the Commission*: "of the Commission", "to the Commission", and so on. English *commission* stands
# in all their sentences, and each Finnish form in only some. So for each Finnish form there is one obvious English
# partner, while the English word has no Finnish word that matches the whole of it. The cure is to add the forms up.

# %% [markdown] task="merge_forms"
# Write `merge_forms`, which replaces the rows of a lemma's forms by their sum. A word that `lemmas` doesn't list
# keeps its row. With the rows `talo` (1, 2), `talon` (3, 0) and `ja` (5, 5), and `lemmas = {"talo": "talo",
# "talon": "talo"}`, the result has the rows `talo` (4, 2) and `ja` (5, 5), in any order. `groupby` helps.


# %% answer="merge_forms"
def merge_forms(counts, lemmas):
    """A DataFrame with a row for each lemma. `counts` is a DataFrame by word; `lemmas` a dict from form to lemma."""
    return counts.groupby(lambda word: lemmas.get(word, word)).sum()


# %%
check("merge_forms", merge_forms)

# %%
apart = forms.subset([*answers, "en:commission"])
together = bilingual.merge(apart, dict.fromkeys(answers, "fi:komissio"))
for name, table in [("the best single form", apart), ("all forms together", together)]:
    print(f"Cosine of 'commission' with {name}: {table.weight('ppmi').neighbours('en:commission').max():.2f}")

# %% [markdown]
# Our second table was counted from the same pairs, after the program simplemma had put every word of both
# languages in its dictionary form. It keeps 5,000 lemmas of each language.
#
# **Predict.** If the thesis's suspicion is right, what should happen to the gap between the two directions?

# %%
lemmas = datasets.finnish_english(lemmas=True)
lemma_test = datasets.translation_test(200, lemmas=True)
on_lemmas = bilingual.precision(bilingual.thesis_space(lemmas), lemma_test)
rows = {
    "forms": on_200,
    "forms, with as few rows as the lemmas": bilingual.precision(space.subset(len(lemmas)), test),
    "forms, searching the other language only": bilingual.precision(space, test, across=True),
    "lemmas": on_lemmas,
}
pd.DataFrame({name: table.loc["1"] for name, table in rows.items()}).T.round(2)

# %% [markdown]
# Both directions gain a lot, English the most, and the gap closes. The two middle rows are controls. The second shows
# that the gain does not come from having fewer words to choose among. The third shows how the English nouns were
# losing: with no Finnish form to match them well, another *English* word came first. All this is what the thesis
# suspected. But mind the intervals: on 200 nouns the gain is beyond doubt, while a gap as small as ours could be chance.
#
# ## A better recipe
#
# Why 100 dimensions? To choose a setting we need other nouns than those that we report on, as in notebook 05. The
# **tuning nouns** are the next 200 of each language. `bilingual.recommended` is the recipe that did best on them:
# square roots in place of logarithms, and 500 whitened components. We can cut it down to see what the dimensions buy.

# %%
best = bilingual.recommended(lemmas)
tuning = datasets.translation_test("tuning", lemmas=True)
by_size = {size: bilingual.precision(best.subset(features=size), tuning).loc["1"] for size in (10, 30, 100, 300, 500)}
draw.dimensions(pd.DataFrame(by_size).T)
plt.show()

# %% [markdown]
# A few dimensions put a word in the right subject. To single it out among the words of that subject takes hundreds,
# and then the curve levels off. Now, once, the test nouns.

# %%
on_best = bilingual.precision(best, lemma_test)
draw.precision({"forms": on_200, "lemmas": on_lemmas, "lemmas, recommended recipe": on_best}, published)
plt.show()

# %% [markdown]
# On 200 nouns, the lemmas take us up to the thesis's dashed line or past it, and the recipe adds a little
# more. Preparing the words mattered more than the mathematics.
#
# ## A dictionary from nothing
#
# A nearest neighbour always exists, even for a word with no translation. Can the space tell when to trust itself?
# A simple check: translate there and back, and see whether you come home.

# %% [markdown] task="mutual_pairs"
# `cosines` has Finnish words as its rows and English words as its columns. Write `mutual_pairs`, which returns
# the (row, column) pairs that are each other's best. In the table below, both rows prefer *dog*, but *dog*
# prefers *koira*, so the answer is `{("koira", "dog")}`.
#
# | | dog | cat |
# | --- | --- | --- |
# | koira | 0.9 | 0.2 |
# | pentu ("puppy") | 0.8 | 0.3 |


# %% answer="mutual_pairs"
def mutual_pairs(cosines):
    """The set of (row, column) pairs that are each other's nearest. `cosines` is a DataFrame without ties."""
    best_column, best_row = cosines.idxmax(axis=1), cosines.idxmax(axis=0)
    return {(row, column) for row, column in best_column.items() if best_row[column] == row}


# %%
check("mutual_pairs", mutual_pairs)

# %%
lexicon = bilingual.lexicon(best, n_words=2000)
print(len(lexicon), "pairs among 2,000 lemmas of each language. Every 100th:")
lexicon[50::100].round(2).T

# %%
guesses = bilingual.judge(best, lemma_test, 1, across=True)
comes_home = guesses.index.isin([*lexicon["word"], *lexicon["partner"]])
right = (guesses["rank"] == 1).groupby(np.where(comes_home, "comes home", "does not"))
right.agg(nouns="size", precision="mean").round(2)

# %% [markdown]
# The check gives up on some nouns, and about half of those would have been wrong, so what is left is cleaner. This is the trade
# between precision and recall from notebook 05. Try the space yourself: type a lemma with its tag, such as
# `en:money`. This version has PPMI weights and is not reduced, so that it can show *why* two words are near.

# %% tags=["nbval-ignore-output", "explorer"]
explorer(lemmas.weight("ppmi"), "en:money")

# %% [markdown]
# ## What ICA adds, and what it doesn't
#
# We still owe the thesis its third step. **Independent component analysis** (ICA) turns the axes of the whitened
# space until, along each axis, a few words stick far out and the rest stay near zero. Notebook 07 shows how. For
# now, it is enough that it only *rotates*.
#
# **Predict.** How much will ICA improve the precision?

# %%
rotated = experiment.components(space)
with_ica = bilingual.precision(rotated, test)
pd.concat({"without ICA": on_200, "with ICA": with_ica}, axis=1).drop("coverage").round(2)

# %% [markdown]
# Not at all. A rotation moves no word nearer to another, so every cosine is what it was. Table 6.5 is a result
# about counting and whitening, and says nothing about ICA. What the rotation changes is the *coordinates*.

# %%
draw.profiles({"before ICA": space.to_frame(), "after ICA": rotated}, ["en:women", "fi:naisten"])
plt.show()

# %% [markdown]
# Before, *women* is a little of everything. After, it is mostly one thing, and *naisten* ("of women") is the same
# thing. So an axis can be read, by listing the words that reach farthest along it.

# %% tags=["nbval-ignore-output"]
top = categories.top_words(rotated, 8)
for word in ["en:women", "en:water", "en:police", "en:chart"]:
    print(*top[rotated.loc[word].idxmax()])
print(f"\nComponents with both languages among their top words: {experiment.mixed_share(rotated):.0%}")

# %%
assert np.allclose(with_ica, on_200, atol=0.011)
assert rotated.loc["en:women"].idxmax() == rotated.loc["fi:naisten"].idxmax()
assert rotated.loc["en:women"].max() > 2 * np.abs(space.vector("en:women")).max()
assert experiment.mixed_share(rotated) > 0.7

# %% [markdown]
# Each is a topic in two languages at once (*miesten* "of men", *veden* "of water", *poliisi* "police", *arvot*
# "values"). The thesis prints three such components in Table 6.6: countries, values, and words of difference. Here
# is the one of ours that has most in common with each.

# %% tags=["nbval-ignore-output"]
counterparts = experiment.counterparts(rotated)
for name, (shared, ours) in counterparts.iterrows():
    print(f"{name}: {shared} of the thesis's 14 words" + (f", in\n   {ours}" if shared else ""))
assert counterparts["shared"].max() < 12

# %% [markdown]
# In the stored run, *values* comes back in part (*arvoja* "values", *kunnioittaminen* "respect"), and the other two
# do not. Even that depends on ICA's random start: try `seed=3` in `experiment.components`. The *kind* of result carries
# over to another corpus. The components themselves are what that corpus happens to talk about.

# %% [markdown] question="why_rotate"
# A colleague writes: "ICA finds translations with a precision of 0.67." What is misleading about this, and what
# control experiment shows it? Name a task for which you would want the ICA step all the same.

# %% [markdown] answer="why_rotate"
# It credits ICA with what the bilingual contexts, the weighting and the whitening did. The control is the same
# pipeline without the rotation, which gives the same neighbours, because cosines don't change under a rotation.
# ICA is worth having whenever single coordinates are used: to name the topics of a corpus, to pick out all the
# words of one topic in both languages, or to keep only each word's few largest values.

# %% [markdown]
# ## What we found

# %%
on_best_30 = bilingual.precision(best, datasets.translation_test(30, lemmas=True))
runs = [(on_30, 30, "forms"), (on_best_30, 30, "lemmas, our recipe"), (on_best, 200, "lemmas, our recipe")]
findings.table(row for run in runs for row in experiment.precision_findings(*run, rows=["1"])).drop(columns="source")

# %% [markdown]
# - Sharing a sentence with its translation is enough to put two languages in one space.
# - "Reproduced" means only that the thesis's figure lies in our interval, and with 30 nouns the intervals are wide.
#   On 200 nouns, lemmas and our recipe beat the thesis in both directions. On the 30 most frequent Finnish nouns
#   they do not: those are full of titles, set phrases and software terms, as you saw.
# - Finnish spreads a word over many forms. Lemmas raise the precision, and the Finnish queries' lead disappears.
# - ICA gives axes that can be read. It does not give better neighbours.
#
# **Limits.** The method needs translated text, which most pairs of languages have little of. It gives each word
# one vector, whatever its senses; it translates words and not phrases; and we tested only frequent nouns, the
# easiest case. Our corpus and our judge both differ from the thesis's.
#
# **To discuss.** Has the space learned what *vesi* means, or only that it goes with *water*? Would your answer
# change for a person who learned it from a dictionary? Go back to the Declaration and put another language in
# the place of Finnish (`datasets.translations()` lists them): for which kind of language do you expect the best results?
#
# **To read.** The thesis, sections 4.4.2 and 6.4. Gale and Church (1993), *A Program for Aligning Sentences in
# Bilingual Corpora*. Koehn (2005), *Europarl: A Parallel Corpus for Statistical Machine Translation*.
