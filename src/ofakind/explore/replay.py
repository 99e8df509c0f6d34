"""A game as a series of scenes, each with a sentence. The report and the terminal draw them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.formats import DAMAGE
from ofakind.games import three_by_three as seeking
from ofakind.games.three_by_three import Place, ThreeByThree
from ofakind.games.three_of_a_kind.scoring import CHALLENGE_PLAYERS, is_blank
from ofakind.play.record import Record
from ofakind.terminal import counted

COLUMNS = "abc"  # of the matrix, whose rows count from 1
_REPLAYED = ("category", "adjective", "chooser", "answers", "style", "style_reason", "points")


@dataclass(frozen=True)
class Layout:
    """Where every card of Three-by-Three lies."""

    hands: tuple[tuple[int, ...], ...]
    matrix: tuple[int | None, ...]
    sets: tuple[tuple[int, ...], ...]
    pile: int


@dataclass(frozen=True)
class Scene:
    """One moment of Three-by-Three. Its text tells only what everyone saw."""

    text: str
    turn: int  # from 1
    on_turn: int
    layout: Layout
    out: tuple[Place, ...]  # the cards that are being shown

    @classmethod
    def of(cls, game: ThreeByThree, text: str = "") -> "Scene":
        """The game as it stands."""
        layout = Layout(game.hands, game.matrix, game.sets, len(game.pile))
        out = tuple(shown.place for shown in game.shown)
        return cls(text, game.turn + (not game.over), game.on_turn, layout, out)


@dataclass(frozen=True)
class Group:
    """Answers of 3 of a Kind that score together, or one that stands alone."""

    kind: str  # "match", "style", "alone", "void" or "blank"
    answers: tuple[tuple[int, str], ...]  # each with its seat
    points: int
    reason: str


@dataclass(frozen=True)
class Showing:
    """Everyone's answers to one adjective of 3 of a Kind."""

    round: int  # from 1
    category: str
    adjective: str
    chooser: int
    groups: tuple[Group, ...]
    close_calls: tuple[str, ...]
    scores: tuple[int, ...]  # with these points


def load_game(path: FileName) -> Record:
    """A saved game, checked to hold all that it takes to show it."""
    record = Record.load(path)
    try:
        _check(record)
        ending(record, record.bots)
        list(showings(record))
    except (*DAMAGE, RuntimeError) as error:
        raise InputError(f"{path}: the record is damaged ({error!r})") from None
    return record


def slot_name(slot: int) -> str:
    """A slot of the matrix as its column and row, such as "b2"."""
    row, column = divmod(slot, len(COLUMNS))
    return f"{COLUMNS[column]}{row + 1}"


def card_name(card: int) -> str:
    """A card's number and tribe."""
    return f"{card} {seeking.tribe(card).name}"


def move_name(action: seeking.Action) -> str:
    """An action in a few words, such as "flip b2"."""
    match action:
        case seeking.Reveal(slot=int(slot)):
            return f"flip {slot_name(slot)}"
        case seeking.Reveal(seat, end):
            return f"seat {seat}'s {end}"
        case seeking.Vote(agree):
            return "agree" if agree else "refuse"
    return "propose"


def narrate(event: seeking.Event, names: Sequence[str]) -> str:
    """What happened, in a sentence."""
    match event:
        case seeking.Shown(seat, reveal, place, card):
            if place.seat is None:
                return f"{names[seat]} flips {slot_name(place.position)}: {card_name(card)}."
            asks = (
                "shows their own" if place.seat == seat else f"asks {names[place.seat]} for their"
            )
            return f"{names[seat]} {asks} {reveal.end}: {card_name(card)}."
        case seeking.Missed():
            return "No match."
        case seeking.SetTaken(seat, tribe):
            return f"{names[seat]} takes the set of {seeking.tribe(tribe).name}."
        case seeking.Proposed(seat):
            return f"{names[seat]} proposes adding three cards."
        case seeking.Voted(seat, agree):
            return f"{names[seat]} {'agrees' if agree else 'refuses'}."
        case seeking.CardsAdded(slots):
            return f"Cards join the matrix at {', '.join(map(slot_name, slots))}."
    if event.winner is None:
        return "The turn limit is reached, and nobody wins."
    return f"{names[event.winner]} wins."


def scenes_after(
    before: Scene, events: Sequence[seeking.Event], game: ThreeByThree, names: Sequence[str]
) -> list[Scene]:
    """The scenes of one action, which has been applied to the game.

    The game puts a turn's last card back at once, so that card is drawn on the scene before.
    """
    told = [narrate(event, names) for event in events]
    scenes = []
    if isinstance(shown := events[0], seeking.Shown):
        said = 2 if seeking.Missed(shown.seat) in events else 1
        scenes.append(replace(before, text=" ".join(told[:said]), out=(*before.out, shown.place)))
        told = told[said:]
    if told:
        after = Scene.of(game, " ".join(told))
        scenes.append(replace(after, turn=before.turn, on_turn=before.on_turn))
    return scenes


