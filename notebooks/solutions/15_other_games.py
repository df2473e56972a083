# %% [markdown]
# # 15 · Other games
#
# **How much of the naming game's success did we build into it?**
#
# The agents of notebook 14 had an easy life. They saw the same three dimensions, always knew what the talk was
# about, never misheard, and lived for ever. The thesis names each of these simplifications, sketches what could
# replace it, and leaves the work for later. Later is now: each section below takes one comfort away, asks one
# question, and measures the answer over ten runs. There are no published figures to compare with, so you will be
# seeing these results as a researcher would.
#
# After this notebook you will be able to tell three language games apart by the feedback that they give, say
# when it pays to model your listener, and design a game or a rule of your own. It takes about 90 minutes, and
# needs notebook 14.

# %%
from collections import Counter
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

from lablib import agents, plots
from lablib.course import check
from lablib.course.experiments import agents as experiments
from lablib.plots import agents as draw

plots.use_style()


def means(runs):
    """Each condition's measures at the end, averaged over its runs."""
    return agents.final(runs).groupby("condition", sort=False).mean().round(2)


# %% [markdown]
# ## Two agents who see different worlds
#
# In Shannon's model of communication, a sender encodes a message, a channel adds noise, and a receiver decodes
# it. What the message *means* is taken to be shared. The thesis's formal model (equations 7.1-7.6) gives up that
# assumption. Each agent has three things of its own:
#
# - a **concept space**, whose dimensions are the features $f$ that it can perceive;
# - a **meaning** $\xi(s)$ for each of its symbols $s$, which is a point in that space;
# - a **signal** $\phi(s)$ for each symbol, which is a point in a continuous **signal space**. Think of a vowel
#   sound. Only this space is shared.
#
# Agent 1 picks the symbol whose meaning is nearest to what it sees, and sends that symbol's signal $d$
# (equations 7.3 and 7.4):
#
# $$s^* = \arg\min_s \lVert f^1 - \xi^1(s) \rVert \qquad d = \phi^1(s^*)$$
#
# Agent 2 finds its own symbol with the nearest signal, written $\phi^{-2}(d)$, and calls up that symbol's meaning.
# It has understood if this is close to what it sees itself (equation 7.5; we take $\varepsilon = 0.3$):
#
# $$\lVert \xi^2(\phi^{-2}(d)) - f^2 \rVert \le \varepsilon$$
#
# Every distance here is taken *within* one space (equation 7.1), and that is just as well: nobody knows how to
# measure from a point in your head to a point in mine (equation 7.2).
#
# Meet two talkers who have learnt the same eight colour words from examples. One has no sense for blue.

# %%
full, blue_blind = agents.talker("RGB", number=0), agents.talker("RG", number=1)
draw.signal_space({"sees R, G and B": full, "sees R and G": blue_blind})
plt.show()

# %% [markdown]
# Each dot is a symbol's signal, painted with its meaning, and the area around it is the part of the signal space
# that is heard as that symbol. To the second talker, yellow and white look the same, as do three other pairs, so
# it has kept only the commoner word of each. When it hears one of the four lost words, it takes it for the word
# that *sounds* nearest, which may mean anything.

# %% [markdown] task="evoked_meaning"
# Write the whole path from one head to the other. `seen` is the speaker's feature vector. Each agent is a pair
# `(meanings, signals)` of 2-d arrays with a row for each symbol; the two may differ in their numbers of symbols
# and of features. Return the hearer's meaning, a row of its `meanings`. Distances are Euclidean.
#
# Say the speaker has the meanings `[[0.], [1.]]` and the signals `[[5.], [9.]]`, and sees `[0.8]`. It sends 9.
# A hearer with the signals `[[8.], [4.]]` takes that for its symbol 0, and the result is its `meanings[0]`.


