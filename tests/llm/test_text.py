"""The text interfaces: what they tell, what they keep back, and what they read."""

import json
import random
import re

import pytest

from ofakind import InputError, ModelError, ThreeByThree, ThreeOfAKind
from ofakind.games.three_by_three import Reveal
from ofakind.games.three_of_a_kind import (
    Phase,
    RankStyle,
    Write,
    default_adjectives,
    default_categories,
)
from ofakind.llm import InvalidReply, Question, ThreeByThreeText, ThreeOfAKindText
from ofakind.matcher import Matcher

DECKS = {"categories": [f"C{n}x" for n in range(9)], "adjectives": [f"A{n}x" for n in range(30)]}


@pytest.fixture(scope="module")
def referee():
    return Matcher("lexical")


def everything(text, view):
    """All that a seat is sent now."""
    question = text.question(view) if view.legal_actions() else None
    if not isinstance(question, Question):
        return text.prompt(view)
    return json.dumps([text.messages(view, question), question.schema])


def told(deck, players, actions):
    """What seat 0 is sent after each action, and the cards that were shown meanwhile."""
    game, text, prompts, shown = ThreeByThree(players, deck=deck), ThreeByThreeText(), [], []
    for action in actions:
        if action not in game.legal_actions():
            break
        for event in (events := game.apply(action)):
            text.observe(event)
        prompts.append(everything(text, game.view(0)))
        shown.append((events, game.hands[0]))
    return prompts, shown


@pytest.mark.parametrize("players", [2, 4, 6])
def test_deals_that_a_seat_cannot_tell_apart_read_the_same(players):
    rng, compared = random.Random(players), 0
    for seed in range(30):
        game, actions = ThreeByThree(players, seed), []
        while len(actions) < 30 and not game.over:
            actions.append(rng.choice(game.legal_actions()))
            game.apply(actions[-1])
        other = list(game.deck)
        a, b = rng.sample(range(3, 39), 2)
        other[a], other[b] = other[b], other[a]
        ours, theirs = told(game.deck, players, actions), told(other, players, actions)
        for prompt, seen, twin, also_seen in zip(*ours, *theirs, strict=False):
            if seen != also_seen:
                assert prompt != twin or seen[0][0] != also_seen[0][0]
                break
            assert prompt == twin
            compared += 1
    assert compared > 300


def test_it_tells_each_card_that_was_shown_as_far_back_as_its_history():
    game, texts = ThreeByThree(2, deck=sorted([*range(1, 14)] * 3)), {}
    texts = {history: ThreeByThreeText(history) for history in (0, 1, None)}
    for action in (
        Reveal.flip(0),
        Reveal.lowest(1),
        Reveal.flip(8),
        Reveal.flip(3),
        Reveal.flip(4),
    ):
        for event in game.apply(action):
            for text in texts.values():
                text.observe(event)
    none, one, whole = (text.prompt(game.view(0)) for text in texts.values())
    first, second = "slot 0 = 3; seat 1 lowest = 2", "slot 8 = 5; slot 3 = 4"
    assert [(first in p, second in p) for p in (none, one, whole)] == [(0, 0), (0, 1), (1, 1)]
    assert "Your hand: 1, 1, 1" in none and "so far: slot 4 = 4" in none


def test_every_legal_action_is_offered_and_read_back():
    game, text, rng = ThreeByThree(3, 0), ThreeByThreeText(), random.Random(0)
    for _ in range(150):
        question = text.question(game.view())
        read = [question.parse(json.dumps({"answer": option})) for option in question.options]
        assert tuple(read) == game.legal_actions()
        game.apply(rng.choice(read))


def test_a_move_is_read_loosely_but_never_guessed():
    question = ThreeByThreeText().question(ThreeByThree(2, 0).view())
    assert question.parse("Final answer: Show Seat 1's highest card.") == Reveal.highest(1)
    assert question.parse("[flip slot 4]") == Reveal.flip(4)
    for wrong in ("slot 9", "slot -1", "seat 2 lowest", "not slot 4", "slot 4 or slot 5", "4"):
        with pytest.raises(InvalidReply, match="not one of the options"):
            question.parse(f"Final answer: {wrong}")


