"""When does `expert` hide, when does it refuse cards, and what is each habit worth?

It plays the compiled `belief` on the kernel, head to head and at a table of four. Each of its
choices is set beside what `belief` would do in its place. A habit's worth is measured by making it
follow `belief` in that respect. Last, it plays itself and a mixed field, to see that games end.
"""

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from experiments.seekers.duels import margin
from ofakind.bots.seekers.features import Move, Player, State
from ofakind.bots.seekers.learning.field import seat_field
from ofakind.bots.seekers.tables import Tables
from ofakind.bots.seekers.weights import load_weights
from ofakind.games.three_by_three import PLAYERS

WEIGHTS = load_weights()
CHANCES = [-1, 0.001, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1.01]


def play(players, games, without=""):
    """`expert`'s win rate, and a row for each of its decisions."""
    tables, seats = Tables.empty(games, np.random.default_rng(players)), np.arange(games) % players
    tables.games["players"], tables.seats[:] = players, (Player.BELIEF, 0, 0.25)
    tables.seats["player"][np.arange(games), seats] = Player.AGENT
    tables.deal(np.arange(games))
    rows = []
    while len(which := np.flatnonzero(~tables.games["over"])):
        seen = tables.decisions(which)
        moves, logits = np.zeros((*seen.alike.shape, len(Move))), seen.logits(WEIGHTS)
        moves[seen.alike != 0] = seen.moves
        if without == "hiding":
            logits -= 1e3 * moves[..., Move.HIDES]
        elif without == "its votes":
            wants = (moves[..., Move.ADD] * moves[..., Move.USUAL]).sum(axis=1, keepdims=True)
            logits += 1e3 * moves[..., Move.ADD] * (2 * wants - 1)
        chosen = np.arange(len(which)), logits.argmax(axis=1)
        tables.play(which, seen.codes[chosen])
        facts = {
            "chance": moves[..., Move.SET].max(axis=1),
            "can_hide": moves[..., Move.HIDES].any(axis=1) & (seen.states[:, State.ONE_OUT] > 0),
            "hides": moves[chosen][:, Move.HIDES],
            "after_proposer": (3 * seen.states[:, State.TURNS_AWAY]).round().astype(int),
            "lost": seen.states[:, State.VOTE_LOST] > 0,
            "belief_wants": (moves[..., Move.ADD] * moves[..., Move.USUAL]).any(axis=1),
            "wants": moves[chosen][:, Move.ADD],
        }
        rows.append(pd.DataFrame(facts).assign(players=players))
    return (tables.games["winner"] == seats).mean(), pd.concat(rows)


def endings(games):
    rng = np.random.default_rng(0)
    for players in PLAYERS:
        tables = Tables.empty(games, rng)
        seat_field(tables, rng)
        tables.games["players"], tables.games["referee"] = players, False
        tables.seats["player"][:, 0] = tables.seats["player"][::2] = Player.AGENT
        tables.seats["player"][tables.seats["player"] == Player.AGENT] = Player.FROZEN
        tables.deal(np.arange(games))
        tables.play_frozen(WEIGHTS)
        turns, unfinished = tables.games["turn"], (tables.games["winner"] < 0).sum()
        yield players, games, unfinished, turns[::2].mean(), turns.max()


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    games, worth, decisions = 40 if args.quick else 8000, [], []
    for players in (2, 4):
        for without in ("", "hiding", "its votes"):
            share, made = play(players, games, without)
            low, high = share - margin(share, games), share + margin(share, games)
            worth.append((players, without or "nothing", games, share, low, high))
            decisions += [] if without else [made]
    columns = ["players", "without", "games", "win_rate", "low", "high"]
    save(pd.DataFrame(worth, columns=columns), "expert_habits", args)
    made = pd.concat(decisions, ignore_index=True)
    hiding = made[made.can_hide].groupby(["players", pd.cut(made.chance, CHANCES)], observed=True)
    hiding = hiding.agg(
        mean_chance=("chance", "mean"), hides=("hides", "mean"), times=("hides", "size")
    )
    save(hiding.droplevel("chance").reset_index(), "expert_hiding", args)
    votes = made[made.belief_wants & ~made.lost].groupby(["players", "after_proposer"]).wants
    save(votes.agg(wants_cards="mean", times="size").reset_index(), "expert_votes", args)
    columns = ["players", "games", "unfinished", "mean_turns_alone", "longest"]
    table = pd.DataFrame(endings(20 if args.quick else 3000), columns=columns)
    save(table, "expert_endings", args)
