"""At a British table where all are trying to match, what does `audience=british` gain?"""

from pathlib import Path

import pandas as pd

from experiments.common import arguments, save
from experiments.writers.scoring import people_ratio, seated, share
from ofakind.bots.writers.blend import is_familiar
from ofakind.language.vocabulary import read_shares

BOARDS = Path(__file__).parent / "labels" / "british.tsv"


def main():
    parser = arguments(__doc__)
    parser.add_argument("--boards", type=Path, default=BOARDS, help="such as people's own")
    args = parser.parse_args()
    listed = pd.read_csv(args.boards, sep="\t").to_numpy()[: 2 if args.quick else None]
    asked = [(category, "", read_shares(answers)) for category, answers in listed]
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
