"""At a British table where all are trying to match, what does `audience=british` gain?"""

from pathlib import Path

import pandas as pd

from experiments.common import arguments, save
from experiments.writers.scoring import people_ratio, seated, share
from ofakind.bots.writers.blend import is_familiar

BOARDS = Path(__file__).parent / "labels" / "british.tsv"


def read(path):
    for category, answers in pd.read_csv(path, sep="\t").to_numpy():
        counts = (answer.rpartition(" ") for answer in answers.split("; "))
        yield category, "", {name: int(count) / 100 for name, _, count in counts}


def main():
    parser = arguments(__doc__)
    parser.add_argument("--boards", type=Path, default=BOARDS, help="such as people's own")
    args = parser.parse_args()
    asked = list(read(args.boards))[: 2 if args.quick else None]
    new = [board for board in asked if not is_familiar(*board[:2], "british")]
    rows = []
    for bot in ("embedding", "focal"):
        for audience in ("american", "british"):
            writer = seated(f"{bot}[audience={audience}]")
            writer.foresee([board[:2] for board in asked])
            for name, part in {"all": asked, "in no list": new}.items():
                earned = [share(writer.answer(*prompt), shares) for *prompt, shares in part]
                found = people_ratio(earned, part) if part else {"prompts": 0}
                rows.append({"bot": bot, "audience": audience, "categories": name, **found})
    save(pd.DataFrame(rows), "writer_british", args)


if __name__ == "__main__":
    main()
