"""Single games and their parts, against a plain implementation and worked cases."""

import re
from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import agents
from lablib.agents import memory
from lablib.agents.colours import nearest_prototypes


def plain_naming_game(tables, maps, speaker, hearer, colour, radius, rule, invented):
    """Section 7.2.1 on tables of {(unit, word): weight}, with no precomputed match and no cache."""
    units = {who: np.linalg.norm(maps[who].weights_ - colour, axis=1).argmin() for who in (speaker, hearer)}

    def near(who):
        steps = maps[who].grid_.steps[units[who]]
        return [(score(who, u, w), w, steps[u], u) for u, w in tables[who] if steps[u] <= radius]

    def score(who, unit, word):
        total = sum(weight for (u, _), weight in tables[who].items() if u == unit) or 1
        return tables[who][unit, word] / (total if rule == "likelihood" else 1)

    first, ceiling = (1, 20) if rule == "counter" else (0, np.inf)
    if not near(speaker):
        tables[speaker][units[speaker], invented] = first
    _, word, _, found = min(near(speaker), key=lambda entry: (-entry[0], *entry[1:]))
    success = word in [entry[1] for entry in near(hearer)]
    if success:
        for who in (speaker, hearer):
            tables[who][units[who], word] = min(tables[who].get((units[who], word), 0) + 1, ceiling)
    else:
        tables[speaker][found, word] = max(tables[speaker][found, word] - first, 0)
        tables[hearer][units[hearer], word] = first
    return success


@pytest.mark.parametrize(("rule", "radius"), [("counter", 1), ("counter", 4), ("likelihood", 2)])
def test_the_naming_game_equals_a_plain_implementation(rule, radius):
    run = agents.simulate(3, radius, 0, rule=rule, ties="alphabetical", shape=(8, 6))
    world, dice, tables = run.world, Random(1), [{}, {}, {}]
    maps = [agent.map for agent in run.agents]
    for _ in range(700):
        speaker, hearer = dice.sample(range(3), 2)
        topic = dice.randrange(8, 200)
        world.thing = lambda topic=topic: topic
        outcome = agents.naming_game(run.agents[speaker], run.agents[hearer], world)
        newest = list(run.agents[speaker].known)[-1]
        assert outcome == plain_naming_game(tables, maps, speaker, hearer, world.colours[topic], radius, rule, newest)
    for agent, table in zip(run.agents, tables, strict=True):
        assert {(unit, word): n for unit, words in agent.lexicon.items() for word, n in words.items()} == table
    assert max(tables[0].values()) >= 20


def simple(lexicon=None, **options):
    return agents.Agent(range(8), [[unit] for unit in range(8)], lexicon=lexicon, **options)


def world_showing(*scene):
    world = agents.World(agents.PROTOTYPES, Random(0))
    world.scene = lambda size: list(scene)
    return world


def test_a_wrong_guess_weakens_the_word_and_teaches_the_topic():
    speaker, hearer = simple({0: {"baba": 5}}), simple({1: {"baba": 3}, 2: {"baba": 9}})
    assert not agents.guessing_game(speaker, hearer, world_showing(0, 1))
    assert (speaker.lexicon, hearer.lexicon) == ({0: {"baba": 4}}, {0: {"baba": 1}, 1: {"baba": 2}, 2: {"baba": 9}})
    assert agents.guessing_game(speaker, hearer, world_showing(0, 3))
    assert (speaker.lexicon[0], hearer.lexicon[0]) == ({"baba": 5}, {"baba": 2})


def test_a_hearer_cannot_tell_the_topic_from_its_place_in_the_scene():
    hearer = simple({unit: {"baba": 20} for unit in range(4)})
    assert min(Counter(hearer.guess("baba", range(4)) for _ in range(400))[thing] for thing in range(4)) > 70


