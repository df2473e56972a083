# %% [markdown]
# # 12 · A map of verbs from grammar alone
#
# **Hide every word around a verb, and keep only the endings. Can you still tell what the verb means?**
#
# In English that leaves you next to nothing. In Finnish, the endings say who does what to whom, where from
# and where to. Levin (1993) argued that verbs which behave alike in grammar tend to mean alike. Lagus, Airola
# and Creutz put that idea to a machine: they described 600 Finnish verbs by nothing but the grammar of three
# neighbouring words, and let a self-organizing map sort them. This notebook repeats their first experiment,
# from raw text to the score.
#
# After it you will be able to read a Finnish case ending, turn analysed text into conditional probabilities,
# explain the regions of a map by its component planes, and score a clustering against chance. It takes about 80
# minutes. You need the map of notebook 10, and no Finnish: every word comes with a gloss.

# %%
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import datasets, plots, verbs
from lablib.course import check
from lablib.course.experiments import verbs as experiments
from lablib.plots import maps
from lablib.plots import verbs as draw

plots.use_style()

# %% [markdown]
# ## Finnish cases in five minutes
#
# English says *in the house*, *out of the house*, *into the house*. Finnish takes *talo*, "house", and adds an
# ending. Each such form is a **case**, and there are fifteen. A **morphological analyser** takes a word form
# apart again. It gives the dictionary form (the **lemma** of notebook 06), the part of speech (`pos`) and the
# case. Here it is, running on the ten cases that matter most.

# %%
house = {
    "talo": "the house (as the subject)",
    "talon": "of the house; the whole house (as the object)",
    "taloa": "some of the house (as the object)",
    "talossa": "in the house",
    "talosta": "out of the house; about the house",
    "taloon": "into the house",
    "talolla": "at the house; with the house",
    "talolta": "from the house",
    "talolle": "to the house",
    "taloksi": "(turning) into a house",
}
verbs.analyse(list(house))[["form", "lemma", "pos", "case"]].assign(English=house.values())

# %% [markdown]
# The labels abbreviate Latin names: nominative, genitive, partitive; inessive, elative, illative; adessive,
# ablative, allative; translative. You need only the English. Now the paper's first example, and the same words
# in another order.

# %%
verbs.analyse("Lapset ajoivat kaupunkiin. Kaupunkiin ajoivat lapset.").assign(
    English=["children", "drove", "into-city", "", "into-city", "drove", "children", ""]
)

# %% [markdown]
# Both sentences say that the children drove to the city. The ending, not the place, tells you which word is the
# doer and which the goal. Such parts in an event are called **semantic roles**. `Fin` marks a **finite** verb,
# one with a tense and a person, around which a clause is built. (*Drove* is finite; *to drive* and *driving* are
# not.)
#
# Here is what makes this useful: **the verb chooses the case**.

# %%
examples = {
    "Perhe asuu Helsingissä": "the family lives in-Helsinki",
    "Tyttö rakastui poikaan": "the girl fell-in-love into-the-boy",
    "Hallitus luopui hankkeesta": "the government gave-up out-of-the-project",
    "Luin kirjan": "I-read the-book (to the end)",
    "Luin kirjaa": "I-read some-of-the-book (I was reading it)",
}
last_words = verbs.analyse(list(examples)).groupby("sentence").last()
pd.DataFrame({"word for word": examples.values(), "last word's case": last_words["case"].tolist()}, list(examples))

# %% [markdown]
# A Finn falls in love *into* someone and gives up *out of* something. The last two sentences show the two cases
# of an object. An action that reaches its result takes the genitive, and one that goes on without a result takes
# the partitive. Keep that pair in mind: the map will find it. (You can analyse any Finnish that you like. A rare word
# makes the analyser load its whole dictionary, which takes 1 GB of memory.)
#
# ### The analyser has to guess
#
# A form can have several **readings**. Our analyser, Pykko, lists them all. *Tuli* is "came" or "fire".

# %%
pd.DataFrame(verbs.readings("tuli"))[["lemma", "pos", "case", "verbform"]]

# %% [markdown]
# `verbs.analyse` picks one reading, by how common its lemma is and how well it goes with the neighbours. The
# weights of those clues were fitted on one file of the Turku Dependency Treebank, in which people have labelled
# every word. This is how often it agrees with them on another file.

