"""How well does the ranker do in categories that it has never seen?"""

import random

import pandas as pd

from experiments.common import arguments, save
from experiments.writers.scoring import people_ratio, share
from ofakind.bots.writers.ranker import network
from ofakind.bots.writers.ranker.associations import associations
from ofakind.bots.writers.ranker.boards import shipped_boards
from ofakind.bots.writers.ranker.ranking import Ranker
from ofakind.bots.writers.ranker.training import kept_for_test
from ofakind.bots.writers.ranker.wording import PLAIN
from ofakind.language.vocabulary import Source

PROMPTS = 400  # of each source


def main():
    args = arguments(__doc__).parse_args()
    boards = random.Random(0).sample(shipped_boards(), len(shipped_boards()))
    known = [board for board in shipped_boards() if not kept_for_test(board)]
    source = Ranker(known, associations(), network.Network.load(network.PATH))
    rows = []
    for kind in (Source.POLL, Source.TRAIT, Source.LIST):
        tested = [b for b in boards if b.source is kind and kept_for_test(b)]
        tested = tested[: 5 if args.quick else PROMPTS]
        asked = [(board.category, board.adjective, board.shares) for board in tested]
        for method, adjective in (("category alone", PLAIN), ("ranker", None)):
            earned = [share(source.forecast(c, adjective or a).answers[0], s) for c, a, s in asked]
            rows.append({"test": kind.value, "method": method, **people_ratio(earned, asked)})
    save(pd.DataFrame(rows), "writer_held_out", args)


if __name__ == "__main__":
    main()
