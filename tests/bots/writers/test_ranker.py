"""The ranker and the `embedding` writer, on the shipped models."""

import json

import numpy as np
import pytest

from ofakind.bots.writers.family import is_adult
from ofakind.bots.writers.ranker import archive, deck, network, training, vectors
from ofakind.bots.writers.ranker.associations import Associations, associations, prompt_vector
from ofakind.bots.writers.ranker.boards import DIALECTS, shipped_boards
from ofakind.bots.writers.ranker.names import members, recognise
from ofakind.bots.writers.ranker.ranking import Ranker, ranker
from ofakind.bots.writers.ranker.wording import answer_key, prompt_key
from ofakind.errors import InputError, ModelError
from ofakind.games.three_of_a_kind import default_adjectives, default_categories
from ofakind.language import models
from ofakind.language.vocabulary import Board, Source

STALE = "the data has changed: run models/writer/build.py"


def test_the_shipped_vectors_cover_the_shipped_data():
    boards = [board for dialect in DIALECTS for board in shipped_boards(dialect)]
    answers = {answer.lower() for board in boards for answer in board.shares}
    parts = {part for b in boards for part in prompt_key(b.category, b.adjective)}
    assert (answers | parts) - vectors.shipped().rows.keys() == set(), STALE


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_shipped_deck_table_is_what_the_ranker_says(dialect):
    for prompt in list(zip(default_categories(), default_adjectives(), strict=True))[::3]:
        fresh, stored = ranker(dialect).forecast(*prompt), deck.forecast(*prompt, dialect)
        assert stored.probabilities == pytest.approx(fresh.probabilities, 0.1, 0.002), STALE


def test_on_the_decks_every_answer_is_a_member_and_none_echoes_a_card():
    table, known = deck.deck_table("american"), ranker("american").knowledge
    assert (*table.categories, *table.adjectives) == (*default_categories(), *default_adjectives())
    for category, place in table.categories.items():
        listed = {name for member in members(category) for name in member}
        listed.update(*(known.boards[n].shares for n in np.flatnonzero(known.own(category))))
        best = {answer_key(table.names[n]) for n in table.answers[place, :, 0]}
        assert best <= set(map(answer_key, listed)), category
        for adjective, row in zip(table.adjectives, table.answers[place].tolist(), strict=True):
            keys = {answer_key(table.names[number]) for number in row}
            assert len(keys) == len(row) and not keys & {*map(answer_key, (category, adjective))}


def test_nothing_that_ships_or_is_offered_is_for_adults():
    assert is_adult("Sex toys") and is_adult("strip-clubs") and not is_adult("Essex cocktails")
    offered = [name for dialect in DIALECTS for name in deck.deck_table(dialect).names]
    offered += [*associations().answers, *deck.forecast("Things on a Honeymoon", "Sexiest").answers]
    assert not list(filter(is_adult, offered))


@pytest.mark.parametrize(
    ("category", "quality", "high", "low"),
    [
        ("Insects", "Harmful", "mosquito", "butterfly"),  # with traits
        ("Gifts", "Romantic", "flowers", "socks"),  # with no named opposite
        ("Predators", "Large", "bear", "fox"),  # with a list alone
        ("Beasts of the Savanna", "Speedy", "cheetah", "elephant"),  # with nothing
    ],
)
def test_the_two_ends_of_a_quality_order_the_answers_in_reverse(category, quality, high, low):
    most, least = (
        ranker("american").shares(category, f"{end} {quality}", [high, low])
        for end in ("Most", "Least")
    )
    assert most[high] > most[low] and least[high] < least[low]


@pytest.mark.parametrize("category", ["a work of literature", "a famous tune", "an old novel"])
def test_it_names_an_instance_where_people_would(seated, category):
    assert seated("embedding").answer(category, "")[0].isupper()


@pytest.mark.parametrize(
    ("category", "answer"),
    [
        ("a fruit", "apple"),
        ("tool", "hammer"),
        ("Kinds of Farm Animals", "cow"),
        ("an article of clothing", "shirt"),
    ],
)
def test_the_most_obvious_member_is_the_first_of_its_list(seated, category, answer):
    assert seated("embedding").answer(category, "most obvious") == answer


@pytest.mark.parametrize(
    ("category", "adjective", "fitting"),
    [
        ("Zoo Animals", "Most Humongous", {"elephant", "giraffe", "hippo"}),
        ("Beasts of the Savanna", "Speediest", {"cheetah", "lion", "gazelle"}),
        ("Conifers", "Tallest", {"redwood", "sequoia", "pine", "fir", "spruce"}),
    ],
)
def test_a_prompt_that_is_in_no_list_gets_a_fitting_member(seated, category, adjective, fitting):
    assert not ranker("american").knowledge.answering(category, adjective)
    assert seated("embedding").answer(category, adjective) in fitting