# %% answer="evoked_meaning"
def evoked_meaning(seen, speaker, hearer):
    """The point in the hearer's concept space that the speaker's signal calls up."""
    speaker_meanings, speaker_signals = speaker
    hearer_meanings, hearer_signals = hearer
    signal = speaker_signals[np.linalg.norm(speaker_meanings - seen, axis=1).argmin()]
    return hearer_meanings[np.linalg.norm(hearer_signals - signal, axis=1).argmin()]


# %%
check("evoked_meaning", evoked_meaning)

# %% [markdown]
# A considerate speaker doesn't ask "what do I call this?" but "what would *you* call it?" Equation 7.6 chooses
# among the hearer's symbols $\tilde S^2$ by their meanings $\tilde\xi^2$, where the tilde marks an estimate:
#
# $$s^* = \arg\min_{s \in \tilde S^2} \lVert f^1 - \tilde\xi^2(s) \rVert$$
#
# Our speaker gets its estimate by listening. It hears the other name some colours, and remembers each signal with
# what it saw *itself* at the time. To speak, it repeats the signal from the most similar occasion. The estimate
# thus lies in its own concept space, and no distance between heads is needed.
#
# **Predict.** Will such a model of the hearer help the talker who sees more, the one who sees less, or both?

# %%
pairs = [("RGB", "RGB"), ("RGB", "RG"), ("RG", "RGB"), ("RG", "GB")]
trials = {"own words": {}, "20 examples": {"n_examples": 20}, "200 examples": {"n_examples": 200}}
trials["own words, noisy signals"] = {"signal_noise": 0.3}
understood = experiments.conversations(pairs, trials)
understood.round(2)

# %%
assert understood.loc[("RGB", "RG"), "own words"] < 0.85 and understood.loc[("RGB", "RG"), "200 examples"] > 0.99
assert (understood.loc["RG"] < 0.7).all(axis=None)
assert understood.loc[("RGB", "RGB"), "own words, noisy signals"] < understood.loc[("RGB", "RGB"), "own words"]

# %% [markdown]
# The table gives the share of colours that got across. **A model of the hearer mends a gap in vocabulary, but not
# a gap in perception.** In the second row, the speaker learns to avoid the words that its hearer lacks, and is then
# always understood. In the last two rows nothing helps: the speaker can't tell the hearer about blue, which it
# doesn't see. And a model built on 20 examples is worse than none between equals, as it has missed some colours.
#
# The last column is Shannon's problem, noise in the channel. The first column has no noise at all, and still
# three of its four rows fail often. The noise there is in the minds.
#
# ## The guessing game
#
# Back to populations. The naming game collapsed at $R = 4$, because a vague word was never penalised. The thesis
# expects that a **guessing game** would ease this. The agents see a **scene** of several things, here four of
# different colours. Only the speaker knows the topic. The hearer points at the thing for which the word is
# strongest, and if that is wrong, it is shown the right one, and both weaken the word.

# %% [markdown] task="guess_topic"
# Write the hearer's guess. `lexicon` is `{unit: {word: weight}}`, and `scene` has one list of units for each thing:
# that thing's neighbourhood. A word's strength for a thing is its *highest* weight in any of those units. Return
# the position in `scene` of the thing with the greatest strength, or `None` if the word is in no neighbourhood.
# A weight of 0 is better than not being there. There will be no ties.
#
# For `"baba"`, `{1: {"baba": 3}, 2: {"baba": 3}, 5: {"baba": 4, "gidi": 9}}` and `[[1, 2], [4, 5]]`, return 1.


# %% answer="guess_topic"
def guess_topic(word, lexicon, scene):
    """The position of the thing that `word` fits best, or None."""
    options = []
    for position, near in enumerate(scene):
        weights = [lexicon[unit][word] for unit in near if word in lexicon.get(unit, {})]
        if weights:
            options.append((max(weights), position))
    return max(options)[1] if options else None


# %%
check("guess_topic", guess_topic)

# %% [markdown]
# **Predict.** Will guessing bring specificity at $R = 4$ back to 1? And what will it do to success?

