"""What the writers' games share: a referee who knows what each player meant, and the seating."""

from collections import defaultdict
from types import SimpleNamespace

from experiments.writers.scoring import ratio
from ofakind.bots.registry import make_bot
from ofakind.bots.writers.ranker.wording import answer_key
from ofakind.games.three_of_a_kind import ThreeOfAKind
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.play.session import Session
from ofakind.tournament.schedule import derive_seed


class MindReader:
    """Matches answers by what `crowd` players meant. Any other writer means what it writes."""

    def __init__(self, writers):
        self._writers = writers

    def meaning(self, answer, category):
        minds = [writer.meant for writer in self._writers if hasattr(writer, "meant")]
        meant = (mind[category, answer] for mind in minds if (category, answer) in mind)
        return answer_key(next(meant, answer))

    def judge(self, a, b, *, category, adjective):
        same = self.meaning(a, category) == self.meaning(b, category)
        return SimpleNamespace(match=same, sure=True)

    def group(self, answers, *, category, adjective):
        groups = defaultdict(list)
        for position, answer in enumerate(answers):
            groups[self.meaning(answer, category)].append(position)
        return SimpleNamespace(positions=list(groups.values()))


def play(entries, deal, referee=None):
    """A finished game, each entry's seat, and the actions. The seats move on with each deal."""
    players = len(entries)
    seats = [(place + deal) % players for place in range(players)]
    writers = [make_bot(entries[seats.index(seat)]) for seat in range(players)]
    game = ThreeOfAKind(players, referee or MindReader(writers), seed=deal)
    session = Session(THREE_OF_A_KIND, game)
    for seat, writer in enumerate(writers):
        session.seat_bot(seat, writer, derive_seed(0, "seat", deal, seat))
    session.run_bots()
    return game, seats, session.actions


def win(game, seat):
    """A seat's part of the win."""
    return (seat in game.winners) / len(game.winners)


def mean(name, values, prefix=""):
    """Columns for the mean over independent games, and its 95% interval."""
    columns = name, f"{prefix}low", f"{prefix}high"
    return dict(zip(columns, ratio(values, [1] * len(values)), strict=True))
