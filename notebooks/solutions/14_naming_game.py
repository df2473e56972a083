# %% [markdown]
# # 14 · The naming game
#
# **Can a group agree on words when nobody is in charge, and nobody can look into another's head?**
#
# Every language that we have studied so far was finished before we came to it. Here we start with none. A
# handful of small programs, **agents**, each learn to see colours in their own way. Then they meet in pairs,
# look at a colour together, and one of them says a word, making it up if need be. No agent ever sees more than
# its own conversations.
#
# After this notebook you will be able to say what it means for a word to be *grounded*, program a language game
# and two learning rules, measure a vocabulary, and explain why perfect agreement can be worthless. It takes
# about 90 minutes, and follows chapter 7 of the thesis. You need the self-organizing map of notebook 10.

# %%
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import agents, plots
from lablib.course import check, findings
from lablib.course.experiments import agents as experiments
from lablib.plots import agents as draw

plots.use_style()

# %% [markdown]
# ## What a word stands for
#
# Saussure described a **sign** as two things bound together: a form, the *signifier*, and an idea, the
# *signified*. A sign gets its value from its place among other signs, and the world need not come into it. The
# word spaces of this course are Saussurean through and through. They know that *red* is like *blue*, and they
# have never seen either.
#
# Harnad (1990) called that the **symbol grounding problem**. If each symbol is explained by other symbols, as in
# a dictionary of a language that you can't read, where does meaning get in? His answer was: at the bottom,
# through the senses. A sign then has three corners, as Peirce, and Ogden and Richards, had held. This is the
# **semiotic triangle**.

# %%
draw.triangle()
plt.show()

# %% [markdown]
# Notice the dotted base. A word reaches its **referent**, the thing out in the world, only by way of a
# **concept** in somebody's head. The referent and the word are public, and the concept is private. So agreement
# on words can't be had by comparing concepts. We shall build the two solid sides in turn.
#
# ## From referent to concept
#
# The agents' world is made of colours. A colour is three numbers from 0 to 1: red, green and blue. The eight
# corners of that cube are the **prototypes**, the colours in their purest form. (That is the thesis's word for
# them. What notebook 10 called a unit's prototype, we here call its vector.)

# %%
pd.DataFrame(agents.PROTOTYPES.T, index=["R", "G", "B"], columns=agents.COLOURS).astype(int)

# %% [markdown]
# What should a concept be? The classical answer is a definition, but definitions can't say why a sparrow is a
# better bird than a penguin. In Gärdenfors's (2000) theory of **conceptual spaces**, qualities such as redness
# are dimensions, a thing is a point, similar things are near each other, and a concept is a region with its
# most typical members in the middle. He suggested that a self-organizing map could learn such a space.
#
# So each agent grows up with a picture of its own, and trains a map of 16 x 12 units on its pixels. The pictures
# are artificial, here as in the thesis: shapes in the prototype colours, with up to 20% of noise added to each
# of a pixel's three numbers.

# %%
setting = agents.Setting(seed=0)
draw.upbringing(setting)
plt.show()

# %% [markdown]
# Each hexagon is painted with its unit's own vector. All three agents have found all eight colours, and white,
# which is commonest, takes the most room. But **no two maps are alike**. To say "I mean unit 100" would be no use
# at all.
#
# From now on the maps stay as they are. To *perceive* a colour is to find its **best-matching unit**, the unit
# whose vector is nearest. Two pixels of red will seldom hit the same unit, so an agent that attaches a word to
# one unit must also use it for the units around. How far around is the **search radius** $R$: 0 is the unit
# alone, 1 adds the units adjacent to it, 2 adds the units adjacent to those, and so on. It has nothing to do
# with the radius $\sigma$ that trained the map.

# %%
som = setting.upbringing.map(seed=0, number=0)
draw.neighbourhoods(som, som.grid_.unit(row=5, column=7))
plt.show()

# %% [markdown]
# At $R = 4$ the **neighbourhood** covers nearly a third of the 192 units, and parts of several colours. Keep
# that picture in mind.

# %% [markdown] task="neighbourhood_units"
# Write `neighbourhood_units`. `adjacent[u]` is the list of the units that touch unit `u`. Return the **set** of
# units within `radius` steps of `unit`, itself included. For four units in a row, `adjacent` is
# `[[1], [0, 2], [1, 3], [2]]`, and radius 2 around unit 0 gives `{0, 1, 2}`.


