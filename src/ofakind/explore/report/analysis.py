"""A game's analysis, and each seat's beliefs, as the JSON that the report's script draws."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from ofakind.bots.seekers.lookahead import follow
from ofakind.bots.seekers.tells import Tells
from ofakind.explore.analysis import reviews
from ofakind.games.three_by_three import View
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.play.record import Record

MOST_DECISIONS = 400  # of one game; bots that play at random take thousands
_GUESSES = 3  # tribes, for each card
_SHOWN = ("turn", "seat", "action", "win_probability", "best", "loss", "mistake")

Guess = tuple[tuple[int, int], ...]  # the likeliest tribes, each with its chance in percent


def analysis_json(record: Record, steps: Sequence[int]) -> dict[str, Any]:
    """`steps` are the first step of the replay that shows each move.

    `beliefs[move][seat]` is what the seat thinks before that move: an index into `guesses` for each
    place of each hand, and then for each slot.
    """
    moves = [
        {"step": steps[review.move], **{key: getattr(review, key) for key in _SHOWN}}
        for review in islice(reviews(record), MOST_DECISIONS)
    ]
    guesses: dict[Guess, int] = {}
    beliefs = [
        [
            [guesses.setdefault(guess, len(guesses)) for guess in _guesses(game.view(seat), known)]
            for seat in range(game.players)
        ]
        for game, known, _ in islice(follow(record), MOST_DECISIONS)
    ]
    whole = len(moves) == len(record.actions)
    return {"moves": moves, "beliefs": beliefs, "guesses": list(guesses), "whole": whole}


def _guesses(view: View, beliefs: Tells) -> list[Guess]:
    from ofakind.bots.seekers.compiled.choices import card_odds
    from ofakind.bots.seekers.compiled.marginals import CERTAIN
    from ofakind.games.three_by_three.kernel import MATRIX

    tables, knowledge = beliefs.position(view)
    tables["seat"] = view.seat
    odds = card_odds(tables, knowledge)[0]
    percents = np.minimum((100 * odds["cards"]).round(), 99 + (odds["cards"] > CERTAIN)).astype(int)
    likeliest = np.argsort(-percents, axis=1, kind="stable")[:, :_GUESSES].tolist()
    by_place = [
        tuple((tribe, row[tribe]) for tribe in tribes if row[tribe])
        for row, tribes in zip(percents.tolist(), likeliest, strict=True)
    ]
    faces = odds["faces"][MATRIX : MATRIX + len(view.matrix)].tolist()
    slots = [((face, 100),) if face else by_place[MATRIX] for face in faces]
    return by_place[: HAND_SIZE * view.players] + slots