def scenes(record: Record, names: Sequence[str]) -> Iterator[Scene]:
    """A game of Three-by-Three, from the deal on."""
    game = record.new_game()
    yield Scene.of(game, "The cards are dealt.")
    for action in record.actions:
        yield from scenes_after(Scene.of(game), game.apply(action), game, names)


def showings(record: Record) -> Iterator[Showing]:
    """A game of 3 of a Kind, one adjective at a time."""
    scores = (0,) * len(record.bots)
    for number, played in enumerate(record.rounds, 1):
        for said in played["comparisons"]:
            scores = tuple(map(sum, zip(scores, said["points"], strict=True)))
            prompt = number, played["category"], said["adjective"], said["chooser"]
            calls = tuple(
                _close_call(verdict) for verdict in said["verdicts"] if not verdict["sure"]
            )
            yield Showing(*prompt, tuple(_groups(said, played["repeats"])), calls, scores)


def ending(record: Record, names: Sequence[str]) -> str:
    """How a game ended, in a sentence."""
    game, fault = record.replay(), record.fault
    if fault:
        return f"{names[fault.seat]} forfeits ({fault.kind}): {fault.cause}"
    if not game.over:
        return "The game was left before its end."
    if not record.winners:
        return f"Nobody wins in {counted(game.turn, 'turn')}."
    best = record.scores[first := record.winners[0]]
    if isinstance(game, ThreeByThree):
        sets = "Levi" if seeking.LEVI in game.sets[first] else "three sets"
        return f"{names[first]} wins with {sets} in turn {game.turn}."
    if game.players == CHALLENGE_PLAYERS:
        band = f": {game.rating}" if game.rating else "."
        return f"{' and '.join(names)} score {counted(best, 'point')} as a team{band}"
    verb = "wins" if len(record.winners) == 1 else "share the win"
    winners = " and ".join(names[seat] for seat in record.winners)
    return f"{winners} {verb} with {counted(best, 'point')}."


def verdicts(played: dict[str, Any]) -> list[dict[str, Any]]:
    """Every verdict of a stored round: those within a card, then those between players."""
    return [*played["repeats"], *(v for said in played["comparisons"] for v in said["verdicts"])]


def _check(record: Record) -> None:
    """Refuse rounds that tell another story than the actions do, and texts that are none."""
    texts, history = list(record.bots), getattr(record.replay(), "history", ())
    for stored, played in zip(record.rounds, history, strict=True):
        texts += [verdict[key] for verdict in verdicts(stored) for key in ("a", "b", "reason")]
        for said, true in zip(stored["comparisons"], played.comparisons, strict=True):
            texts += said["reasons"]
            told = {**said, "category": stored["category"]}
            for key in _REPLAYED:
                if json.dumps(told[key]) != json.dumps(getattr(true, key)):
                    raise ValueError(f"a round's {key} does not follow from the actions")
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("a name, an answer or a reason is not text")


def _groups(said: dict[str, Any], repeats: Sequence[dict[str, Any]]) -> Iterator[Group]:
    answers = said["answers"]
    reasoned = zip(said["groups"], said["reasons"], strict=True)
    for seats, reason in sorted(reasoned, key=lambda group: -len(group[0])):
        kind = "match" if len(seats) > 1 else "style" if seats == [said["style"]] else "alone"
        if kind == "style":
            reason = ": ".join(filter(None, ["the style point", said["style_reason"]]))
        members = tuple((seat, answers[seat]) for seat in seats)
        yield Group(kind, members, said["points"][seats[0]], reason)
    for seat, answer in enumerate(answers):
        if seat in said["void"]:
            first = next(v for v in repeats if v["b"] == answer and v["match"] and v["sure"])
            yield Group("void", ((seat, answer),), 0, f'void: it repeats "{first["a"]}"')
        elif is_blank(answer):
            yield Group("blank", ((seat, ""),), 0, "left blank")
        elif not any(seat in seats for seats in said["groups"]):
            yield Group("blank", ((seat, answer),), 0, "no answer, so it counts as blank")


def _close_call(verdict: dict[str, Any]) -> str:
    leaning = "same" if verdict["match"] else "different"
    return (
        f'Close call: "{verdict["a"]}" and "{verdict["b"]}". The matcher leans {leaning} '
        f"({verdict['probability']:.0%} chance of a match): {verdict['reason']}"
    )
