"""Asked for the most of a quality, or for the least, where in a ranking does the answer lie?"""

from pathlib import Path

import pandas as pd

from experiments.common import arguments, save
from experiments.writers.scoring import plain, ratio, seated
from ofakind.bots.writers.blend import is_familiar

RANKINGS = Path(__file__).parent / "labels" / "rankings.tsv"


def place(writer, category, adjective, members):
    """From 1 for the first member to 0 for the last, or None for an answer that is no member."""
    ranked, answer = list(map(plain, members)), plain(writer.answer(category, adjective))
    return 1 - ranked.index(answer) / (len(ranked) - 1) if answer in ranked else None


def main():
    parser = arguments(__doc__)
    parser.add_argument("--rankings", type=Path, default=RANKINGS, help="such as people's own")
    args = parser.parse_args()
    asked = []
    for category, most, least, listed in pd.read_csv(args.rankings, sep="\t").to_numpy():
        members = listed.split("; ")
        for end, adjective, order in (("most", most, members), ("least", least, members[::-1])):
            part = "in the data" if is_familiar(category, adjective, "american") else "new"
            asked.append((part, end, category, adjective, order))
    asked = asked[:2] if args.quick else asked
    rows = []
    for bot in ("embedding", "focal"):
        writer = seated(bot)
        writer.foresee([prompt[2:4] for prompt in asked])
        places = pd.DataFrame([(*p[:2], place(writer, *p[2:])) for p in asked])
        for (part, end), found in [
            *places.groupby([0, 1]),
            *((("all", e), f) for e, f in places.groupby(1)),
        ]:
            mean, low, high = ratio(found[2].fillna(0.5), [1] * len(found))  # 0.5 is chance
            sizes = {"prompts": len(found), "unranked": found[2].isna().sum()}
            rows.append({"bot": bot, "asked": part, "end": end, **sizes})
            rows[-1] |= {"place": mean, "low": low, "high": high}
    save(pd.DataFrame(rows), "writer_ends", args)


if __name__ == "__main__":
    main()
