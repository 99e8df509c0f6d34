import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

from ofakind import InputError, Seeker, ThreeByThree
from ofakind.bots.seekers import (
    BeliefSeeker,
    ExpertSeeker,
    FallibleMemory,
    ForgetfulSeeker,
    Memory,
    MemorySeeker,
    RandomSeeker,
    SearchSeeker,
    play,
)
from ofakind.games.three_by_three import PLAYERS, Place, Propose, Reveal, Vote
from ofakind.games.three_by_three.tribes import DECK

low, high, flip = Reveal.lowest, Reveal.highest, Reveal.flip
QUICK = {
    "random": RandomSeeker,
    "memory": MemorySeeker,
    "forgetful": ForgetfulSeeker,
    "belief": lambda: BeliefSeeker(deals=200),
    "search": lambda: SearchSeeker(simulations=200),
    "expert": ExpertSeeker,
}
THINKERS = [MemorySeeker, BeliefSeeker, SearchSeeker, ExpertSeeker]


def dealt(start, players=2):
    return ThreeByThree(players, deck=start + sorted((Counter(DECK) - Counter(start)).elements()))


def watch(game, watcher, *actions):
    for action in actions:
        for event in game.apply(action):
            watcher.observe(event)


def seated(seeker, game, *actions, seed=0):
    seeker.start(0, game.players, seed)
    watch(game, seeker, *actions)
    return seeker


def take_turn(seeker, game):
    turn = game.turn
    while game.turn == turn:
        watch(game, seeker, seeker.reveal(game.view()))