# %%
datasets.analyser_accuracy().round(3)

# %% [markdown]
# So three or four words in a hundred get a wrong lemma or case. The paper used a commercial parser, for which it
# quotes 2 to 7% errors. We will come back to what such errors do to a map.
#
# ## From a sentence to 63 numbers
#
# The paper keeps only what is visible in a neighbour's form, 21 **morphosyntactic features** in all. It names
# their kinds but gives no list. Ours has the fifteen cases; two infinitives (`Inf1`, "to do", and `Inf3`, as in
# "go *to eat*"); adverbs; **adpositions** (words like *towards*, which in Finnish mostly follow their noun);
# digits; and punctuation.

# %%
tokens = verbs.analyse("Haluan lähteä syömään.")  # I-want to-leave to-eat
marks = verbs.features(tokens).set_axis(tokens["form"].tolist())
marks.loc[:, marks.any()].astype(int)

# %% [markdown]
# Each feature is looked for at three positions: the token before the verb (-1), and the two after it (+1 and +2).
# That makes 21 × 3 = 63 features such as `Ill:+1`, "the next word is in the *into* case".

# %% [markdown] task="context_features"
# Write `context_features`. `tags` lists one feature for each token of a sentence, with `""` for a token that
# has none, and `place` is the verb's index. Return the set of the features at -1, +1 and +2, each written as in
# the example. Positions outside the sentence give nothing.
#
# `context_features(["Nom", "", "Ill"], 1)` should give `{"Nom:-1", "Ill:+1"}`.


# %% answer="context_features"
def context_features(tags, place):
    """The set of features around the token at `place`. `tags` is a list of strings."""
    return {
        f"{tags[place + offset]}:{offset:+}"
        for offset in (-1, 1, 2)
        if 0 <= place + offset < len(tags) and tags[place + offset]
    }


# %%
check("context_features", context_features)

# %% [markdown]
# One sentence says little about a verb. So we average over all its finite forms in a corpus, and each of the 63
# numbers becomes a **conditional probability**:
#
# $$x_{f,\,d}(v) = P(f \text{ at position } d \mid v) = \frac{\text{occurrences of } v \text{ with } f \text{ at } d}{\text{occurrences of } v}$$
#
# A toy corpus has three sentences with *ajaa*, "drive". Work out its `Nom:-1` and `Ill:+1` before you run the cell.

# %%
toy = verbs.analyse(
    [
        "Lapset ajoivat kaupunkiin.",  # children-Nom drove into-city-Ill
        "Lapset ajoivat kaupunkia kohti.",  # children-Nom drove city-Par towards
        "Eilen ajoin metsään.",  # yesterday I-drove into-forest-Ill
    ]
)
verbs.encode(verbs.count(toy), "morphosyntax").contexts("ajaa").round(2)

# %% [markdown] task="context_probabilities"
# Write `context_probabilities`. Each sentence is a list of `(lemma, tag)` pairs. Return a dict from each feature
# that was seen around `verb` to its conditional probability. You may call your `context_features`.
#
# For `[[("lapsi", "Nom"), ("ajaa", ""), ("koti", "Ill")], [("ajaa", ""), ("koti", "Ill")]]` and `"ajaa"` it should
# give `{"Nom:-1": 0.5, "Ill:+1": 1.0}`.


# %% answer="context_probabilities"
def context_probabilities(sentences, verb):
    """P(feature at a position | verb), as a dict. `verb` is a lemma that occurs at least once."""
    counts, occurrences = Counter(), 0
    for sentence in sentences:
        for place, (lemma, _) in enumerate(sentence):
            if lemma == verb:
                occurrences += 1
                for offset in (-1, 1, 2):
                    if 0 <= place + offset < len(sentence) and (tag := sentence[place + offset][1]):
                        counts[f"{tag}:{offset:+}"] += 1
    return {feature: count / occurrences for feature, count in counts.items()}


# %%
check("context_probabilities", context_probabilities)

# %% [markdown]
# The paper counted in 13.6 million words of newspapers. The workbook comes with counts that `verbs.analyse` and
# `verbs.count` made from a little over half as much, mostly the headlines and first paragraphs of a tabloid.

