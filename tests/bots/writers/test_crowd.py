import random
from collections import Counter

import numpy as np
import pytest
from rapidfuzz.distance import OSA

from ofakind.bots.writers import slips
from ofakind.bots.writers.tastes import leanings
from ofakind.games.three_of_a_kind import default_adjectives, default_categories
from ofakind.language import lexicon, spelling, thesaurus
from ofakind.language.vocabulary import vocabulary
from ofakind.matcher.labelled import shipped_pairs

PROMPTS = list(zip(default_categories(), default_adjectives(), strict=True))
NEAT = "typos=0,plurals=0,other_names=0"


def answers(writer):
    return [writer.answer(*prompt) for prompt in PROMPTS]


def agreement(seated, bot):
    written = np.array([answers(seated(bot, seed)) for seed in range(40)])
    return (written[::2] == written[1::2]).mean()


def test_two_of_them_often_agree_and_less_when_hotter(seated):
    usual = agreement(seated, f"crowd[{NEAT}]")
    assert 0.3 < usual < 0.45
    assert agreement(seated, f"crowd[temperature=3,{NEAT}]") < usual - 0.05


def test_it_gives_no_answer_from_the_forecasts_tail(seated):
    shares = seated("crowd").forecast("Desserts", "Cheapest").shares
    players = (seated(f"crowd[taste=3,temperature=9,{NEAT}]", seed) for seed in range(100))
    given = {player.answer("Desserts", "Cheapest") for player in players}
    assert len(given) > 2 and min(map(shares.get, given)) > 0.05 * max(shares.values())


def test_it_means_the_same_however_it_spells_and_knows_what_it_meant(seated):
    sloppy = seated("crowd[typos=0.5,plurals=0.5,other_names=0.5]")
    written, neat = answers(sloppy), answers(seated(f"crowd[{NEAT}]"))
    assert sum(a != b for a, b in zip(written, neat, strict=True)) > 30
    assert [sloppy.meant[c, a] for (c, _), a in zip(PROMPTS, written, strict=True)] == neat


@pytest.mark.parametrize(
    ("habit", "meant", "written"),
    [("plurals", "bed", "beds"), ("other_names", "couch", "sofa"), ("typos", "couch", "cuoch")],
)
def test_each_habit_changes_what_is_written(seated, habit, meant, written):
    writer = seated(f"crowd[{NEAT.replace(f'{habit}=0', f'{habit}=1')}]")
    assert written in {writer.answer("Furniture", "Coziest") for _ in range(300)}
    assert writer.meant["Furniture", written] == meant


def test_tastes_set_players_apart_across_prompts(seated):
    def spread(taste):
        players = (seated(f"crowd[taste={taste},{NEAT}]", seed) for seed in range(12))
        return np.std([leanings(tuple(answers(p))).mean(axis=0) for p in players], axis=0).mean()

    assert spread(0.6) > 1.5 * spread(0)


def test_it_gives_style_by_its_taste(seated, view):
    rivals = view("Pets", adjective="Best", rivals=((1, "tarantula"), (2, "kitten")))
    rankings = [seated("crowd", seed).rank_style(rivals) for seed in range(80)]
    first = {ranking.reason: ranking.seats[0] for ranking in rankings}
    assert first["I have a taste for the scary"] == 1
    assert first["I have a taste for the cute"] == 2


def test_some_of_its_other_names_are_in_none_of_the_matchers_data():
    taught = {frozenset((pair.a.lower(), pair.b.lower())) for pair in shipped_pairs("train")}

    def listed(a, b):
        senses = ({sense for sense, _ in lexicon.senses(name)} for name in (a, b))
        in_thesaurus = set(thesaurus.things(a)) & set(thesaurus.things(b))
        return bool(set.intersection(*senses) or in_thesaurus or {a.lower(), b.lower()} in taught)

    members = (member for category in default_categories() for member in vocabulary()[category])
    known = Counter(listed(member[0], other) for member in members for other in member[1:])
    assert known[False] > known.total() / 10 and known[True] > 0


@pytest.mark.parametrize("answer", ["giraffe", "ice cream", "Shakespeare", "horse"])
def test_a_slip_is_one_edit_and_never_another_word(answer):
    made = {slips.misspell(answer, random.Random(seed)) for seed in range(50)} - {answer}
    assert len(made) > 5
    for slip in made:
        assert OSA.distance(slip, answer) == 1
        assert not spelling.is_real(slip.split()[-1].lower())


@pytest.mark.parametrize("answer", ["cat", "42", "水", ""])
def test_a_short_answer_gets_no_slip(answer):
    assert slips.misspell(answer, random.Random(0)) == answer


def test_only_countable_common_nouns_get_a_plural():
    written = map(slips.plural, ["berry", "mouse", "hot dog", "milk", "Paris", "scissors"])
    assert list(written) == ["berries", "mice", "hot dogs", "milk", "Paris", "scissors"]
