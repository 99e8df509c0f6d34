"""Who wins at a table with three `crowd` players, and which of its parts earn that?"""

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from experiments.writers.games import mean, play, win
from ofakind.bots.registry import find_bot
from ofakind.bots.writers import EmbeddingWriter
from ofakind.bots.writers.ranker.names import members


class ListOrder(EmbeddingWriter):
    """Knows only the vocabulary: it writes the first three members, whatever the adjectives."""

    def write(self, view):
        return [names[0] for names in members(view.category)[:3]]


BOTS = ("focal", "focal[adapt=false]", "embedding", "embedding[joint=false]", "crowd")
FIELD = {name: name for name in BOTS} | {"list order": ListOrder, "random": "random"}


def outcomes(bot, games):
    """The bot's win and score in each game. Every bot gets the same deals and the same rivals."""
    table = [find_bot(name, "three-of-a-kind") for name in (bot, "crowd", "crowd", "crowd")]
    played = (play(table, deal) for deal in range(games))
    return np.array([(win(game, seats[0]), game.scores[seats[0]]) for game, seats, _ in played]).T


def main():
    parser = arguments(__doc__)
    parser.add_argument("--games", type=int, default=300, help="for each bot")
    args = parser.parse_args()
    games = 12 if args.quick else args.games
    found = {name: outcomes(bot, games) for name, bot in FIELD.items()}
    rows = [
        {
            "bot": name,
            "games": games,
            **mean("win_rate", wins),
            **mean("mean_score", scores, "score_"),
            **mean("lead_over_embedding", wins - found["embedding"][0], "lead_"),
        }
        for name, (wins, scores) in found.items()
    ]
    save(pd.DataFrame(rows), "writer_tables", args)


if __name__ == "__main__":
    main()