# %%
counts = datasets.finnish_verbs()
space = verbs.encode(counts, "morphosyntax")
gloss = datasets.verb_glosses()  # model-labelled: one short sense for each verb
print(datasets.finnish_sources().to_dict())
print(
    f"{datasets.finnish_sources().sum():,} words; {space}; the rarest verb has {space.frequencies.min()} finite forms"
)

# %% [markdown]
# **Predict.** Which case will follow *saapua* (arrive)? Which *asua* (reside)? And which kind of object goes with
# *voittaa* (win), and which with *etsiä* (search)?

# %%
draw.profiles(space, ["saapua", "matkustaa", "asua", "luopua", "voittaa", "etsiä", "yrittää"], gloss)
plt.show()

# %%
next_case = space.to_frame()[[f"{case}:+1" for case in verbs.CASES]].idxmax(axis=1)
assert next_case[["saapua", "asua", "voittaa", "etsiä"]].tolist() == ["Ill:+1", "Ine:+1", "Gen:+1", "Par:+1"]

# %% [markdown]
# All seven usually have a subject before them. The middle panel is where they differ: you arrive and
# travel *into*, reside *in*, give up *out of*, and try *to do*. Winning has a result, so it takes the genitive.
# Searching need not, and takes the partitive. The third panel echoes the second, because an adjective takes the
# case of its noun: a window this small can read the role of a phrase from its first word.
#
# ## The map
#
# Now each verb is a point in 63 dimensions. As in the paper, we train a map of 140 units on the 600 points. Each
# verb goes to its best-matching unit, so the units are clusters, and neighbouring units are similar clusters.
#
# The paper's Figure 1 shows its map with four regions enlarged. Here is ours. The map never saw the English: we
# write it on afterwards.

# %%
som = verbs.verb_map(space)
english = [gloss[word] for word in space.words]
maps.with_insets(som, space.matrix, english, around=["knock out", "be shocked", "travel", "try"])
plt.show()

# %% [markdown]
# Region A holds much of what the paper calls the destructive use of power: knocking out, crushing, toppling. B is
# about being upset, C about moving towards a goal, and D about ability and will. None of it is pure: *signing* lies
# beside *blowing up*. On the small map, darker units are further from their neighbours, so D is a world of its own.
#
# We chose these four regions because they read well, as authors do. Judge the rest for yourself: click any unit,
# or type a gloss.

# %% tags=["nbval-ignore-output", "explorer"]
maps.explorer(som, space.matrix, english, glosses=dict(zip(english, space.words, strict=True)))

# %% [markdown]
# ### Why are they together?
#
# A unit's prototype is itself a list of 63 probabilities. As in notebook 10, a **component plane** shows one of
# them across the whole map. **Predict.** Which plane will be dark under inset C, and which under D?

# %%
draw.planes(som, space, ["Gen:+1", "Par:+1", "Ill:+1", "Ela:+1", "Ine:+1", "Inf1:+1", "Punct:+1", "Nom:-1"])
plt.show()

# %% [markdown]
# Each case has a territory of its own: the genitive under A, *out of* under B, *into* under C and the infinitive under
# D. (Mind the scales, which differ.) To see them all at once, we name each unit by the feature in which it most exceeds
# the average verb.

# %%
draw.regions(som, space)
plt.show()

# %% [markdown]
# The map has drawn a page of a Finnish grammar. Verbs with an object fill the left side, in two halves. Verbs of place and
# direction, and those with nothing after them, fill the right. Here are the verbs that have most of three of the cases.

# %%
table = space.to_frame().rename(index=gloss)
for feature in ["Gen:+1", "Par:+1", "Ela:+1"]:
    print(f"{draw.describe(feature):33}", ", ".join(table[feature].nlargest(9).index))
print("What stands next to dance:", counts.neighbours.contexts("tanssia", 3).to_dict())

# %% [markdown]
# *Dance* is a surprise. Its neighbours give it away: *Tanssii tähtien kanssa*, word for word "dances of-stars with", is
# a television show.

# %% [markdown] question="two_objects"
# Compare the verbs of `Gen:+1` and `Par:+1`. What difference in *meaning* do the two regions stand for? Then look
# at `Ela:+1` and at *dance*: why does sharing a case not always mean sharing a meaning?