# %%
games = {f"{game}, R = {r}": {"game": game, "radius": r} for r in (4, 2) for game in ("naming", "guessing")}
guessing = agents.compare(games)
draw.curves(guessing)
plt.show()

# %%
ends = means(guessing)
assert ends.specificity["naming, R = 4"] + 0.2 < ends.specificity["guessing, R = 4"] < 0.9
assert 0.25 < ends.success["guessing, R = 4"] < 0.7 < 0.95 < ends.success["guessing, R = 2"]
ends[["success", "coherence", "specificity"]]

# %% [markdown]
# **It eases the collapse, and doesn't cure it.** Specificity stays far higher, as the thesis expected. But the
# hearers guess right in only about six games of ten (blind guessing would give one in four), and hardly improve.
# The game now objects to vague words, but at $R = 4$ the agents have no other kind: a word attached to one colour
# is within reach of the next. At $R = 2$ guessing works almost perfectly. The pressure was needed, and so is a
# memory that can respond to it.
#
# ## Categories in place of a radius
#
# A fixed radius knows nothing about where one colour ends. People seem to: in **categorical perception**, two
# stimuli look more alike within a category than across a border. The thesis suggests getting such categories by
# clustering the map. We use Ward's method (notebook 13), which keeps merging the two most similar groups of
# units until $k$ groups are left. A word is then attached to a whole category, and there is no radius.

# %%
few, eight, many = (agents.simulate(n_categories=k, n_games=2000).agents[0] for k in (4, 8, 24))
draw.word_maps({"4 categories": few, "8 categories": eight, "24 categories": many})
plt.show()

# %% [markdown]
# The fences now follow the colours. With four categories, some colours have to share. With 24, neighbouring
# categories end up with the same word where they have the same colour, and those in the empty belts stay nameless.
# (Magenta and cyan share a word there by pure chance: two agents happened to invent it, a *homonym*.)
#
# **Predict.** The agents can't know that there are eight colours. Which is worse: too few categories, or too many?

# %%
clustered = agents.compare({k: {"n_categories": k} for k in (4, 8, 24, 96)}, n_games=3000)
ends = means(clustered).assign(games_to_90=agents.games_to_reach(clustered).groupby(level=0).mean(skipna=False))
ends.rename_axis("categories")[["games_to_90", "success", "coherence", "specificity"]]

# %%
assert ends.specificity[4] < 0.8 and (ends.specificity[[8, 24, 96]] > 0.98).all()
assert ends.games_to_90[8] < ends.games_to_90[24] < ends.games_to_90[96]
assert means(agents.compare({8: {"n_categories": 8}}, game="guessing", n_games=1000)).success[8] > 0.98

# %% [markdown]
# **Too few categories lose distinctions for good; too many cost only time.** Categories never overlap, so no word
# can creep from one to the next, and the last `assert` shows that the guessing game is no trouble for them either.
# Language repairs a perception that is too fine, by giving several categories one name.
#
# ## No feedback at all
#
# Children are seldom told that they guessed wrong. In the **cross-situational game**, the hearer gets a word and a
# scene, and nothing else. One such situation is hopelessly ambiguous. But the thing that is there *every time* the
# word is said must be what it means.

# %% [markdown] task="cross_situational_meanings"
# Write that learner. `situations` is a list of pairs `(word, things)`. Return a dict that gives, for each word, the
# thing that was most often present when it was said. There will be no ties.
#
# From `[("baba", ["red", "blue"]), ("gidi", ["red"]), ("baba", ["blue", "white"])]` it should conclude
# `{"baba": "blue", "gidi": "red"}`.


# %% answer="cross_situational_meanings"
def cross_situational_meanings(situations):
    """Each word's likeliest referent, as a dict."""
    counts = {}
    for word, things in situations:
        counts.setdefault(word, Counter()).update(things)
    return {word: seen.most_common(1)[0][0] for word, seen in counts.items()}


