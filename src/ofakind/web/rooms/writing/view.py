"""What the screens are sent of 3 of a Kind. An answer is in it only once it has been revealed."""

from collections import Counter

from ofakind.games.protocol import Json
from ofakind.games.three_of_a_kind import Comparison
from ofakind.games.three_of_a_kind.scoring import CHALLENGE_PLAYERS
from ofakind.text import fold
from ofakind.web.rooms.players import Player
from ofakind.web.rooms.writing.ballot import Ballot, Decision
from ofakind.web.rooms.writing.game import Writing
from ofakind.web.rooms.writing.reveal import Reveal


def public(game: Writing) -> Json:
    state, reveal = game.session.state, game.round.reveal
    view = {
        "stage": game.stage,
        "round": state.round,
        "rounds": state.rounds,
        "choosers": [state.dealer, *state.choosers],
        "chosen": game.round.chosen,
        "scores": state.scores,
        "challenge": state.players == CHALLENGE_PLAYERS,
        "rating": state.rating,
    }
    return view | _revealed(reveal) if reveal and not game.over else view


def private(game: Writing, player: Player) -> Json:
    """What one phone has besides: a player's hand, card and vote."""
    cards, reveal, seat = game.round.cards, game.round.reveal, game.seat_of(player)
    own: Json = {}
    if seat is not None and game.stage == "choose" and not player.bot:
        own["hand"] = game.session.view(seat).cards
    if seat is not None and cards:
        card = cards[player]
        own["card"] = {"answers": card.answers, "status": card.status, "repeats": card.repeats}
    if reveal:
        own["vote"] = reveal.ballot and reveal.ballot.votes.get(player)
        own["ready"] = player in reveal.ready
    return own


def to_screen(game: Writing) -> Json:
    """For a host who asked to check the answers first: each one once, without its writer."""
    reveal = game.round.reveal
    if not reveal or game.stage != "screen":
        return None
    columns = (sorted(set(column) - {""}) for column in zip(*reveal.written, strict=True))
    return [
        [{"answer": text, "hidden": text in reveal.hidden} for text in sorted(texts, key=fold)]
        for texts in columns
    ]


def _revealed(reveal: Reveal) -> Json:
    spaces = range(min(reveal.space + 1, len(reveal.compared)))
    gained = [reveal.scored(space).points for space in reveal.revealed]
    last = next((d for d in reveal.decisions[-1:] if not d.ballot.pair & reveal.hidden), None)
    asking = reveal.ballot if reveal.stage == "vote" else None
    return {
        "space": reveal.space,
        "columns": [_column(reveal, space) for space in spaces],
        "gained": [sum(points) for points in zip(*gained, strict=True)],
        "owed": reveal.owed,
        "ballot": asking
        and _ballot(asking) | {"waiting": sum(b.pair != asking.pair for b in reveal.questions())},
        "decision": _decision(last) if last and last.space == reveal.space else None,
        "ready": len(reveal.ready),
        "judge_failed": reveal.judged == "failed",
    }


def _column(reveal: Reveal, space: int) -> Json:
    assert reveal.heard
    comparison, whole = reveal.scored(space), space in reveal.revealed
    said = reveal.heard["comparisons"][space]
    reasons = dict(zip(map(tuple, said["groups"]), said["reasons"], strict=True))
    groups = reveal.on_show(space)
    coming = len(groups) < len(comparison.groups)
    column = {
        "whole": whole,
        "coming": coming,
        "groups": [_group(comparison, g, reasons[g]) for g in groups],
    }
    if not whole:
        return column
    grouped = {seat for group in groups for seat in group}
    rest = [seat for seat in range(len(comparison.answers)) if seat not in grouped]
    return column | {
        "rest": [_left_out(reveal, comparison, space, seat) for seat in rest],
        "style_candidates": comparison.style_candidates,
        "model_rulings": list(reveal.model_rulings(space)),
    }


def _group(comparison: Comparison, seats: tuple[int, ...], reason: str) -> Json:
    styled = seats == (comparison.style,)
    spellings = Counter(comparison.answers[seat] for seat in seats)
    return {
        "seats": seats,
        "answers": [answer for answer, _ in spellings.most_common()],
        "points": comparison.group_points(seats) + styled,
        "style": styled,
        # A bot's reason for its pick may name all the answers; only a match needs explaining.
        "reason": reason if len(spellings) > 1 else "",
    }


def _left_out(reveal: Reveal, comparison: Comparison, space: int, seat: int) -> Json:
    hidden = reveal.written[seat][space] in reveal.hidden
    why = "hidden" if hidden else "repeat" if seat in comparison.void else "blank"
    return {"seat": seat, "answer": comparison.answers[seat], "why": why}


def _decision(decision: Decision) -> Json:
    ballot = decision.ballot
    return {
        "a": ballot.a,
        "b": ballot.b,
        "same": decision.same,
        "by": decision.by,
        "tally": ballot.tally,
    }


def _ballot(ballot: Ballot) -> Json:
    verdict = ballot.verdict
    return {
        "a": ballot.a,
        "b": ballot.b,
        "space": ballot.space,
        "appellant": ballot.appellant and ballot.appellant.id,
        "matcher": verdict and {"same": verdict["match"], "reason": verdict["reason"]},
        "repeat": bool(verdict) and not verdict["adjective"],
        "votes": len(ballot.votes),
    }