def test_a_cross_situational_hearer_learns_the_same_whatever_the_topic():
    lexicons = []
    for scene in [(0, 1), (1, 0)]:
        speaker, hearer = simple({scene[0]: {"baba": 2}}, rule="likelihood"), simple(rule="likelihood")
        agents.cross_situational_game(speaker, hearer, world_showing(*scene))
        assert speaker.lexicon == {scene[0]: {"baba": 2}}
        lexicons.append(hearer.lexicon)
    assert lexicons[0] == lexicons[1] == {0: {"baba": 1}, 1: {"baba": 1}}


def test_a_careful_speaker_passes_over_a_word_that_means_something_else():
    speaker = simple({0: {"baba": 6, "gidi": 4}, 1: {"baba": 9}, 2: {"baba": 1}})
    assert (speaker.name(0), speaker.name_carefully(0), speaker.name_carefully(2)) == ("baba", "gidi", None)


def test_ties():
    lexicon = {2: {"hefe": 7}, 1: {"baba": 7}, 0: {"gidi": 7, "caca": 6}}

    def said(ties):
        agent = agents.Agent([0], [[0, 1, 2]] * 3, ties=ties, lexicon=lexicon)
        return {agent.name(0) for _ in range(40)}

    assert [said(ties) for ties in ("nearest", "oldest", "alphabetical")] == [{"gidi"}, {"hefe"}, {"baba"}]
    assert said("random") == {"gidi", "hefe", "baba"}


@given(st.lists(st.tuples(st.sampled_from(["baba", "gidi", "hefe"]), st.booleans()), max_size=80))
def test_rules_keep_their_bounds(games):
    counter = inhibited = counts = {}
    for word, success in games:
        counter = agents.bounded_counter(counter, word, success)
        inhibited = agents.lateral_inhibition(inhibited, word, success)
        counts = agents.success_count(counts, word, success)
    assert all(0 <= inhibited[word] <= counter[word] <= 20 for word in counts)
    assert +Counter(counts) == Counter(word for word, success in games if success)
    assert sum(agents.likelihoods(counts).values()) == pytest.approx(int(any(success for _, success in games)))


def test_words_follow_the_pattern_and_noise_keeps_it():
    random = Random(0)
    words = [agents.new_word(random) for _ in range(2000)]
    heard = [agents.garble(word, 0.15, random) for word in words]
    assert all(re.fullmatch("([bcdfgh][aei]){2,3}", word) for word in words + heard)
    assert np.mean([len(word) == 4 for word in words]) == pytest.approx(0.5, abs=0.04)
    assert np.mean(np.array(list("".join(words))) != list("".join(heard))) == pytest.approx(0.15, abs=0.015)


@given(st.integers(0, 10**6))
def test_a_picture_has_every_colour_within_its_noise(seed):
    pixels = agents.picture(seed).reshape(-1, 3)
    kinds = nearest_prototypes(pixels)
    assert 0.19 < np.abs(pixels - agents.PROTOTYPES[kinds]).max() <= 0.2
    assert np.bincount(kinds, minlength=8).min() >= 0.03 * len(pixels)


def test_a_scene_has_different_colours():
    world = agents.Setting().world()
    assert sorted(map(world.colour, world.scene(8))) == sorted(agents.COLOURS)
    with pytest.raises(ValueError, match="from 1 to 8"):
        world.scene(9)


def test_each_agent_has_a_map_of_its_own_that_parts_the_colours():
    first, second = agents.simulate(2, n_games=0).agents
    assert not np.allclose(first.map.weights_, second.map.weights_, atol=0.1)
    assert nearest_prototypes(first.map.weights_[first.units[:8]]).tolist() == list(range(8))
    assert [len(memory.within(first.map.grid_, radius)[87]) for radius in (0, 1, 2, 4)] == [1, 7, 19, 61]


def test_categories_are_wards_clusters():
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.metrics import adjusted_rand_score

    som = agents.Setting().upbringing.map(0, 0)
    centres = memory.categories(som, 8)
    assert adjusted_rand_score(centres, AgglomerativeClustering(8).fit_predict(som.weights_)) == 1
    np.testing.assert_array_equal(centres[centres], centres)