@pytest.mark.parametrize(
    "prompt",
    [
        ("Dogs", "Best"),
        ("Colors", "Orange"),
        ("Fish", "Fish"),
        ("???", "!!!"),
        ("", ""),
        ("the", "least"),
        ("水果", "最大"),
        ("\ud800 \x00", "most"),
        ("word " * 60, "est"),
    ],
)
def test_any_prompt_gets_a_full_forecast_with_reasons_and_no_echo(prompt):
    forecast = deck.forecast(*prompt)
    assert len(forecast.answers) >= 3 and 0 < forecast.probabilities.sum() < 1.001
    assert not set(map(answer_key, prompt)) & set(map(answer_key, forecast.answers))
    assert all(candidate.reason for candidate in forecast.top())


def test_an_unlisted_category_draws_on_the_lexicon():
    found = deck.forecast("Conifers", "Rarest").answers
    assert {"cedar", "spruce", "fir", "pine"} & set(found)
    candidates = ranker("american").shares("Conifers", "Rarest")
    reasons = {ranker("american").explain("Conifers", "Rarest", answer) for answer in candidates}
    assert "the lexicon has it as a kind of conifer" in reasons


def test_the_three_answers_are_assigned_jointly(seated, view):
    spaces = view("Zoo Animals", "Biggest", "Heaviest", "Fastest")
    tops = [deck.forecast("Zoo Animals", adjective).shares for adjective in spaces.adjectives]
    joint, greedy = (seated(bot).write(spaces) for bot in ("embedding", "embedding[joint=false]"))
    assert sum(map(dict.get, tops, joint)) > sum(map(dict.get, tops, greedy))


def test_an_answer_is_recognised_by_another_name_a_plural_or_a_slip():
    known = "couch", "table", "bed"
    written = "Sofas", "the tables", "cuoch", "red", "lamp"
    meant = [recognise(answer, "Furniture", known) for answer in written]
    assert meant == ["couch", "table", "couch", None, None]


def test_training_learns_what_carries_over_to_hidden_adjectives():
    animals = [b for b in shipped_boards() if b.category in ("Pets", "Birds", "Zoo Animals")]
    hidden = [b for b in animals if b.source is Source.POLL and len(b.adjective) % 2]
    rest = [board for board in animals if board not in hidden]
    examples = list(training.hidden_examples(rest, associations()))
    source = Ranker(rest, associations(), network.Network.fit(examples, (16,), 15))
    earned = first = 0
    for board in hidden:
        shares = source.shares(board.category, board.adjective)
        earned += board.shares.get(max(shares, key=shares.get), 0)
        first += board.shares.get(members(board.category)[0][0], 0)
    assert earned > 1.5 * first > 0


def test_associations_carry_over_to_a_like_prompt():
    boards = [Board("Pets", "", {"hammer": 0.5}), Board("Tools", "", {"dog": 0.5})] * 200
    fitted = Associations.fit(boards, ["dog", "hammer"])
    asked = (prompt_vector(category, "") for category in ("Farm Animals", "Garden Tools"))
    assert [fitted.answers[fitted.shares(prompt).argmax()] for prompt in asked] == ["hammer", "dog"]


def test_a_network_is_the_same_after_it_is_saved(tmp_path):
    model, features = network.Network.load(network.PATH), np.ones((2, 1), "f")
    model.save(tmp_path / "copy.json")
    features = features * np.linspace(0, 1, len(model.layers[0][0]), dtype="f")
    copy = network.Network.load(tmp_path / "copy.json")
    assert copy.shares(features) == pytest.approx(model.shares(features))


def test_a_file_from_a_newer_version_is_refused(tmp_path):
    (tmp_path / "new.json").write_text(json.dumps({"format": archive.FORMAT + 1}))
    np.savez(tmp_path / "new.npz", format=archive.FORMAT + 1)
    for load, name in ((network.Network.load, "new.json"), (deck.DeckTable.load, "new.npz")):
        with pytest.raises(InputError, match="needs a newer ofakind"):
            load(tmp_path / name)


def test_another_embedding_model_is_refused(monkeypatch):
    monkeypatch.setenv("OFAKIND_RANKER_MODEL", models.DEFAULT_MODELS["embedding"])
    with pytest.raises(ModelError, match="were not trained on the model"):
        vectors.encode(["a text that no list has"])
