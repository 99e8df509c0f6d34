"""How often do the writers say what real people said, beside their language model alone?"""

import random

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from experiments.writers.overlap import known_prompts, twins
from experiments.writers.scoring import boards, people_ratio, seated, share
from ofakind.bots.writers import opinion
from ofakind.bots.writers.ranker.boards import AMERICAN

CROWDS = 40  # players whose mean is the crowd's figure


def language_model(prompts, adapter):
    """The likeliest ending of the model that `focal` consults, after the same examples."""
    heard = opinion.ask(prompts, AMERICAN, opinion.model_name(), adapter)
    return [max(said, key=said.get, default="") for said in heard]


def earnings(asked):
    """For each writer, the share of people who gave its answer to each prompt."""
    prompts = [(category, adjective) for category, adjective, _ in asked]

    def scored(answers):
        return np.array([share(a, board[2]) for a, board in zip(answers, asked, strict=True)])

    def bot(name, seed=0):
        writer = seated(name, seed)
        return scored([writer.answer(*prompt) for prompt in prompts])

    earned = {
        "language model": scored(language_model(prompts, None)),
        "adapted model": scored(language_model(prompts, opinion.PATH)),
        "crowd": np.mean([bot("crowd", seed) for seed in range(CROWDS)], axis=0),
        **{name: bot(name) for name in ("embedding", "focal")},
        "top answer": np.array([max(shares.values()) for _, _, shares in asked]),
    }
    leads = {
        f"focal minus {w}": earned["focal"] - earned[w] for w in ("embedding", "language model")
    }
    return earned | leads


def rows(data, asked, known):
    """Each writer's ratio on all the boards, and on those with no twin among the known prompts."""
    earned, found = earnings(asked), twins([board[:2] for board in asked], known)
    new = [number for number, twin in enumerate(found) if twin is None]
    for name, part in ((data, range(len(asked))), (f"unseen {data}", new)):
        for writer, shares in earned.items() if part else ():
            ratio = people_ratio(shares[part], [asked[number] for number in part])
            yield {"data": name, "writer": writer, **ratio}


def main():
    parser = arguments(__doc__, public_data=True)
    parser.add_argument("--boards", type=int, default=200, help="how many of ProtoQA's to draw")
    args = parser.parse_args()
    survey, protoqa = (boards(args.data, name) for name in ("survey prompts", "ProtoQA boards"))
    random.Random(0).shuffle(protoqa)
    survey, drawn = (survey[:6], protoqa[:2]) if args.quick else (survey, protoqa[: args.boards])
    known = known_prompts(args.data)
    table = [*rows("survey prompts", survey, known), *rows("ProtoQA boards", drawn, known)]
    save(pd.DataFrame(table), "writer_people_ratio", args)


if __name__ == "__main__":
    main()