# %%
check("cross_situational_meanings", cross_situational_meanings)

# %% [markdown]
# You have just counted co-occurrences, as in notebook 04, between words and things this time. That will do for
# learning a language that exists. Can it *create* one? Our agents get eight categories and the likelihood rule,
# and count each word for every thing in the scene. We try two kinds of speaker. The *plain* one says the word that
# it has heard most with the topic. The *careful* one first checks that it would itself take that word to mean the
# topic, tries its next word if not, and invents one as a last resort. Success is what we, looking on, can see:
# whether the hearer would have guessed right. The agents never learn it.

# %%
speakers = {
    f"{name}, {size} things": {"game": partial(agents.cross_situational_game, size=size, careful=careful)}
    for name, careful in [("plain", False), ("careful", True)]
    for size in (2, 4)
}
unaided = agents.compare(speakers, rule="likelihood", n_categories=8, n_games=3000)
draw.curves(unaided)
plt.show()

# %%
ends = means(unaided)
assert (ends.specificity.iloc[:2] < 0.2).all() and (ends.coherence.iloc[:2] > 0.95).all()
assert (ends.specificity.iloc[2:] > 0.8).all() and ends.success.iloc[2] > ends.success.iloc[3] > 0.6
ends[["success", "coherence", "specificity"]]

# %% [markdown]
# **Without feedback, the pressure to be clear has to come from inside.** Plain speakers agree perfectly on a
# language of about one word, and their hearers do no better than chance: a half with two things, a quarter with
# four. A word that is said often is heard with every colour, so it becomes every colour's commonest word, and is
# said more often still. It is the trouble that *the* gave us with raw counts. Careful speakers use themselves as a
# model of the hearer, and build a working vocabulary, more slowly the more crowded the scene.

# %% [markdown] question="three_games"
# The naming, guessing and cross-situational games give the hearer different information. Say what it is told in
# each. Which is most like a small child's situation, and what do our results suggest that the child must bring to it?

# %% [markdown] answer="three_games"
# In the naming game the hearer is shown the topic before the word, in the guessing game after it has guessed, and
# in the cross-situational game never. A child meets all three: pointing and shared gaze, an occasional correction,
# and above all words overheard in cluttered scenes. The less the situation tells, the more must come from the
# learner: categories to count over, a memory across situations, and some bias against words that go with
# everything, such as our careful speaker's check. The child also has an advantage over our agents, as the adults
# around it already agree.

# %% [markdown]
# ## A rule of your own
#
# In none of these games does a word's success hurt its rivals, so synonyms can live side by side at the ceiling.
# Vogt and Coumans (2003) used **lateral inhibition**, in which the winner pushes the others down. The thesis left
# it out.

# %% [markdown] task="inhibition_rule"
# Write the counter rule with one addition: after a *success*, every other word of the unit loses 1. As before,
# weights stay between 0 and 20, a word new to the unit starts at 1 whatever the outcome, and no word is removed.
# So `inhibition_rule({"baba": 20, "gidi": 3}, "gidi", True)` is `{"baba": 19, "gidi": 4}`.


# %% answer="inhibition_rule"
def inhibition_rule(weights, word, success):
    """The unit's new weights, as a dict."""
    loss = 1 if success else 0
    new = {other: max(weight - loss, 0) for other, weight in weights.items()}
    new[word] = min(max(weights[word] + (1 if success else -1), 0), 20) if word in weights else 1
    return new


# %%
check("inhibition_rule", inhibition_rule)

# %% [markdown]
# To run yours, write `{"rule": inhibition_rule}` in the next cell.

# %%
ends = means(agents.compare({"counter": {}, "inhibition": {"rule": agents.lateral_inhibition}}, n_agents=10))
assert ends.coherence["inhibition"] > ends.coherence["counter"]
ends[["success", "coherence", "specificity"]]

