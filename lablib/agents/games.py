"""Language games (thesis 3.4.1 and 7.2.1). A game is a function of a speaker, a hearer and the world.

It lets the two learn what they may, and returns whether they communicated.
"""

from collections.abc import Callable

from lablib._support import arguments
from lablib.agents.agent import Agent
from lablib.agents.world import World

Game = Callable[[Agent, Agent, World], bool]


def naming_game(speaker: Agent, hearer: Agent, world: World) -> bool:
    """Both see the topic. The game succeeds if the hearer could have used the speaker's word for it."""
    topic = world.thing()
    word = speaker.name(topic) or speaker.invent(topic)
    heard = world.carry(word, hearer)
    if hearer.accepts(heard, topic):
        speaker.reward(word, topic)
        hearer.reward(heard, topic)
        return True
    speaker.punish(word, topic)
    hearer.adopt(heard, topic)
    return False


def guessing_game(speaker: Agent, hearer: Agent, world: World, size: int = 4) -> bool:
    """The hearer must pick the topic out of `size` things, and is shown the right one after a wrong guess."""
    topic, *_ = scene = world.scene(size)
    word = speaker.name(topic) or speaker.invent(topic)
    heard = world.carry(word, hearer)
    guess = hearer.guess(heard, scene)
    if guess == topic:
        speaker.reward(word, topic)
        hearer.reward(heard, topic)
        return True
    speaker.punish(word, topic)
    if guess is not None:
        hearer.punish(heard, guess)
    hearer.adopt(heard, topic)
    return False


def cross_situational_game(speaker: Agent, hearer: Agent, world: World, size: int = 4, careful: bool = True) -> bool:
    """Nobody is told anything: the hearer counts the word for each of the `size` things in the scene.

    It is made for `rule="likelihood"` and `n_categories`. A `careful` speaker uses only a word that it would
    itself understand. The result says whether the hearer would have guessed the topic; neither agent learns that.
    """
    topic, *_ = scene = world.scene(size)
    word = (speaker.name_carefully(topic) if careful else speaker.name(topic)) or speaker.invent(topic)
    heard = world.carry(word, hearer)
    guess = hearer.guess(heard, scene)
    for thing in scene:
        hearer.reward(heard, thing)
    return guess == topic


GAMES: dict[str, Game] = {"naming": naming_game, "guessing": guessing_game, "cross-situational": cross_situational_game}


def as_game(game: str | Game) -> Game:
    """The game of this name, or the function itself."""
    if callable(game):
        return game
    arguments.one_of(GAMES, "To use a function of your own, write its name without quotes.", game=game)
    return GAMES[game]
