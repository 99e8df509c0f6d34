"""How does the time of one review answer grow with the number of rulings?

An answer is timed as a person waits for it: the ruling is saved, the sheet is scored again, and
the next question and any contradictions are found.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

import pandas as pd
from wordfreq import top_n_list

from experiments.common import arguments, save
from ofakind import Matcher
from ofakind.resources import resource
from ofakind.sheets import Ruling, Rulings, SheetReview

SIZES, QUICK_SIZES = (100, 1_000, 10_000), (10, 100)
ANSWERS = 15
SCOPED_SHARE, SAME_SHARE, CATEGORIES = 0.2, 0.5, 50


def made_up(count: int, rng: random.Random) -> list[Ruling]:
    """Rulings on two-word answers, some of them for one category."""
    words = [word for word in top_n_list("en", 20_000)[500:] if word.isalpha()]

    def ruling() -> Ruling:
        a, b, c, d = rng.sample(words, 4)
        scope = f"Category {rng.randrange(CATEGORIES)}" if rng.random() < SCOPED_SHARE else ""
        return Ruling(f"{a} {b}", f"{c} {d}", rng.random() < SAME_SHARE, scope, "host")

    return [ruling() for _ in range(count)]


def seconds_per_answer(rulings: Rulings) -> float:
    """The median processor time of an answer, in a review of a whole game."""
    sheet = pd.read_csv(resource("data", "examples", "game_night.csv"), keep_default_na=False)
    review = SheetReview(sheet, Matcher("lexical", rulings=rulings))
    review.questions()
    answers, times = list(dict.fromkeys(sheet.answer)), []
    for a, b in list(zip(answers[::2], answers[1::2], strict=False))[:ANSWERS]:
        start = time.process_time()
        review.rule(a, b, False)
        review.questions()
        review.contradictions()
        times.append(time.process_time() - start)
    return statistics.median(times)


def main() -> None:
    args = arguments(__doc__).parse_args()
    table = []
    with tempfile.TemporaryDirectory() as folder:
        for count in QUICK_SIZES if args.quick else SIZES:
            earlier = made_up(count, random.Random(0))
            for kept, path in (("memory", None), ("file", Path(folder, f"{count}.json"))):
                (rulings := Rulings(path)).add(*earlier)
                table.append((kept, count, 1000 * seconds_per_answer(rulings)))
    frame = pd.DataFrame(sorted(table), columns=["kept_in", "rulings", "milliseconds"])
    frame["times_the_row_above"] = (
        frame.milliseconds / frame.groupby("kept_in").milliseconds.shift()
    )
    save(frame, "rulings_scale", args)


if __name__ == "__main__":
    main()
