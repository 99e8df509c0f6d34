"""How far do a matcher's errors move the standings, against what the players meant?"""

from itertools import combinations

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from experiments.writers.games import mean, play, win
from ofakind import Matcher
from ofakind.bots.registry import find_bot
from ofakind.games.three_of_a_kind import ThreeOfAKind

TABLE = {
    "embedding": "embedding",
    "neat crowd": "crowd[typos=0,plurals=0,other_names=0]",
    "crowd": "crowd",
    "sloppy crowd": "crowd[typos=0.3,plurals=0.3,other_names=0.8]",
}
SAME_TEXT = {"same text": "ofakind.tournament.check:same_text"}


def judged_again(deal, actions, referee):
    """The same cards, answers and style rankings under another referee."""
    game = ThreeOfAKind(len(TABLE), referee, seed=deal)
    for action in actions:
        game.apply(action)
    return game


def matches(game):
    """Each two seats that matched in a space with different texts."""
    spaces = (comparison for played in game.history for comparison in played.comparisons)
    return {
        (number, a, b)
        for number, space in enumerate(spaces)
        for group in space.groups
        for a, b in combinations(sorted(group), 2)
        if space.answers[a].casefold() != space.answers[b].casefold()
    }


def rows(name, played, judged):
    """Each bot's standing under a matcher, how far that is from the truth, and the errors."""
    true = [game for game, _, _ in played]
    pairs = [(matches(a), matches(b)) for a, b in zip(true, judged, strict=True)]
    errors = {
        "reworded_matches": sum(len(meant) for meant, _ in pairs),
        "missed": sum(len(meant - found) for meant, found in pairs),
        "wrongly_joined": sum(len(found - meant) for meant, found in pairs),
        "winners_changed": np.mean(
            [a.winners != b.winners for a, b in zip(true, judged, strict=True)]
        ),
    }
    for place, bot in enumerate(TABLE):
        seats = [seating[place] for _, seating, _ in played]
        wins, true_wins = (np.array(list(map(win, games, seats))) for games in (judged, true))
        points = [b.scores[s] - a.scores[s] for a, b, s in zip(true, judged, seats, strict=True)]
        yield {
            "matcher": name,
            "bot": bot,
            "games": len(played),
            **mean("win_rate", wins),
            **mean("shift", wins - true_wins, "shift_"),
            "score_shift": np.mean(points),
            **errors,
        }


def main():
    parser = arguments(__doc__)
    parser.add_argument("--games", type=int, default=120)
    parser.add_argument("--matchers", nargs="+", default=["lexical", "light"])
    args = parser.parse_args()
    games = 4 if args.quick else args.games
    table = [find_bot(bot, "three-of-a-kind") for bot in TABLE.values()]
    played = [play(table, deal) for deal in range(games)]
    found = list(rows("what was meant", played, [game for game, _, _ in played]))
    for name, kind in (SAME_TEXT | {kind: kind for kind in args.matchers}).items():
        referee = Matcher(kind)
        judged = [judged_again(n, actions, referee) for n, (*_, actions) in enumerate(played)]
        found += rows(name, played, judged)
    save(pd.DataFrame(found), "writer_matcher_errors", args)


if __name__ == "__main__":
    main()