# %% answer="neighbourhood_units"
def neighbourhood_units(adjacent, unit, radius):
    """The set of units at most `radius` steps from `unit`."""
    found = {unit}
    for _ in range(radius):
        found = found | {other for inside in found for other in adjacent[inside]}
    return found


# %%
check("neighbourhood_units", neighbourhood_units)

# %% [markdown]
# ## From concept to word
#
# Wittgenstein called each use of language a *language game*, to stress that words get their meaning from what
# people do with them. Steels (1996) made the idea into programs. The simplest is the **naming game**:
#
# 1. Two agents are drawn at random, as **speaker** and **hearer**.
# 2. A **topic** is drawn: a pixel of a picture that neither has seen before. Both look at it.
# 3. Each finds the topic's best-matching unit on its own map.
# 4. The speaker says the strongest word in that unit's neighbourhood. If there is none, it invents one.
# 5. The game succeeds if the hearer has that word *anywhere* in its own neighbourhood. Both then learn.
#
# An invented word is two or three syllables, each one of the consonants *b c d f g h* and one of the vowels *a e
# i*. Let us play the very first game of a language by hand. Steps 1 to 3:

# %%
world = setting.world()
speaker, hearer = setting.agent(0, world), setting.agent(1, world)
topic = world.thing()
print(f"The topic is {world.colours[topic].round(2)}, which we would call {world.colour(topic)}.")
print(f"It falls on the speaker's unit {speaker.units[topic]} and on the hearer's unit {hearer.units[topic]}.")

# %% [markdown]
# Steps 4 and 5. An agent's **lexicon** says which words are attached to which units, each with a **weight**.

# %%
print("The speaker finds:", speaker.name(topic))
word = speaker.invent(topic)
print("It invents a word, and its lexicon is now", speaker.lexicon)
print("The hearer accepts it:", hearer.accepts(word, topic))

# %% [markdown]
# A failure, as a first game must be. The speaker loses some faith in its word. The hearer, though, has heard a
# word while looking at a colour, and attaches the one to the other.

# %%
speaker.punish(word, topic)
hearer.adopt(word, topic)
speaker.lexicon, hearer.lexicon

# %% [markdown]
# Should the same topic come up again, the game succeeds, and both strengthen the word.

# %%
assert speaker.name(topic) == word and hearer.accepts(word, topic)
speaker.reward(word, topic)
hearer.reward(word, topic)
speaker.lexicon, hearer.lexicon

# %% [markdown]
# They now share a word, though they keep it at different units. That is the whole game, and
# `agents.naming_game??` shows it in a dozen lines. A reward goes to the agent's own best-matching unit, even when the
# word was found at a unit nearby: this is how a word spreads over a map.

# %% [markdown] task="naming_round"
# Write steps 4 and 5, without the inventing and the learning. `speaker` and `hearer` are lexicons, in which a
# unit without words is missing. `speaker_near` and `hearer_near` list the units of each one's neighbourhood.
# Return the pair `(word, success)`, or `(None, False)` if the speaker finds no word. The strongest word is the
# one with the highest weight at any single unit; there will be no ties. A weight of 0 still counts as a word.
#
# With `speaker = {3: {"baba": 2}, 4: {"gidi": 5}, 9: {"hefe": 20}}`, `hearer = {7: {"baba": 9, "gidi": 0}}` and the
# neighbourhoods `[3, 4, 5]` and `[6, 7]`, the result is `("gidi", True)`.


# %% answer="naming_round"
def naming_round(speaker, hearer, speaker_near, hearer_near):
    """The word that the speaker says, and whether the hearer accepts it."""
    options = [(weight, word) for unit in speaker_near for word, weight in speaker.get(unit, {}).items()]
    if not options:
        return None, False
    _, word = max(options)
    return word, any(word in hearer.get(unit, {}) for unit in hearer_near)


# %%
check("naming_round", naming_round)

# %% [markdown]
# ## Two ways to learn
#
# The weights that you just saw followed the **counter rule**: one up for a success, one down for a failure, and
# never outside 0 to 20. The ceiling keeps an old habit from becoming unbeatable.

