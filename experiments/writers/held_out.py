"""How well do the ranker and the blend do on prompts that they have never seen?"""

import pandas as pd

from experiments.common import arguments, save
from experiments.writers.scoring import people_ratio, share
from ofakind.bots.writers import blend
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
EVERYDAY = 200  # prompts, for which the language model is asked too


def answers(source, category, adjective):
    """The ranker's answer, and those of two simpler ways to pick among its candidates."""
    candidates = list(source.shares(category, adjective))
    cosines = encode(candidates) @ encode(prompt_key(category, adjective)).sum(axis=0)
    return {
        "nearest candidate": candidates[cosines.argmax()],
        "category alone": source.forecast(category, PLAIN).answers[0],
        "ranker": source.forecast(category, adjective).answers[0],
    }


def second_opinions(hidden, model):
    """For each board, the answers of the ranker, the language model and their blend."""
    source = blend.ranker_without(hidden, shipped_boards(), model)
    prompts = [(board.category, board.adjective) for board in hidden]
    heard = blend.ask(prompts, blend.model_name())
    for prompt, said in zip(prompts, heard, strict=True):
        found = blend.proposals(source, *prompt, said)
        shares = source.shares(*prompt)
        yield {
            "ranker": max(shares, key=shares.get),
            "language model": max(said.endings, key=said.endings.get, default=""),
            "blend": found.answers[blend.shipped_blend().shares(found.features).argmax()],
        }


def scored(test, tested, written):
    """A result row for each method."""
    asked = [(board.category, board.adjective, board.shares) for board in tested]
    for method, column in pd.DataFrame(written).items():
        earned = [share(a, board.shares) for a, board in zip(column, tested, strict=True)]
        yield {"test": test, "method": method, **people_ratio(earned, asked)}


def main():
    args = arguments(__doc__).parse_args()
    most, model = 5 if args.quick else None, network.Network.load(network.PATH)
    unseen = {board: training.kept_for_test(board) for board in shipped_boards()}
    source = Ranker([board for board in unseen if not unseen[board]], model)
    rows = []
    for name, wanted in TESTS.items():
        tested = [b for b, new in unseen.items() if b.category != ANY_KIND and wanted(b, new)][
            :most
        ]
        rows += scored(name, tested, (answers(source, b.category, b.adjective) for b in tested))
    tested = blend.everyday(shipped_boards())[1][: most or EVERYDAY]
    rows += scored("new everyday prompt", tested, second_opinions(tested, model))
    save(pd.DataFrame(rows), "writer_held_out", args)


if __name__ == "__main__":
    main()