# %% [markdown] answer="two_objects"
# The genitive verbs name events with an end point, after which something is different: something has been
# blown up, signed or lost. The partitive verbs name activities and attitudes that can go on without a result, such
# as loving, missing and chasing. So the map has found a real dimension of meaning, which linguists call
# telicity, and which cuts across topics. But one case does several jobs. The elative marks what someone
# gets out of (give up, recover), what they talk or think about (dream, open up) and the source of a feeling (enjoy,
# suffer), so its region mixes the three. The genitive also comes before an adposition, as in *tähtien kanssa*, so one
# programme's title puts *dance* among the verbs of result.

# %% [markdown]
# ## How good is it?
#
# A reader finds sense in almost any list of words, so we need a score. The paper compared its units with the verb
# classes of the linguist Pajunen (2001), which cover 200 of its verbs in 54 classes. Those classes are not
# openly available. We have two stand-ins, and **neither is Pajunen's**:
#
# - **VerbNet classes.** VerbNet extends Levin's classes of *English* verbs. A program followed each Finnish verb
#   through FinnWordNet, a translation of WordNet, to English senses, and kept it if most of them fell in one class.
# - **Model-labelled classes.** A language model sorted verbs from the list by their meaning, before any map was drawn.

# %%
classes = {title: datasets.verb_classes(name) for name, title in experiments.STAND_INS.items()}
for title, labelled in classes.items():
    members = labelled["word"].map(gloss).groupby(labelled["category"]).agg(", ".join)
    print(f"{title}: {len(labelled)} verbs in {len(members)} classes")
    print(*(f"    {name}: {words}" for name, words in members.iloc[4::12].items()), sep="\n")

# %% [markdown]
# The VerbNet classes have mistakes of translation, and the model's are one reader's opinion. A result that holds on
# both is worth more than one that holds on either.
#
# The paper's score is a **precision**. Take a labelled verb, and look at the *other labelled* verbs in its unit.
# What share of them is in its class? Average that share over the verbs. A verb with no labelled company has no share
# to give. The paper doesn't say what it did with those; we skip them, and report how many verbs were scored.
#
# | Unit | Verbs (class) | Shares |
# | --- | --- | --- |
# | 0 | say (talk), tell (talk), run (go), be (no class) | say ½, tell ½, run 0 |
# | 1 | walk (go) | none: it is alone |
#
# The precision of this toy map is (½ + ½ + 0) / 3 = ⅓.

# %% [markdown] task="unit_precision"
# Write `unit_precision`. `units` is a dict from every verb to its unit, and `classes` a dict from some of the verbs
# to their class. For the table above, it should give 1/3.


# %% answer="unit_precision"
def unit_precision(units, classes):
    """The paper's precision. At least one unit holds two labelled verbs."""
    shares = []
    for verb, label in classes.items():
        hits = [classes[other] == label for other in classes if other != verb and units[other] == units[verb]]
        if hits:
            shares.append(np.mean(hits))
    return np.mean(shares)


# %%
check("unit_precision", unit_precision)

# %%
units = pd.Series(som.predict(space.matrix), space.words)
{title: verbs.precision(units, labelled) for title, labelled in classes.items()}

# %% [markdown]
# Is that much or little? Shuffle the labels among the labelled verbs, so that they have nothing to do with the map,
# and score again.

# %%
labelled = classes["VerbNet classes"]
rng = np.random.default_rng(0)
shuffles = [labelled.assign(category=rng.permutation(labelled["category"])) for _ in range(300)]
by_chance = [verbs.precision(units, shuffled).precision for shuffled in shuffles]
print(f"300 shuffles: mean {np.mean(by_chance):.1%}, best {max(by_chance):.1%}")
draw.against_chance(by_chance, verbs.precision(units, labelled).precision)
plt.show()

# %% [markdown]
# No shuffle comes near. And their mean is close to the "chance" that `verbs.precision` printed without shuffling
# anything. How could it know?

# %% [markdown] task="chance_precision"
# After a shuffle, a verb and any one of its unit-mates are just two different verbs drawn at random. So the
# expected precision is the probability that two such verbs share a class, whatever the map looks like. Write
# `chance_precision`, which computes it from the sizes of the classes. For `[2, 2]` it should give 1/3.