# %% [markdown] task="counter_rule"
# Write `counter_rule`. `weights` is one unit's `{word: weight}`. Return that unit's weights after a game with
# `word`. A word that is new to the unit starts at 1, *whatever the outcome*, and a word that falls to 0 stays in
# the dict. So `counter_rule({"baba": 20, "gidi": 3}, "gidi", False)` is `{"baba": 20, "gidi": 2}`.


# %% answer="counter_rule"
def counter_rule(weights, word, success):
    """The unit's new weights, as a dict. `success` is True or False."""
    if word not in weights:
        return {**weights, word: 1}
    change = 1 if success else -1
    return {**weights, word: min(max(weights[word] + change, 0), 20)}


# %%
check("counter_rule", counter_rule)

# %% [markdown]
# Your function is a complete learning rule: `agents.simulate(rule=counter_rule)` runs a population on it.
#
# The thesis's second rule, the **likelihood rule**, ignores failures. Its weight $\sigma_{w,m}$ is simply the
# number of successes of word $w$ at unit $m$. Words then compete by their *share* of a unit's successes
# (equation 7.7):
#
# $$p(w \mid m) = \frac{\sigma_{w,m}}{\sum_v \sigma_{v,m}}$$

# %% [markdown] task="likeliest_word"
# Write the speaker's choice under this rule: work out the shares in each unit of `near` separately, and return
# the word with the highest share anywhere. In a unit that has had no success, every word's share is 0. Return
# `None` if there is no word at all. There will be no ties.
#
# For `{3: {"baba": 30, "gidi": 20}, 4: {"hefe": 2, "baba": 0}}` and `[3, 4, 5]`, the answer is `"hefe"`.


# %% answer="likeliest_word"
def likeliest_word(lexicon, near):
    """The word with the highest share of one unit's successes. `lexicon` is {unit: {word: successes}}."""
    options = []
    for unit in near:
        counts = lexicon.get(unit, {})
        total = sum(counts.values()) or 1
        options += [(count / total, word) for word, count in counts.items()]
    return max(options)[1] if options else None


# %%
check("likeliest_word", likeliest_word)

# %% [markdown]
# That example should make you uneasy: two successes beat thirty, because a share forgets how much evidence it
# rests on. We shall see what that costs.
#
# ## Let them talk
#
# **Predict.** Six agents play 5,000 games. Each starts by inventing words of its own. Will they end with the same
# word for red? Will they end with eight words in all, though nobody has told them that there are eight colours?

# %%
run = agents.simulate(n_agents=6, radius=2, n_games=5000, seed=0)
run.vocabularies()

# %% [markdown]
# Read down the columns: on some colours all agree, and on the rest only two or three rivals are left. Read across
# the rows: different colours mostly have different words. Here is where the words live in two of the heads (Figure
# 7.8). A fence runs around the units that have the same strongest word.

# %%
draw.word_maps({"agent 0": run.agents[0], "agent 1": run.agents[1]})
plt.show()

# %% [markdown]
# The same word lies on the same colour, though in a different place on each map. Between the colours are units
# that no pixel ever hits, which stay nameless. White is wide enough to hold more than one word.
#
# No line of the program mentions a shared vocabulary. An orderly whole that arises from parts which follow only
# local rules is called **emergent**. This is emergence in the *weak* sense: it can surprise us, yet it follows
# from the rules, and running them is how we find out.
#
# ## Measuring a vocabulary
#
# **Success** is the share of the last 100 games that succeeded. It is not enough, since a population that calls
# everything *baba* never fails. So we ask each agent for its word for each of the $N = 8$ prototypes, as in the
# table above, and score the rows and the columns.
#
# **Specificity** scores a row. It falls with *polysemy*, one word for several things. If $f_k$ is the number of
# referents that have the same word as referent $k$, counting $k$ itself, then (equation 7.8)
#
# $$\text{specificity} = \frac{N^2 - \sum_{k=1}^{N} f_k}{N^2 - N}$$
#
# This is the chance that two different referents, drawn at random, get different words. A population's
# specificity is the mean over its agents.

# %% [markdown] task="lexicon_specificity"
# Write `lexicon_specificity` for one agent. For `["baba", "baba", "gidi"]`, $f$ is 2, 2 and 1, which gives
# (9 − 5) / (9 − 3) = 2/3.


# %% answer="lexicon_specificity"
def lexicon_specificity(words):
    """Equation 7.8. `words` is a list with the agent's word for each referent."""
    n = len(words)
    shared = sum(words.count(word) for word in words)
    return (n**2 - shared) / (n**2 - n)


