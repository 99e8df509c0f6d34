"""What the writers' games share: a referee who knows what each player meant, and a game loop."""

from collections import defaultdict
from types import SimpleNamespace

from writer_scoring import ratio

from ofakind.bots.registry import make_bot
from ofakind.bots.writers.ranker.wording import answer_key
from ofakind.games.three_of_a_kind import ThreeOfAKind
from ofakind.tournament.schedule import derive_seed


class MindReader:
    """Matches answers by what `crowd` players meant. Any other writer means what it writes."""

    def __init__(self, writers):
        self._minds = [writer.meant for writer in writers if hasattr(writer, "meant")]

    def meaning(self, answer, category):
        meant = (mind[category, answer] for mind in self._minds if (category, answer) in mind)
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
    for seat, writer in enumerate(writers):
        writer.start(seat, players, derive_seed(0, "seat", deal, seat))
    game, actions = ThreeOfAKind(players, referee or MindReader(writers), seed=deal), []
    while not game.over:
        actions.append(writers[game.seat].act(game.view()))
        for event in game.apply(actions[-1]):
            for writer in writers:
                writer.observe(event)
    return game, seats, actions


def win(game, seat):
    """A seat's part of the win."""
    return (seat in game.winners) / len(game.winners)


def mean(name, values, prefix=""):
    """Columns for the mean over independent games, and its 95% interval."""
    columns = name, f"{prefix}low", f"{prefix}high"
    return dict(zip(columns, ratio(values, [1] * len(values)), strict=True))