# %% answer="chance_precision"
def chance_precision(sizes):
    """The expected precision of shuffled labels. `sizes` is a list with the number of verbs in each class."""
    n = sum(sizes)
    return sum(size * (size - 1) for size in sizes) / (n * (n - 1))


# %%
check("chance_precision", chance_precision)

# %% [markdown]
# One map is one draw. Ours started from the principal components; a map that starts from random verbs ends up
# somewhat different. Here are twenty such maps, with the standard deviation (`sd`) of their precisions.

# %% tags=["nbval-ignore-output"]
runs = {"morphosyntax": experiments.runs(space, seeds=20)}
result = pd.concat({title: experiments.summary(runs, labelled) for title, labelled in classes.items()}).droplevel(1)
result.loc["the paper, on Pajunen's classes"] = {
    "precision": datasets.published("verbs_table_2").loc["morphosyntax", "precision"],
    "labelled": 200,
}
result.round(1).astype(object).fillna("")

# %%
assert result["precision"].iloc[:2].between(11, 21).all() and result["sd"].iloc[:2].between(1.5, 4).all()
assert 3.5 < result["times chance"].iloc[0] < 5 and result["times chance"].iloc[1] > 10

# %% [markdown]
# The maps are about four times better than chance on one set, and more than ten times on the other. The start
# alone moves the score by two or three points, so a difference of that size between two single maps means nothing.
# Settings that the paper leaves unsaid matter as much: try `verbs.verb_map(space, final_radius=1)`, a stiffer map.
#
# The paper's 35.7% is much higher, but it was measured with another ruler. Pajunen's book is about a verb's roles, the
# very thing that case endings mark. The paper also had nearly twice the text, and another analyser. We can't
# tell which of these matters most, and so we can neither confirm nor refute its figure.

# %% [markdown] question="scatter_to_win"
# A rival uses a map of 2,000 units on the same vectors and reports a precision of 45%. What else do you want to
# know before you believe that their map is better? What would a map of one unit score?

# %% [markdown] answer="scatter_to_win"
# How many verbs were scored. On so large a map most verbs are alone and are skipped, and the few that share a unit
# are the most alike of all, so precision rises while the map says less and less. The score has no *recall*: it never
# asks whether a class was kept together. Maps should be compared at the same size, on the same classes and over
# several seeds. A map of one unit scores every verb, and gets exactly the chance level.

# %% [markdown]
# ## How to shoot a cow by accident
#
# The paper found *ammua*, "to moo", among its 600 commonest verbs, in a unit with *die*, *kill* and *attack*. Finnish
# newspapers are not full of cattle. The cause is that *ampua*, "to shoot", turns its *mp* into *mm* in many forms.

# %%
forms = counts.forms.frequencies  # how often each verb occurs in each of its common forms
shots = forms[forms.index.str.startswith("ampua ")].rename(lambda name: name.split()[1])
lemmas = {
    form: [r.lemma for r in verbs.readings(form) if r.verbform == "Fin" and not r.penalty] for form in shots.index
}
in_english = {
    "ampui": "shot",
    "ammuttiin": "was shot",
    "ampuu": "shoots",
    "ampuivat": "they shot",
    "ammutaan": "is shot",
}
pd.DataFrame({"English": in_english, "count": shots, "possible lemmas": lemmas})

# %% [markdown]
# *Ammuttiin* is "was shot" or "there was mooing", and nothing in the form can tell. But other forms can: *ampui* is
# only ever "shot", and *ammui* only "mooed". Counting those shows which verb a corpus really uses, with no labelled
# data at all.

# %% [markdown] task="unambiguous_counts"
# Write `unambiguous_counts`. `counts` is a dict from word forms to their counts, and `lemmas` a dict from the same
# forms to lists of possible lemmas. Return a dict that says how many tokens each lemma has in forms with no other
# lemma. For `{"ampui": 7, "ammun": 2}` and `{"ampui": ["ampua"], "ammun": ["ammua", "ampua"]}` it should give
# `{"ampua": 7}`.


# %% answer="unambiguous_counts"
def unambiguous_counts(counts, lemmas):
    """The count of each lemma in unambiguous forms. Lemmas that have none are left out."""
    sure = Counter()
    for form, count in counts.items():
        if len(lemmas[form]) == 1:
            sure[lemmas[form][0]] += count
    return dict(sure)


