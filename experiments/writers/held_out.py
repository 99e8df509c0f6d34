"""How well does the ranker do in categories that it has never seen?"""

import random

import pandas as pd

from experiments.common import arguments, save
from experiments.writers.scoring import people_ratio, share
from models.writer.build import ASSOCIATION_EPOCHS, associate, surveys
from ofakind.bots.writers.ranker import ranking
from ofakind.bots.writers.ranker.boards import shipped_boards
from ofakind.bots.writers.ranker.network import Network
from ofakind.bots.writers.ranker.training import kept_for_test
from ofakind.bots.writers.ranker.wording import PLAIN
from ofakind.language.vocabulary import Source

PROMPTS = 400  # of each source


def main():
    args = arguments(__doc__, public_data=True).parse_args()
    boards = random.Random(0).sample(shipped_boards(), len(shipped_boards()))
    known = [board for board in shipped_boards() if not kept_for_test(board)]
    people = surveys(args.data)[: 10 if args.quick else None]
    learned = associate(known, people, 1 if args.quick else ASSOCIATION_EPOCHS)
    source = ranking.Ranker(known, learned, Network.load(ranking.PATH))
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