def win_rate(challenger, rival, players, games):
    wins = 0
    for number in range(games):
        seat = number % players
        seekers = [challenger() if s == seat else rival() for s in range(players)]
        wins += play(ThreeByThree(players, number // players), seekers, number).winners == (seat,)
    return wins / games


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("name", QUICK)
def test_every_seeker_is_legal_reproducible_and_starts_afresh(name, players):
    rivals = [RandomSeeker(), *(MemorySeeker() for _ in range(4))]
    seekers = [QUICK[name](), *rivals[: players - 1]]
    first, _, again = (play(ThreeByThree(players, seed), seekers, seed) for seed in (1, 2, 1))
    assert vars(first) == vars(again)


@pytest.mark.parametrize("name", QUICK)
def test_every_seeker_can_play_under_a_referee(name):
    games = [ThreeByThree(2, seed, referee=True) for seed in range(30)]
    for game in [game for game in games if len(game.matrix) > 12][:3]:
        assert play(game, [QUICK[name](), ForgetfulSeeker(confusion=0.5)]).winners
    assert sum(game.over for game in games) == 3


@pytest.mark.parametrize("kind", THINKERS)
def test_it_takes_a_set_that_it_knows_and_levi_first(kind):
    game = dealt([1, 5, 7, 9, 10, 11, 1, 7, 7, 1])
    seeker = seated(kind(), game, flip(0), flip(1), flip(2), flip(3))
    take_turn(seeker, game)
    assert game.sets[0] == (7,)


@pytest.mark.parametrize("kind", THINKERS)
def test_it_reaches_a_middle_card_through_its_twin(kind):
    game = dealt([2, 12, 12, 3, 4, 5, 12, 1, 6, 8])
    seeker = seated(kind(), game, flip(0), flip(1), flip(2), flip(3))
    take_turn(seeker, game)
    assert game.sets[0] == (12,)


def test_memory_shows_an_unseen_card_and_then_a_known_twin():
    game = dealt([1, 2, 3, 4, 5, 6, 8, 9, 8])
    seeker = seated(MemorySeeker(), game, flip(0), flip(1), low(1), high(1))
    assert {seeker.act(game.view()) for _ in range(200)} == set(map(flip, range(2, 9)))
    watch(game, seeker, flip(2))
    assert seeker.act(game.view()) == flip(0)


def test_memory_forgets_a_hand_that_changes():
    game, memory = dealt([1, 2, 3, 4, 5, 6, 4, 4, 9]), Memory()
    watch(game, memory, high(1), flip(2), low(1), flip(0), flip(1))
    assert memory.cards == {Place(None, 2): 9}


@pytest.mark.parametrize("kind", [MemorySeeker, BeliefSeeker])
def test_it_wants_cards_once_it_knows_that_no_set_is_there(kind):
    game = dealt([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 1, 2])
    seeker = seated(kind(), game, *map(flip, range(8)))
    assert kind is BeliefSeeker or not seeker.vote(game.view())
    watch(game, seeker, flip(8), low(1), high(1), flip(0))
    assert seeker.act(game.view()) == Propose()


@pytest.mark.parametrize("kind", [MemorySeeker, BeliefSeeker])
def test_it_refuses_cards_when_it_knows_a_set(kind):
    game = dealt([1, 5, 7, 9, 10, 11, 7, 7, 1])
    seeker = seated(kind(), game, flip(0), flip(1), flip(2), Propose())
    assert seeker.act(game.view()) == Vote(False)


def test_belief_takes_a_set_that_it_can_only_infer():
    # Both ends of seat 1's hand are 9, so its middle card is too.
    game = dealt([1, 2, 3, 9, 9, 9])
    seeker = seated(BeliefSeeker(), game, low(1), low(0), high(1), low(0))
    take_turn(seeker, game)
    assert game.sets[0] == (9,)


def test_a_hiding_belief_shows_old_cards_until_its_patience_ends():
    game = dealt([1, 2, 3, 4, 5, 6, 8, 9])
    seeker = seated(BeliefSeeker(hide=1), game, *[flip(0), flip(1)] * 2, flip(0))
    assert seeker.reveal(game.view()) == flip(1)
    watch(game, seeker, flip(1), *[flip(0), flip(1)] * 3, flip(0))
    assert seeker.reveal(game.view()) != flip(1)


def test_search_does_not_help_the_next_player():
    # Seat 0's turn is lost, as a second 2 is buried in its own hand. Two Levis are public, so a
    # new card could only show seat 1 the third.
    game = dealt([1, 2, 9, 3, 4, 5, 7, 7, 2, 12])
    actions = flip(0), flip(3), flip(1), flip(3), flip(2)
    for seed in range(5):
        twin = game.copy()
        choice = seated(SearchSeeker(), twin, *actions, seed=seed).reveal(twin.view())
        assert choice.slot not in range(4, 9)


def exhausted(seeker):
    """Seat 1's turn at a table of four, with every card in reach shown: six pairs, and no set."""
    hands = [1, 7, 13, 1, 7, 13, 2, 7, 12, 2, 6, 12]
    game = dealt([*hands, 3, 4, 5, 3, 8, 9, 10, 11, 6], players=4)
    seated(seeker, game)
    for look in [*map(flip, range(9)), *map(low, range(4)), *map(high, range(4))]:
        watch(game, seeker, look, flip(2 if look == flip(1) else 1))
    return game


def test_search_holds_out_for_cards_until_it_is_next_to_play():
    # Whoever opens three new cards can use only the first, and leaves two to the next player.
    seeker, votes = SearchSeeker(), {}
    game = exhausted(seeker)
    for proposer in (1, 2, 3):
        watch(game, seeker, Propose(), *[Vote(True)] * (3 - proposer))
        votes[proposer] = seeker.act(game.view())
        watch(game, seeker, *[Vote(False)] * proposer, flip(0), flip(1))
    assert votes == {1: Vote(False), 2: Vote(False), 3: Vote(True)}


def test_search_stops_holding_out_after_two_idle_rounds():
    seeker = SearchSeeker()
    game = exhausted(seeker)
    watch(game, seeker, *[flip(0), flip(1)] * 8, Propose(), Vote(True), Vote(True))
    assert game.on_turn == 1
    assert seeker.act(game.view()) == Vote(True)


@pytest.mark.parametrize("name", ["belief", "search", "expert"])
def test_a_choice_depends_on_the_view_and_not_on_the_true_deal(name):
    choices = []
    for rest in (1, -1):
        start = [1, 5, 9, 3, 6, 11, 9, 4]
        game = ThreeByThree(
            2, deck=start + sorted((Counter(DECK) - Counter(start)).elements())[::rest]
        )
        seeker = seated(QUICK[name](), game, flip(0), flip(1), low(1), high(1))
        choices.append([seeker.reveal(game.view()) for _ in range(5)])
    assert choices[0] == choices[1]


@pytest.mark.parametrize("players", PLAYERS)
def test_games_among_the_thinkers_finish(players):
    for names in (["search"], ["belief"], ["expert", "search", "belief", "memory"]):
        for seed in range(2):
            seekers = [QUICK[names[seat % len(names)]]() for seat in range(players)]
            assert play(ThreeByThree(players, seed), seekers, seed).winners


def test_more_memory_and_inference_win_more():
    ladder = [RandomSeeker, lambda: ForgetfulSeeker("child"), ForgetfulSeeker, MemorySeeker]
    for weaker, stronger in pairwise(ladder):
        assert win_rate(stronger, weaker, 2, 100) > 0.6
    assert win_rate(lambda: BeliefSeeker(deals=300), MemorySeeker, 4, 200) > 0.3


def recalled(seed=0, **faults):
    """What seat 0 recalls of the matrix, after its first six cards were shown."""
    game = dealt([1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13])
    memory = FallibleMemory(0, random.Random(seed), **faults)
    watch(game, memory, *map(flip, range(6)), low(0), high(0))
    known = memory.recall(game.view(0))
    assert [known[Place(0, position)] for position in range(3)] == [1, 2, 3]
    return {place.position: card for place, card in known.items() if place.seat is None}


def test_a_limited_memory_keeps_the_latest_cards():
    assert recalled() == {0: 8, 1: 9, 2: 10, 3: 11, 4: 12, 5: 13}
    assert recalled(capacity=2) == {4: 12, 5: 13}
    assert recalled(capacity=0) == {}


def test_a_fading_memory_loses_old_cards_first():
    kept = Counter(slot for seed in range(1000) for slot in recalled(seed, decay=0.5))
    assert [kept[slot] / 1000 for slot in (0, 2, 4)] == pytest.approx(
        [1 / 8, 1 / 4, 1 / 2], abs=0.05
    )


def test_a_confused_memory_files_a_card_next_door():
    slots = {
        s for seed in range(50) for s, card in recalled(seed, confusion=1).items() if card == 13
    }
    assert slots == {2, 4, 8}


def test_presets_and_overrides():
    def faults(seeker):
        return seeker.capacity, seeker.decay, seeker.confusion

    assert faults(ForgetfulSeeker()) == faults(ForgetfulSeeker("casual"))
    assert faults(ForgetfulSeeker(capacity=5)) == (5, 0, 0)
    assert faults(ForgetfulSeeker("child", decay=0)) == (4, 0, 0.15)


@pytest.mark.parametrize(
    ("kind", "settings", "message"),
    [
        (ForgetfulSeeker, {"preset": "chld"}, "Did you mean 'child'"),
        (ForgetfulSeeker, {"capacity": -1}, "capacity"),
        (ForgetfulSeeker, {"capacity": 2.5}, "capacity"),
        (ForgetfulSeeker, {"decay": 2}, "decay"),
        (ForgetfulSeeker, {"confusion": float("nan")}, "confusion"),
        (BeliefSeeker, {"deals": 0}, "deals"),
        (BeliefSeeker, {"hide": "yes"}, "hide"),
        (SearchSeeker, {"simulations": 0}, "simulations"),
    ],
)
def test_bad_parameters_are_named(kind, settings, message):
    with pytest.raises(InputError, match=message):
        kind(**settings)


def test_a_new_seeker_is_one_method():
    class Homebody(Seeker):
        def reveal(self, view):
            own = [reveal for reveal in view.reveals if reveal.seat == view.seat]
            return self.rng.choice(own or view.reveals)

    assert play(ThreeByThree(2, 0), [Homebody(), MemorySeeker()]).winners == (1,)
    with pytest.raises(InputError, match="two seats"):
        play(ThreeByThree(2, 0), [Homebody()] * 2)


def test_the_seekers_import_lightly():
    code = (
        "import sys, ofakind.bots.seekers; print({'numba', 'pandas', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