# %%
check("unambiguous_counts", unambiguous_counts)

# %% [markdown]
# That count is one of our analyser's clues, and it keeps the cow off our map. So let us make the mistake on purpose:
# give each form to the first lemma on its list, and build the vectors of the two verbs that result.
#
# **Predict.** Will *moo* land next to *shoot*? It is made of nothing but shootings.

# %%
first_lemma = pd.Series({f"ampua {form}": options[0] for form, options in lemmas.items()})
occurrences = forms[first_lemma.index].groupby(first_lemma).sum()
ghosts = counts.forms.subset(list(first_lemma.index)).to_frame().groupby(first_lemma).sum().div(occurrences, axis=0)
ghosts = ghosts.rename(index={"ammua": "moo", "ampua": "shoot, the rest"})
print(occurrences.to_dict(), "; the rarest verb on the map has", space.frequencies.min())
ghosts[["Nom:-1", "Par:-1", "Gen:+1", "Par:+1", "Ine:+1"]].round(2)

# %%
places = {"shoot, all forms": units["ampua"], **dict(zip(ghosts.index, som.predict(ghosts.to_numpy()), strict=True))}
draw.moves(som, space, "Par:-1", places)
plt.show()
print("moo joins:", ", ".join(gloss[word] for word in units.index[units == places["moo"]]))
assert som.grid_.steps[places["moo"], places["shoot, the rest"]] >= 4

# %% [markdown]
# *Moo* is frequent enough for the map, as it was in the paper. But it lands far from *shoot*. The stolen forms are both
# passive, as in *miestä ammuttiin*, "a man was shot at", where the object stands *before* the verb. So *moo* joins
# *suspect* and *accuse*, other things that the news reports as being done to people. And *shoot*, robbed of its passives,
# has moved as well. One wrong rule has spoiled two vectors.
#
# Our own analyser has a cow too. *Palaa* is both "returns" and "burns".

# %%
print(verbs.analyse("Talo palaa.").lemma.tolist(), "means: the house", gloss["palata"] + "s")
forms[forms.index.str.contains("^(?:palata|palaa) (?:palaa|palasi|paloi)$")].to_frame("count")

# %% [markdown]
# Returning (*palata*) is the commoner verb, so it gets nearly all of them. In our tables houses have burned (*paloi*),
# but hardly any is burning.

# %% [markdown] question="biased_errors"
# The analyser is right for about 97 verbs in 100, and each vector is an average over hundreds of sentences. Why does
# averaging not wash its errors out? Suggest a check that would expose a verb like *moo* without reading any Finnish.

# %% [markdown] answer="biased_errors"
# Averaging removes errors that are spread at random. These are systematic: the same form is misread every time, so
# one verb gets all of the errors and most verbs get none. And the misread forms are not a fair sample, since they
# are all passive, or all in the present tense, so they shift the vectors of both verbs. A check: for each lemma,
# compute the share of its tokens that come from unambiguous forms. A real verb has many. A ghost like *moo* has
# almost none, and lacks forms that every other verb has, such as the active past tense.

# %% [markdown]
# ## What we found
#
# - The endings of three neighbours are enough to bring together verbs of going, of feeling, of trying and of
#   defeating, at several times the chance level.
# - The map is ordered by *roles*: goal, source, place, and objects with and without a result. It knows nothing of
#   topics, and can't tell signing a contract from blowing up a bridge.
# - A systematic error of the analyser becomes a point on the map that looks as real as any other.
#
# The method has limits beyond that. A verb gets one vector, however many senses it has. A window of three tokens
# misses any object that stands further off. And a tabloid's headlines are not all of Finnish.
#
# **To discuss.** The paper asks whether the directions on such a map are *quality dimensions* in Gärdenfors's sense:
# axes of a conceptual space, as hue and brightness are for colours. Is "with or without a result" a dimension of
# thought, or only of Finnish? What would you count in place of cases, to do this experiment on English?
#
# **To read.** The verb paper, up to "Individual nouns as features", and its Figure 1. Levin (1993), *English Verb
# Classes and Alternations*, the introduction. Schulte im Walde (2000), *Clustering verbs semantically according to
# their alternation behaviour*. Gärdenfors (2000), *Conceptual Spaces*. The next notebook gives the verbs their nouns
# back.
