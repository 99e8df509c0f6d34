"""The ranker and the `embedding` writer, on the shipped models."""

import numpy as np
import pytest

from ofakind.bots.writers.family import is_adult
from ofakind.bots.writers.ranker import archive, deck, fitting, ranking, training, vectors
from ofakind.bots.writers.ranker.associations import Associations, associations
from ofakind.bots.writers.ranker.boards import DIALECTS, shipped_boards
from ofakind.bots.writers.ranker.evidence import Witness
from ofakind.bots.writers.ranker.knowledge import Knowledge
from ofakind.bots.writers.ranker.names import members, recognise
from ofakind.bots.writers.ranker.network import Network
from ofakind.bots.writers.ranker.ranking import Ranker, ranker
from ofakind.bots.writers.ranker.wording import NOT, answer_key, prompt_key
from ofakind.errors import InputError, ModelError
from ofakind.games.three_of_a_kind import default_adjectives, default_categories
from ofakind.language import models
from ofakind.language.vocabulary import Board, Source

STALE = "the data has changed: see models/writer/README.md"


def test_the_shipped_vectors_cover_the_shipped_data():
    boards = [board for dialect in DIALECTS for board in shipped_boards(dialect)]
    answers = {answer.lower() for board in boards for answer in board.shares}
    parts = {part.removeprefix(NOT) for b in boards for part in prompt_key(b.category, b.adjective)}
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
    assert not is_adult("Moby-Dick") and not is_adult("blue tits") and is_adult("naked blue tit")
    offered = [name for dialect in DIALECTS for name in deck.deck_table(dialect).names]
    offered += deck.forecast("Things on a Honeymoon", "Sexiest").answers
    offered += {*associations().answers} - {a for board in shipped_boards() for a in board.shares}
    assert not list(filter(is_adult, offered))


@pytest.mark.parametrize(
    ("category", "quality", "high", "low"),
    [
        ("Insects", "Harmful", "mosquito", "butterfly"),  # with traits
        ("Gifts", "Romantic", "flowers", "socks"),  # with no named opposite
        ("Predators", "Bulky", "bear", "fox"),
        ("Garden Tools", "Cumbersome", "wheelbarrow", "trowel"),  # with an adjective of no scale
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
        ("Things in a Blacksmith's Forge", "Heaviest", {"anvil", "hammer", "sledgehammer"}),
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
    tested = [b for b in animals if b.source is Source.POLL and len(b.adjective) % 2]
    rest = [board for board in animals if board not in tested]
    learned, examples = fitting.fit_associations(rest, 20), []
    for part in (rest[::2], rest[1::2]):
        witness = Witness(Knowledge([board for board in rest if board not in part]), learned)
        examples += (training.example(witness, board) for board in part)
    source = Ranker(rest, learned, fitting.fit_ranker(examples, (16,), 15))
    earned = first = 0
    for board in tested:
        shares = source.shares(board.category, board.adjective)
        earned += board.shares.get(max(shares, key=shares.get), 0)
        first += board.shares.get(members(board.category)[0][0], 0)
    assert earned > 1.5 * first > 0


def test_a_fold_knows_none_of_its_examples_and_none_is_kept_for_the_test():
    known, hidden = training.split(shipped_boards(), 0)
    assert len(hidden) > 1000 and not {*known} & {*hidden}
    assert not any(map(training.kept_for_test, hidden))


def test_of_peoples_answers_only_common_tidy_family_ones_are_learned():
    said = dict.fromkeys(["new york", "kazoos", "strip club", "teh beach", "fun!!"], 0.1)
    surveys = [Board("Things", "", said)] * 3 + [Board("Things", "", {"oboe": 0.5})]
    kept = training.fit_to_write(surveys, [Board("Cities", "", {"New York": 0.5})])
    assert [board.shares for board in kept] == [{"New York": 0.1, "kazoos": 0.1}] * 3


def test_associations_carry_over_to_a_like_prompt_and_are_the_same_when_saved(tmp_path):
    boards = [Board("Pets", "", {"hammer": 0.5}), Board("Tools", "", {"dog": 0.5})] * 200
    fitted, asked = fitting.fit_associations(boards, 10), [("Farm Animals", "big"), ("Saws", "big")]
    fitted.save(tmp_path / "copy.npz")
    for model in (fitted, Associations.load(tmp_path / "copy.npz")):
        assert [model.likeliest(query, 1) for query in model.queries(asked)] == [
            ["hammer"],
            ["dog"],
        ]
        chances = np.exp(model.evidence(model.queries(asked), ["dog", "hammer"])[:, :2])
        assert chances.sum(axis=0) == pytest.approx([1, 1], abs=0.01)


def test_a_network_is_the_same_after_it_is_saved(tmp_path):
    model = Network.load(ranking.PATH)
    model.save(tmp_path / "copy.npz")
    features = np.linspace([0, 1], [1, 0], len(model.layers[0]) - 1, dtype="f").T
    copy = Network.load(tmp_path / "copy.npz")
    assert copy.shares(features) == pytest.approx(model.shares(features))


def test_a_file_from_a_newer_version_is_refused(tmp_path):
    np.savez(tmp_path / "new.npz", format=archive.FORMAT + 1)
    for load in (Network.load, Associations.load, deck.DeckTable.load):
        with pytest.raises(InputError, match="needs a newer ofakind"):
            load(tmp_path / "new.npz")


def test_another_embedding_model_is_refused(monkeypatch):
    monkeypatch.setenv("OFAKIND_RANKER_MODEL", models.DEFAULT_MODELS["embedding"])
    with pytest.raises(ModelError, match="were not trained on the model"):
        vectors.encode(["a text that no list has"])
