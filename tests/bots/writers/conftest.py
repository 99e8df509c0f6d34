import pytest

from ofakind import Matcher
from ofakind.bots.registry import make_bot
from ofakind.games.three_of_a_kind import Phase, ThreeOfAKind, View


@pytest.fixture
def seated():
    """A writer, by its name or as an instance, in seat 0 of a new game."""

    def seat(bot, seed=0, players=4):
        writer = make_bot(bot, "three-of-a-kind")
        writer.start(0, players, seed)
        return writer

    return seat


@pytest.fixture
def view():
    """What seat 0 of four sees in the first round."""

    def see(category="", *adjectives, **more):
        opening = 0, 4, Phase.WRITE, 1, 0, (0,) * 4, ()
        return View(*opening, category=category, adjectives=adjectives, **more)

    return see


@pytest.fixture(scope="session")
def play():
    """Plays a game to its end. Returns the game and its writers."""
    referee = Matcher("lexical")

    def run(table, seed=0, **rules):
        game = ThreeOfAKind(len(table), referee, seed=seed, **rules)
        writers = [make_bot(bot, "three-of-a-kind") for bot in table]
        for seat, writer in enumerate(writers):
            writer.start(seat, len(table), 100 * seed + seat)
        while not game.over:
            for event in game.apply(writers[game.seat].act(game.view())):
                for writer in writers:
                    writer.observe(event)
        return game, writers

    return run