# %% [markdown]
# Coherence gains, as fewer synonyms survive.
#
# ## A noisy channel
#
# Now let each letter be misheard with some probability, as another vowel or another consonant. At 15%, a word of
# four letters arrives whole $0.85^4 = 52\%$ of the time, and one of six letters $0.85^6 = 38\%$. A hearer that
# takes each slip for a new word will fill its head with rubbish. But of the 6,156 possible words only a few are in
# use, so a slip can usually be put right, as a spelling checker would.

# %% [markdown] task="repair_word"
# Write `repair_word`. `familiar` maps words to how often the hearer has used them with success. The candidates are
# `heard` itself, which counts 0 if it is not in `familiar`, and each familiar word of the *same length* that differs
# from it in exactly *one* position. Return the candidate with the highest count. There will be no ties.
#
# With `{"baba": 9, "bada": 1, "gigi": 30}`, both `"bada"` and `"bafa"` become `"baba"`, and `"hehe"` stays.


# %% answer="repair_word"
def repair_word(heard, familiar):
    """The word that the speaker most probably said."""
    candidates = [heard]
    for word in familiar:
        if len(word) == len(heard) and sum(a != b for a, b in zip(word, heard, strict=False)) == 1:
            candidates.append(word)
    return max(candidates, key=lambda word: familiar.get(word, 0))


# %%
check("repair_word", repair_word)

# %% [markdown]
# **Predict.** Agents invent short and long words equally often. Will noise change which kind they end up using?


# %%
def short_words(population):
    return np.mean([len(word or "") == 4 for agent in population for word in agent.vocabulary()])


channels = {
    "no noise": {},
    "5%": {"channel": agents.noisy_channel(0.05)},
    "15%": {"channel": agents.noisy_channel(0.15)},
    "15%, with repair": {"channel": agents.noisy_channel(0.15, mend=True)},
}
ends = means(agents.compare(channels, measures={"short_words": short_words}))
ends[["success", "coherence", "lexicon_size", "short_words"]]

# %%
assert ends.success["no noise"] > ends.success["15%, with repair"] > ends.success["15%"] > 0.85**4
assert ends.lexicon_size["15%"] > 10 * ends.lexicon_size["no noise"]
assert ends.short_words["15%"] > 0.8 and 0.35 < ends.short_words["no noise"] < 0.65

# %% [markdown]
# **Noise makes words short.** No agent prefers short words, but long ones fail more often and lose their weight:
# this is selection, acting on words. Success is higher than the 52% of words that arrive whole, because hearers
# learn the common slips as synonyms, at the price of a lexicon over ten times as large. Repair wins back much of the
# lost success with half as many words.
#
# ## Generations
#
# A real language outlives its speakers. In **iterated learning** (Kirby 2001), adults speak and children listen;
# then the adults go, and the children speak to a new generation. All of the language must pass through the
# **bottleneck** of what one child hears. Here four founders agree on words, and each later child, with a new picture
# and a new map, hears about 30 naming games. The table gives each generation's commonest words.

# %%
agents.generations(n_generations=8, n_lessons=30, seed=0).words

# %% [markdown]
# Some words come down untouched. Others are lost when a generation happens not to hear them, and its members have to
# invent new ones for their own children. Nobody meant to change the language.
#
# **Predict.** Which colour's word is safest? Think back to the pictures.

# %%
childhoods = {f"{n}": {"n_lessons": n} for n in (10, 30, 100)}
descent = experiments.lineages(childhoods | {"10, with categories": {"n_lessons": 10, "n_categories": 8}})
draw.curves(descent, ["retention", "coherence", "specificity"], legend="games that a child hears")
plt.show()

# %%
kept = means(descent).rename_axis("games heard")
assert kept.retention["10"] < 0.1 and 0.2 < kept.retention["30"] < 0.6 and kept.retention["100"] > 0.8
assert kept.white["10"] < 0.3 and kept.white["10, with categories"] > 0.7
kept[["retention", *agents.COLOURS]]