# %%
check("lexicon_specificity", lexicon_specificity)

# %% [markdown] task="lexicon_coherence"
# **Coherence** scores the columns. It falls with *synonymy*, several words for one thing. For each referent, take
# the share of agents that use its commonest word; then average over the referents (equations 7.10 and 7.11).
#
# Three agents with the words `[["baba", "gidi"], ["baba", "hefe"], ["baba", "caca"]]` score 3/3 on the first
# referent and 1/3 on the second, which makes 2/3. `Counter`, which is imported, may help.


# %% answer="lexicon_coherence"
def lexicon_coherence(vocabularies):
    """Equation 7.11. `vocabularies` has a list for each agent, with its word for each referent."""
    shares = [max(Counter(words).values()) / len(vocabularies) for words in zip(*vocabularies, strict=True)]
    return np.mean(shares)


# %%
check("lexicon_coherence", lexicon_coherence)

# %% [markdown]
# A simulation takes these measures as it goes. It also counts the words that the average agent knows
# (`lexicon_size`), and those of them that it has ever used with success (`used_words`).

# %%
run.history.loc[[0, 100, 300, 1000, 5000]].round(2)

# %% [markdown]
# ## Does the size of the group matter?
#
# One run is an anecdote. From here on we do as the thesis did, and repeat each simulation ten times with new
# pictures and new dice. A line is the mean, and its band is one standard deviation to each side.
#
# **Predict.** Ten agents have five times as many heads to fill as two. Do they need five times as many games to
# reach a success of 0.9, or fewer, or more?

# %%
sizes = experiments.populations()
draw.curves(sizes, ["success", "coherence", "specificity", "lexicon_size"], legend="agents")
plt.show()

# %%
by_size = agents.final(sizes).assign(games_to_90=agents.games_to_reach(sizes)).groupby("condition").mean()
by_size.rename_axis("agents").round(2)

# %%
assert (by_size.success > 0.9).all() and by_size.games_to_90.is_monotonic_increasing
assert by_size.games_to_90[10] > 5 * by_size.games_to_90[2]
assert by_size.lexicon_size[10] > 5 * 8 and by_size.used_words[10] < 0.6 * by_size.lexicon_size[10]

# %% [markdown]
# This is the thesis's Figure 7.6. Every group gets there, and ten agents need somewhat more than five times the
# games. The last panel shows why: in a large group, many agents invent a word for red before any word for red has
# reached them, and all those rivals have to be heard. An agent among ten ends up knowing over five words for each
# colour, and nearly half of them have never once worked for it.
#
# Notice too that success runs ahead of coherence. A hearer accepts any word that it has met for that colour, so
# agents *understand* each other well before they *speak* alike.
#
# ## Which rule is better?
#
# The thesis tried the likelihood rule with 2, 4 and 10 agents, for 10,000 games, on a smaller map of 8 x 12 units
# (Figure 7.7).

# %%
likely = experiments.likelihood()
draw.curves(likely, legend="agents")
plt.show()

# %% [markdown]
# A vocabulary emerges here too. The thesis compared the two figures, and concluded that the counter rule
# converges faster and to a higher success. But two things changed between them, the rule and the map, and either
# could be the cause. Let us run both rules on both maps, with ten agents.

# %%
both = experiments.rules()
draw.dots(agents.games_to_reach(both), "games until success reaches 0.9")
plt.show()

# %%
ends = agents.final(both).assign(games_to_90=agents.games_to_reach(both), late_failures=experiments.late_failures(both))
by_rule = ends.groupby("condition", sort=False).mean()
by_rule[["games_to_90", "late_failures", "coherence", "specificity"]].round(3)

# %%
counter, likelihood = by_rule.iloc[[0, 2]].reset_index(), by_rule.iloc[[1, 3]].reset_index()
assert by_rule.games_to_90.iloc[:2].min() > by_rule.games_to_90.iloc[2:].max()
assert (likelihood.late_failures > 2 * counter.late_failures).all() and (counter.coherence > likelihood.coherence).all()

