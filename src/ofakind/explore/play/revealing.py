"""Showing one adjective's answers in a terminal, with the close calls and appeals that follow."""

from dataclasses import replace

from ofakind.explore.play.drawing import draw_showing
from ofakind.explore.play.screen import Screen, line
from ofakind.explore.replay import showings
from ofakind.games.protocol import Heard
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.games.three_of_a_kind.scoring import is_blank
from ofakind.matcher import Dispute
from ofakind.play.hearing import THE_TABLE, Hearing
from ofakind.play.session import Session
from ofakind.sheets.review.keyboard import ANSWERS, MEANINGS
from ofakind.sheets.scoring import wording

_GO_ON = {"": False, "a": True, "appeal": True}


def reveal(screen: Screen, session: Session, hearing: Hearing, space: int) -> None:
    """No question names an answer that the table has not yet seen."""
    while True:
        heard, record = hearing.heard or hearing.compare(), session.record()
        showing = list(showings(replace(record, rounds=[*record.rounds, heard])))[space - SPACES]
        screen.show(draw_showing(replace(showing, close_calls=()), record.bots), "")
        if calls := hearing.close_calls_within(space + 1):
            hearing.rule(calls[0].a, calls[0].b, _close_call(screen, calls[0]), THE_TABLE)
        elif not screen.choose("Type a to appeal, or press Enter to go on", _GO_ON):
            return
        elif pair := _appealed(screen, _answers(heard, space)):
            same = _ask(screen, *pair, "leave them as they are")
            if same is not None:
                hearing.rule(*pair, same, THE_TABLE)


def _close_call(screen: Screen, dispute: Dispute) -> bool | None:
    screen.say(line("A close call for the table", "bold"), wording.opinion(dispute))
    if not dispute.adjective:
        screen.say("One player wrote both, and a repeat is void.")
    return _ask(screen, dispute.a, dispute.b, "let the matcher decide")


def _ask(screen: Screen, a: str, b: str, skipping: str) -> bool | None:
    screen.say(f'Are "{a}" and "{b}" the same?')
    return MEANINGS.get(screen.choose(f"[s]ame, [d]ifferent, or s[k]ip to {skipping}", ANSWERS))


def _answers(heard: Heard, space: int) -> list[str]:
    """Every answer of the round that has been shown, the latest adjective's first."""
    shown = reversed(heard["comparisons"][: space + 1])
    written = (answer.strip() for said in shown for answer in said["answers"])
    return list(dict.fromkeys(answer for answer in written if not is_blank(answer)))


def _appealed(screen: Screen, answers: list[str]) -> tuple[str, str] | None:
    numbered = {str(number): answer for number, answer in enumerate(answers, 1)}
    screen.say("   ".join(f"{number}. {answer}" for number, answer in numbered.items()))
    keys = {answer: answer for answer in answers} | numbered | {"": ""}
    if not (first := screen.choose("One answer's number, or Enter to go back", keys)):
        return None
    others = {key: answer for key, answer in keys.items() if answer != first}
    second = screen.choose("The other's number, or Enter to go back", others)
    return (first, second) if second else None