# %% [markdown]
# **The narrower the bottleneck, the faster the language changes.** With 100 lessons, most of the founders' words are
# still there after eight generations (`retention`). With ten, they are all but gone, and the children of one
# generation hardly agree.
#
# A colour's column gives the share of runs in which the founders' word for it survived. If you bet on white, the
# commonest topic, the first three rows disappoint you. White comes up often, but it also takes so much of the map
# that one lesson covers only a part, and adults invent rival words for the rest. Make white a single category, as
# in the last row, and frequency pays: its word usually survives a bottleneck that few other words get through.

# %% [markdown]
# ## Your own game
#
# A game is one function of a speaker, a hearer and the world, and it returns whether they communicated. In this one
# the hearer is absent-minded: one time in five it is looking at something else.


# %%
def absent_minded_game(speaker, hearer, world):
    topic = world.thing()
    noticed = topic if world.random.random() < 0.8 else world.thing()
    word = speaker.name(topic) or speaker.invent(topic)
    if hearer.accepts(word, noticed):
        speaker.reward(word, topic)
        hearer.reward(word, noticed)
        return True
    speaker.punish(word, topic)
    hearer.adopt(word, noticed)
    return False


# %% [markdown]
# An experiment needs a control, so we run it beside the naming game, on the same ten seeds.

# %%
ends = means(agents.compare({"attentive": {"game": "naming"}, "absent-minded": {"game": absent_minded_game}}))
assert 0.9 < ends.specificity["absent-minded"] < ends.specificity["attentive"]
ends

# %% [markdown]
# The game is surprisingly robust. The sliders play it too: change the function, and run these cells again.

# %% tags=["nbval-ignore-output", "explorer"]
draw.explorer(game=absent_minded_game)

# %% [markdown] question="own_experiment"
# Design an experiment by changing this game, or another. State a question, your prediction, and what you compare.
# Run it, and report the result in two sentences. Which measure would have misled you, had you looked at it alone?

# %% [markdown] answer="own_experiment"
# The experiment above would be reported so. Does inattention blur the vocabulary? I predicted that it would, since a
# hearer attaches words to the wrong colours and accepts them there ever after. I compared the absent-minded game with
# the naming game on the same ten seeds, changing nothing else. Specificity fell a little, and the lexicon grew, but
# far less than I expected. Success or coherence alone would have told me that nothing happened. (Any experiment with
# one change, a control, repeated runs and more than one measure earns the points.)

# %% [markdown]
# ## What we found
#
# | Comfort taken away | What happened |
# | --- | --- |
# | The same senses | A model of the hearer mends a gap in vocabulary, but not one in the speaker's perception |
# | A known topic | Guessing keeps words specific, but succeeds only if neighbourhoods don't overlap |
# | A fixed radius | Categories prevent the collapse, and too many are better than too few |
# | Feedback | A vocabulary still emerges, if speakers check their words on themselves |
# | A clear channel | Words get shorter and lexicons larger |
# | Eternal life | Words are replaced, the faster the less a child hears |
#
# Each line is a fact about one small program. Another reading of "guess" or "careful" could give another result,
# as the ties did in notebook 14. A simulation shows that a mechanism *can* produce an effect, and tells you what to
# look for in people. And all these agents do with language is to name: none has ever asked for anything, or put two
# words together.
#
# **To discuss.** In real languages, frequent words tend to be short. Could our noisy channel explain that, or does
# it shorten all words alike? What would the world and the bottleneck have to be like for agents to gain by
# combining words, one for a colour and one for a shape?
#
# **To read.** The thesis, sections 3.4, 7.1.2, 7.2.2 and 8.3. Vogt and Coumans (2003), *Investigating Social
# Interaction Strategies for Bootstrapping Lexicon Development*, compare the three games. Kirby (2001), *Spontaneous
# Evolution of Linguistic Structure*, shows what a bottleneck does to grammar.
