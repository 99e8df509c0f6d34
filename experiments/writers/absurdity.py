"""How many of the writers' answers on the shipped decks would anyone at the table call absurd?"""

import random
from pathlib import Path

import pandas as pd
from scipy.stats import binomtest

from experiments.common import arguments, save
from experiments.writers.scoring import seated
from ofakind.games.three_of_a_kind import default_adjectives, default_categories

LABELS = Path(__file__).parent / "labels" / "absurd.tsv"
BOTS = {"embedding": "embedding", "crowd": "crowd[typos=0,plurals=0,other_names=0]"}
PROMPTS = 200
KEY = ["category", "adjective", "answer"]


def answers(seed):
    """Each bot's answers to the same random prompts. Each has a new `crowd` player."""
    rng = random.Random(seed)
    cards = default_categories(), default_adjectives()
    prompts = [tuple(map(rng.choice, cards)) for _ in range(PROMPTS)]
    rows = [
        (name, *prompt, seated(bot, number).answer(*prompt))
        for name, bot in BOTS.items()
        for number, prompt in enumerate(prompts)
    ]
    return pd.DataFrame(rows, columns=["bot", *KEY])


def main():
    parser = arguments(__doc__)
    parser.add_argument("--seed", type=int, default=1, help="for the prompts")
    parser.add_argument("--labels", type=Path, default=LABELS, help="with 1 or 0 under `absurd`")
    parser.add_argument("--blank", type=Path, help="write a sheet for a judge here, and stop")
    args = parser.parse_args()
    written = answers(args.seed)
    if args.blank:
        sheet = written[KEY].drop_duplicates().sample(frac=1, random_state=0).assign(absurd="")
        return sheet.to_csv(args.blank, sep="\t", index=False)
    judged = written.merge(pd.read_csv(args.labels, sep="\t"), how="left", on=KEY)
    if unjudged := judged.absurd.isna().sum():
        parser.error(f"{unjudged} answers have no label. Have the sheet from --blank judged.")
    rows = []
    for bot, labels in judged.groupby("bot").absurd:
        low, high = binomtest(int(labels.sum()), len(labels)).proportion_ci(method="wilson")
        rows.append({"bot": bot, "prompts": len(labels), "absurd": labels.mean()})
        rows[-1] |= {"low": low, "high": high}
    save(pd.DataFrame(rows), "writer_absurdity", args)


if __name__ == "__main__":
    main()
