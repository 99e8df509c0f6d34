"""When does it pay to hide what you know?

One seeker plays a table of `memory` seekers. To hide is to give up a turn whose first card holds
little promise, by showing a card that everyone knows. `Hider` differs from its rivals in that
alone, so a fair share is its baseline. `belief` plays the same deals with `hide` and without, on
a fifth of its usual sample to save time.
"""

from ofakind.bots.seekers import MemorySeeker
from ofakind.games.three_by_three import PLAYERS

GAMES = 2400
BOTS = [  # a name, the bot, and the table sizes
    ("memory, hiding", f"{__file__}:Hider", PLAYERS),
    ("belief", "belief[deals=300]", (2, 4)),
    ("belief, hiding", "belief[deals=300,hide=0.1]", (2, 4)),
]


class Hider(MemorySeeker):
    """Plays as `memory` does, but hides when it knows no twin of its first card."""

    def reveal(self, view):
        usual = super().reveal(view)
        if len(view.shown) != 1 or view.place(usual) in self.memory.recall(view):
            return usual
        public = [reveal for reveal in view.reveals if view.place(reveal) in self.memory.cards]
        return self.rng.choice(public) if public else usual


if __name__ == "__main__":
    import pandas as pd

    from experiments.common import save
    from experiments.seekers.duels import duel, duel_arguments

    args = duel_arguments(__doc__)
    rows = [
        {"bot": name} | duel(bot, "memory", players, GAMES, args) | {"fair": 1 / players}
        for name, bot, sizes in BOTS
        for players in ([2] if args.quick else sizes)
    ]
    save(pd.DataFrame(rows), "hiding", args)
