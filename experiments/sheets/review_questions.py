"""How does the share of correctly scored rounds rise with each question asked?

The labels of data/rounds stand in for the person. Each round starts with no rulings, so none gains
from another's answers. A round is right when every player has the true points for every adjective.
"""

from collections.abc import Sequence
from types import SimpleNamespace

import pandas as pd
from scipy.stats import binomtest

from experiments.common import arguments, save
from ofakind import Matcher, Verdict
from ofakind.games.three_of_a_kind import compare_round
from ofakind.matcher import Dispute
from ofakind.matcher.judge import DEFAULT_BAND
from ofakind.resources import resource
from ofakind.sheets import SheetReview
from ofakind.terminal import progress

BANDS = (DEFAULT_BAND, (0.1, 0.9), (0.3, 0.7))
LIMITS = (0, 1, 2, 3, None)  # on the questions in one round
QUICK_ROUNDS = 3


class Person:
    """A referee who knows what each answer of a round meant."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.meant = dict(zip(rows.answer, rows.meant, strict=True))

    def judge(self, a: str, b: str, **_: str) -> Verdict:
        return (Verdict.same if self.meant[a] == self.meant[b] else Verdict.different)("label", "")

    def group(self, answers: Sequence[str], **_: str) -> SimpleNamespace:
        groups: dict[str, list[int]] = {}
        for at, answer in enumerate(answers):
            groups.setdefault(self.meant[answer], []).append(at)
        return SimpleNamespace(positions=list(groups.values()))


def rightness(rows: pd.DataFrame, matcher: Matcher) -> list[bool]:
    """Whether a round is scored right before any question, and after each."""
    person, review = Person(rows), SheetReview(rows, matcher.with_rulings(None))
    cards = [list(card.answer) for _, card in rows.groupby("player", sort=False)]
    truth = compare_round(rows.category.iloc[0], list(rows.adjective.unique()), cards, person)
    history = []

    def check() -> None:
        scored = [outcome.comparison.points for outcome in review.result().outcomes]
        history.append(scored == [comparison.points for comparison in truth])

    def ask(dispute: Dispute) -> bool:
        check()
        return person.judge(dispute.a, dispute.b).match

    review.run(ask)
    check()
    return history


def summary(histories: list[list[bool]], limit: int | None) -> dict[str, object]:
    """The share of rounds that are right when the person stops after `limit` questions."""
    cut = [history if limit is None else history[: limit + 1] for history in histories]
    right = binomtest(sum(history[-1] for history in cut), len(cut))
    low, high = right.proportion_ci(method="wilson")
    return {
        "limit": "none" if limit is None else limit,
        "questions_per_round": sum(len(history) - 1 for history in cut) / len(cut),
        "rounds_right": right.statistic,
        "low": low,
        "high": high,
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--matcher", action="append", help="default: full and lexical")
    args = parser.parse_args()
    labelled = pd.read_csv(resource("data", "rounds", "labelled.csv"), keep_default_na=False)
    rounds = [rows for _, rows in labelled.groupby("round")][: QUICK_ROUNDS if args.quick else None]
    kinds = args.matcher or (["lexical"] if args.quick else ["full", "lexical"])
    bands, table = list(dict.fromkeys(BANDS))[: 1 if args.quick else None], []
    with progress(len(kinds) * len(bands) * len(rounds), "round") as bar:
        for kind in kinds:
            for band in bands:
                matcher, histories = Matcher(kind, band=band), []
                name = "{} to {}".format(*band) + (" (default)" if band == DEFAULT_BAND else "")
                for rows in rounds:
                    histories.append(rightness(rows, matcher))
                    bar.update()
                table += ({"matcher": kind, "band": name} | summary(histories, n) for n in LIMITS)
    save(pd.DataFrame(table), "review_questions", args)


if __name__ == "__main__":
    main()