def prompts_of_a_game(text, referee, players=4):
    """Each step of a game with secret cards and answers: the game, and what every seat is sent."""
    game = ThreeOfAKind(players, referee, seed=0, rounds=2, **DECKS)
    while not game.over:
        sent = [text.prompt(game.view(seat)) for seat in range(players)]
        question = text.question(game.view())
        sent[game.seat] = json.dumps([text.messages(game.view(), question), question.schema])
        yield game, sent
        if game.phase is Phase.WRITE:
            secrets = [f"W{game.round}{game.seat}{space}x" for space in (1, 2)]
            game.apply(Write(("Everyone", *secrets)))
        else:
            game.apply(game.legal_actions()[0])


def test_no_seat_is_told_a_card_in_another_hand_or_an_answer_before_it_is_shared(referee):
    for game, sent in prompts_of_a_game(ThreeOfAKindText(), referee):
        view = game.view()
        public = {view.category, *view.adjectives}
        for played in game.history:
            public |= {played.category, *(c.adjective for c in played.comparisons)}
            public |= {answer for c in played.comparisons for answer in c.answers}
        for seat, prompt in enumerate(sent):
            own = {*view.cards, *dict(view.rivals).values()} if seat == game.seat else set()
            assert set(re.findall(r"[CAW]\d+x", prompt)) == (public | own) - {"", "Everyone"}


@pytest.mark.parametrize("players", [2, 4])
def test_the_control_hears_nothing_of_matching_or_points(referee, players):
    def hints(coordinate):
        game = prompts_of_a_game(ThreeOfAKindText(coordinate=coordinate), referee, players)
        pattern = r"match|point|score|\bwin|same|team|partner|\(\+|others will"
        return {hint for _, sent in game for hint in re.findall(pattern, str(sent).lower())}

    assert hints(False) == set() and {"match", "point", "(+", "others will"} < hints(True)


def test_no_prompt_names_a_card_of_the_decks(referee):
    sent = str([sent for _, sent in prompts_of_a_game(ThreeOfAKindText(), referee)])
    practice = re.search(r"for practice: (.*?)\.", sent)[1].lower()
    for card in (*default_categories(), *default_adjectives()):
        assert card.lower() not in practice and not re.search(rf"\b{re.escape(card)}\b", sent)


def test_a_ranking_names_each_rival_once(referee):
    text = ThreeOfAKindText()
    game = next(g for g, _ in prompts_of_a_game(text, referee) if g.phase is Phase.STYLE)
    question = text.question(game.view())
    for reply in ("3, 0, 2", '{"answer": [3, 0, 2]}', "Final answer: seat 3 > seat 0 > seat 2"):
        assert question.parse(reply) == RankStyle((3, 0, 2), "ranked by a language model")
    assert re.fullmatch(question.pattern, "3, 0, 2")
    for reply in ("3", "3, 3, 2", "3, 1, 2"):
        with pytest.raises(InvalidReply, match="each of the seats 0, 2, 3 once"):
            question.parse(reply)


def test_a_template_is_the_whole_prompt(saved):
    template = saved("Du bist {{ view.seat }}. {{ question }} Größe\r\n".encode("utf-16"), "p.txt")
    text, view = ThreeByThreeText(prompt=template), ThreeByThree(2, 0).view()
    sent = [{"role": "user", "content": "Du bist 0. What do you do? Größe"}]
    assert text.messages(view, text.question(view)) == sent


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{{ rule }}", "has no 'rule'. Did you mean 'rules'"),
        ("a\n{{ rules }", "line 2"),
        ("{rules} {question}", "shows nothing of the game"),
        ("x" * 100_001, "more than 100,000 bytes"),
    ],
    ids=range(4),
)
def test_a_bad_template_is_refused_before_any_game(saved, template, cause):
    with pytest.raises(InputError, match=cause):
        ThreeByThreeText(prompt=saved(template, "p.txt"))


def test_a_template_that_fails_in_play_stops_the_run_and_is_no_forfeit(saved):
    text = ThreeByThreeText(prompt=saved("{{ view.category }}", "p.txt"))
    with pytest.raises(ModelError, match=r"p\.txt cannot be filled in"):
        text.prompt(ThreeByThree(2, 0).view())