# %% [markdown]
# **At first, the map matters more than the rule.** On the smaller map a neighbourhood covers more of each colour, so
# fewer games are needed to cover them all. Paired as in the thesis, first row against last, our likelihood rule is the
# *faster* one, so we do not reproduce that claim. It is hardly strange that the rules differ so little in speed:
# a game fails when the hearer has not met the word, and under both rules one hearing mends that.
#
# **In the long run, the thesis is right to prefer the counter rule.** On either map it gives more coherence, and
# less than half as many `late_failures`, the share of failed games after the first 2,000. Remember the two successes
# that beat thirty: under the likelihood rule, a stray word with one unit to itself keeps a perfect score.
#
# ## When everything is called the same
#
# **Predict.** With a larger search radius, one lesson covers more of the map. What will $R = 4$ do to each of
# the three measures?

# %%
radii = experiments.radii()
draw.curves(radii, legend="search radius R")
plt.show()

# %%
by_radius = agents.final(radii).groupby("condition").mean().rename_axis("R")
assert by_radius.specificity[1] > 0.9 and by_radius.specificity[4] < 0.6 and by_radius.success[4] > 0.99
by_radius.round(2)

# %% [markdown]
# Success comes soonest at $R = 4$, and is perfect. Coherence is about what it is at $R = 1$. Going by those two,
# you would choose $R = 4$. But specificity has **collapsed** (Figure 7.9): half of all pairs of colours have the
# same name. Here is one agent after each kind of run (Figure 7.10), drawn on its U-matrix, in which dark units
# are the steep ground between colours.

# %%
narrow, wide = (agents.simulate(radius=radius, seed=0) for radius in (1, 4))
draw.word_maps({"R = 1": narrow.agents[0], "R = 4": wide.agents[0]}, u_matrix=True)
plt.show()

# %% [markdown]
# The map is the same on both sides. On the left, words keep to their valleys. On the right, one word has crossed
# the ridges and taken nearly the whole map, as in the thesis's figure (of our ten runs, this is the worst). The
# agent can see the colours as well as ever; it has only stopped calling them different things.
#
# ### Why it happens
#
# Here is a hypothesis. A speaker that looks at cyan finds the word for green within its radius, and says it. The
# hearer accepts it, for the same reason. Both now reward that word *at their cyan units*, from where it is within
# reach of blue. Nothing in the game ever objects.
#
# If that is right, the radius is not the real cause. The cause is the **overlap**: the share of the pixels in a
# colour's neighbourhood that are of other colours. We can compute it before a single game is played, and we can
# change it without touching $R$. One way is a smaller map. Another is the map's training: if that ends with a
# wide pull between units, the map is *smooth*, with broad empty belts between the colours, and if it ends with a
# narrow one, the map is *tight*.

# %%
sweep = experiments.overlaps()
draw.collapse(sweep)
plt.show()

# %%
explained = sweep[["radius", "overlap"]].corrwith(sweep.specificity) ** 2
assert explained["overlap"] > 0.9 > explained["radius"]
explained.round(2).to_frame("share of the variance in specificity that it explains")

# %% [markdown]
# On the left, $R = 4$ is nearly harmless on one kind of map and ruinous on another. On the right, the four
# curves nearly become one. Where neighbourhoods don't overlap, nothing collapses.
#
# ### Why it is milder than in the thesis
#
# The thesis's specificity at $R = 4$ rose only to 0.4, and sank to 0.3. Ours sinks to about 0.5. A description
# in prose always leaves choices to whoever programs it, and this one doesn't say what kind of noise was used, how
# the maps' training ended, or what a speaker does when two words are equally strong. We took uniform noise, the
# map's usual training, and a draw by lot. Let us change one of these at a time.

# %%
readings = experiments.readings()
draw.dots(agents.final(readings).specificity, "specificity after 5,000 games at R = 4", published=0.3)
plt.show()

# %%
young = agents.simulate(radius=4, n_games=100).agents
scores = [list(agent.candidates(thing).values()) for agent in young for thing in range(8)]
print(f"After 100 games, {sum(s[:1] == s[1:2] for s in scores)} of {len(scores)} choices of a word are ties.")
course = readings.specificity.groupby(["condition", "game"], sort=False).mean().unstack(sort=False)
assert (
    course.loc["ties: alphabetical", 5000] < 0.3 < course.loc["ties: oldest", 5000] < course.loc["ties: nearest", 5000]
)
course[[250, 1000, 5000]].round(2)

