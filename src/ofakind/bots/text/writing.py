"""3 of a Kind as text."""

import random
import re
from functools import partial

from ofakind.bots.text.interface import HISTORY, Question, TextInterface
from ofakind.files import FileName
from ofakind.games.three_of_a_kind import (
    Action,
    Choose,
    Comparison,
    Phase,
    RankStyle,
    Round,
    View,
    Write,
)
from ofakind.games.three_of_a_kind.scoring import CHALLENGE_PLAYERS, CHALLENGE_POINTS, is_blank
from ofakind.language.inflection import singular
from ofakind.language.replies import InvalidReply, final_answer, quoted, word_lists
from ofakind.limits import MAX_ANSWER_LENGTH
from ofakind.text import fold

MAX_WORDS = 8  # more is a sentence, not an answer
PLAY = """\
You are playing a word game. In each round, one category card and three adjective cards are \
chosen. For each adjective, you write down something from the category that it describes. Your \
three answers must all differ."""
MATCHING = """\
Everyone writes in secret, and then the answers are compared. Two answers match if they name the \
same thing, however they are spelled; a broader or narrower one does not match. They need not be \
true."""
TABLE = """\
A match scores as many points as there are players who wrote it. When nobody matches, whoever \
chose the adjective gives another player one point for style. The most points win."""
CHALLENGE = f"You and your partner are a team, and gain {CHALLENGE_POINTS} points for each match."
COORDINATE = "So your aim is to write what the others will write, as they try to do the same."
ALONE = "Your aim is to write what you yourself find the most fitting."

# Far from any deck, so that a model which copies it can be refused, and is not seen to coordinate.
EXAMPLE = "Name the commonest of all quarks.", '{"answer": "up quark"}'


class ThreeOfAKindText(TextInterface):
    """3 of a Kind in words. A card is filled one space at a time, with a question for each.

    Without `coordinate`, nothing tells of matching or of points.
    """

    def __init__(
        self, history: int | None = HISTORY, prompt: FileName = "", coordinate: bool = True
    ) -> None:
        super().__init__(history, prompt)
        self.coordinate = coordinate

    def rules(self, view: View) -> str:
        if not self.coordinate:
            return f"{PLAY}\n{ALONE}"
        scoring = CHALLENGE if view.players == CHALLENGE_PLAYERS else TABLE
        return f"{PLAY}\n{MATCHING} {scoring}\n{COORDINATE}"

    def past(self, view: View) -> list[str]:
        return list(map(self._round, view.history))

    def situation(self, view: View) -> str:
        lines = [f"You are seat {view.seat}, one of {view.players}."]
        if self.coordinate:
            scores = ", ".join(f"seat {seat} has {n}" for seat, n in enumerate(view.scores))
            lines.append(f"Points: {scores}.")
        if view.phase is Phase.OVER:
            return "\n".join([*lines, "The game is over."])
        lines.append(f"This is round {view.round}.")
        if view.category:
            lines.append(f"Category: {quoted(view.category)}")
        if any(view.adjectives):
            lines.append(f"Adjectives: {', '.join(map(quoted, view.adjectives))}")
        return "\n".join(lines)

    def question(self, view: View) -> Question | Action:
        if view.phase is Phase.WRITE:
            return _space(view, ())
        return _style(view) if view.phase is Phase.STYLE else _card(view)

    def _round(self, played: Round) -> str:
        lines = [f"Round {played.number}, category {quoted(played.category)}:"]
        for each in played.comparisons:
            answers = (self._answer(each, seat) for seat in range(len(each.answers)))
            lines.append(f"- {quoted(each.adjective)}: {', '.join(answers)}")
        return "\n".join(lines)

    def _answer(self, comparison: Comparison, seat: int) -> str:
        answer, points = comparison.answers[seat], comparison.points[seat]
        told = f"seat {seat} {'nothing' if is_blank(answer) else quoted(answer)}"
        if seat in comparison.void:
            return f"{told} (void: a repeat)"
        if not (points and self.coordinate):
            return told
        return f"{told} (+{points}{' for style' * (seat == comparison.style)})"


