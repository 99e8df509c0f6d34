"""How well does the ranker do on categories and adjectives that it has never seen?"""

import pandas as pd
from common import arguments, save
from writer_scoring import people_ratio, share

from ofakind.bots.writers.ranker import network, training
from ofakind.bots.writers.ranker.knowledge import ANY_KIND, shipped_boards
from ofakind.bots.writers.ranker.ranking import Ranker
from ofakind.bots.writers.ranker.vectors import encode
from ofakind.bots.writers.ranker.wording import PLAIN, prompt_key

TESTS = {
    "new adjective": lambda board, new: new == ("adjective",),
    "new category": lambda board, new: new == ("category",) and board.adjective != PLAIN,
    "both new": lambda board, new: len(new) == 2,
    "most obvious, new category": lambda board, new: new and board.adjective == PLAIN,
}


def answers(source, category, adjective):
    """The ranker's answer, and those of two simpler ways to pick among its candidates."""
    candidates = list(source.shares(category, adjective))
    cosines = encode(candidates) @ encode(prompt_key(category, adjective)).sum(axis=0)
    return {
        "nearest candidate": candidates[cosines.argmax()],
        "category alone": source.forecast(category, PLAIN).answers[0],
        "ranker": source.forecast(category, adjective).answers[0],
    }


def main():
    args = arguments(__doc__).parse_args()
    unseen = {board: training.kept_for_test(board) for board in shipped_boards()}
    source = Ranker([b for b in unseen if not unseen[b]], network.Network.load(network.PATH))
    rows = []
    for name, wanted in TESTS.items():
        tested = [b for b, new in unseen.items() if b.category != ANY_KIND and wanted(b, new)]
        asked = [(b.category, b.adjective, b.shares) for b in tested[: 5 if args.quick else None]]
        written = pd.DataFrame(answers(source, *board[:2]) for board in asked)
        for method in written:
            earned = [share(a, board[2]) for a, board in zip(written[method], asked, strict=True)]
            rows.append({"test": name, "method": method, **people_ratio(earned, asked)})
    save(pd.DataFrame(rows), "writer_held_out", args)


if __name__ == "__main__":
    main()