# %% [markdown]
# Single runs differ enormously, so even a mean of ten is rough. Smooth maps soften the collapse, as we now expect,
# and so does Gaussian noise. But what *deepens* it is the humble matter of **ties**, which can take the result well
# below the thesis's. Ties are common, above all
# in the first games, when weights are small and the map is being divided up. If a tie goes to the word at the
# *nearest* unit, each colour can defend its own word. If it goes to the word that the agent has known longest, or
# to the first in the alphabet, the same word wins at every border and sweeps the map.
#
# Taking the first of equal values is what `max` does in most programming languages, so the thesis's program may
# well have favoured some fixed order. We can't know, and we have not changed our default to match: with this
# many choices, one could match almost any figure. What survives every reading is the mechanism.

# %% [markdown] question="perfect_success"
# At $R = 4$ the agents succeed in every game, and their language is nearly useless. Which of the game's five steps
# lets that happen? Suggest a change to the *game*, not to the radius or the map, that would work against it.

# %% [markdown] answer="perfect_success"
# Steps 2 and 5. The hearer already sees the topic, so the word has no work to do: it only has to be acceptable,
# and the vaguer a word is, the more often it is acceptable. Nothing ever penalises a word for also fitting other
# colours. To work against that, make the word carry information: show several things, hide from the hearer which
# is the topic, and count a success only if it picks the right one. A word that fits two of the things then fails
# half of the time, and is weakened.

# %% [markdown]
# ## Your turn
#
# Each control reruns the simulation. Find the radius at which the first two colours merge, and see whether it is
# the same for another seed. Set the games to 100, and look at a language in its infancy. What goes wrong at
# $R = 0$? (The guessing game and the inhibition rule belong to the next notebook.)

# %% tags=["nbval-ignore-output", "explorer"]
draw.explorer()

# %% [markdown]
# A measure of your own is one function of the list of agents. This one counts the different words that the
# population prefers for the eight colours.


# %%
def words_in_use(population):
    return len({word for agent in population for word in agent.vocabulary() if word})


history = agents.simulate(n_agents=10, measures={"words in use": words_in_use}).history
history.loc[[0, 100, 200, 500, 1000, 5000], ["words in use"]].T

# %% [markdown]
# First comes a burst of invention, and then a long weeding out.
#
# ## What we found
#
# Here are the thesis's claims beside our results. A claim made only in words is scored 1 if it holds; where it
# compares two conditions, the difference must be larger than its 95% margin of error.

# %%
findings.table(experiments.claims(sizes, likely, both, radii)).drop(columns="data")

# %% [markdown]
# - Agents with private concepts and no leader do reach a shared vocabulary. Larger groups take longer.
# - Success, coherence and specificity measure different things, and the first two can hide a collapse of the third.
# - The collapse comes from neighbourhoods that overlap. Its depth hangs on details that the thesis leaves open.
# - A comparison in which two things change can't say which of them mattered.

# %% [markdown] question="is_it_grounded"
# An agent's word for red and the vector for *red* in a word space are both said to have a meaning. Use the semiotic
# triangle to say what each has that the other lacks.

# %% [markdown] answer="is_it_grounded"
# The agent's word has all three corners: it is tied through a region of the map to things that the agent perceives,
# so the agent can name a red that it has never seen. But it has no ties to other words. It is never combined with
# one, and has no opposite and no associations. The vector is the reverse. It records a wealth of relations to other
# symbols, but has no referent: nothing in it could tell whether a given pixel is red. One may add that the agent's
# world is simulated and was built with eight clusters, so the grounding is in a world that we made easy.

# %% [markdown]
# The model shows that these few abilities are *enough* for a vocabulary. It doesn't show that people do it this
# way. Its agents finish learning to see before they start to talk, always attend to the same thing, never mishear,
# never die, and have nothing to gain by being understood. The next notebook takes away some of these comforts.
#
# **To discuss.** Would the agents still find eight words if all colours were equally common, with no clusters?
# Can two agents ever find out that their concepts differ?
#
# **To read.** The thesis, sections 2.2-2.4, 3.3-3.4 and chapter 7. Harnad (1990), *The Symbol Grounding Problem*.
# Steels (1996), *Emergent Adaptive Lexicons*. Gärdenfors (2000), *Conceptual Spaces: The Geometry of Thought*.
# Specificity and coherence are from De Jong (2000), *Autonomous Formation of Concepts and Communication*.