def _card(view: View) -> Question | Choose:
    if len(cards := view.cards) == 1:
        return Choose(cards[0])

    def read(answer: str) -> Choose:
        for same in (str, fold, _key):
            if len(found := {card for card in cards if same(card) == same(answer)}) == 1:
                return Choose(found.pop())
        raise InvalidReply("its final answer is not one of the options")

    text = f"Which {view.phase} card do you choose for this round?"
    return Question(text, "one option", read, lambda rng: Choose(rng.choice(cards)), cards)


def _space(view: View, card: tuple[str, ...]) -> Question | Write:
    """The question for the first space that is not on the card yet."""
    if len(card) == len(view.adjectives):
        return Write(card)
    adjective = view.adjectives[len(card)]
    text = f"What comes to mind first for {quoted(view.category)}?"
    if adjective:  # small models copy what is in quotes or capitals
        text = quoted(f"Name the {adjective.lower()} of all {view.category.lower()}.")[1:-1]
    if used := [quoted(answer) for answer in card if answer]:
        text = f"You have written {' and '.join(used)}, so name something else now. {text}"

    def read(answer: str) -> Question | Write:
        return _space(view, (*card, _checked(answer, view.category, adjective, card)))

    wanted = "a name of one to three words"
    return Question(text, wanted, read, lambda _: _space(view, (*card, "")), example=EXAMPLE)


def _checked(answer: str, category: str, adjective: str, card: tuple[str, ...]) -> str:
    answer = re.sub(r"^(?:[Aa]n?|the)\s+(?=\S)", "", answer)
    if fold(answer).replace("’", "'").startswith(tuple(word_lists()["evasions"])):
        raise InvalidReply("its final answer names nothing")
    if len(answer.split()) > MAX_WORDS or len(answer) > MAX_ANSWER_LENGTH or answer.count(",") > 1:
        raise InvalidReply("its final answer is a sentence or a list, not one short name")
    if re.search(r"[\x00-\x1f\x7f-\x9f]|<.*>", answer):
        raise InvalidReply("its final answer is not plain text")
    key, asked = _key(answer), [_key(category), _key(adjective)]
    if key in asked or (adjective and all(part in key for part in asked)):
        raise InvalidReply("its final answer only repeats the question")
    if key == _key(final_answer(EXAMPLE[1])):
        raise InvalidReply("its final answer only repeats the practice")
    if key in map(_key, card):
        raise InvalidReply(f"you have already written {quoted(answer)} in this round")
    return answer


def _style(view: View) -> Question | RankStyle:
    seats = [seat for seat, _ in view.rivals]
    if len(seats) < 2:
        return RankStyle(tuple(seats), "there was no other answer")
    answers = ", ".join(f"seat {seat} {quoted(answer)}" for seat, answer in view.rivals)
    text = f"For {quoted(view.adjective)}, the others wrote: {answers}. Rank these answers."

    def by_lot(rng: random.Random) -> RankStyle:
        return RankStyle(tuple(rng.sample(seats, len(seats))), "at random: no valid reply")

    wanted = f"the seat numbers {', '.join(map(str, seats))} in order, the best answer first"
    one = f"[{''.join(map(str, seats))}]"
    pattern = f"^{one}(, {one}){{{len(seats) - 1}}}$"
    return Question(text, wanted, partial(_ranking, seats), by_lot, pattern=pattern)


def _ranking(seats: list[int], answer: str) -> RankStyle:
    ranked = [int(number) for number in re.findall(r"[0-9]+", answer)]
    if sorted(ranked) != seats:
        raise InvalidReply(f"it must list each of the seats {', '.join(map(str, seats))} once")
    return RankStyle(tuple(ranked), "ranked by a language model")


def _key(text: str) -> str:
    """What a phrase's spellings share, whatever their case, spacing, article and number."""
    words = re.findall(r"[^\W_]+", re.sub(r"^(?:an?|the) ", "", fold(text)))
    return "".join(map(singular, words)) or fold(text)
