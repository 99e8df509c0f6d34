"""How often do the writers say what real people said, beside two baselines?"""

import random
from functools import cache

import numpy as np
import pandas as pd
from wordfreq import top_n_list

from experiments.common import arguments, save
from experiments.writers.scoring import boards, people_ratio, seated, share
from ofakind.bots.writers import blend
from ofakind.bots.writers.ranker.wording import answer_key, words
from ofakind.language import lexicon
from ofakind.language.embeddings import embedder

BOTS = ("embedding", "focal")
CROWDS = 40  # players whose mean is the crowd's figure
WORDS = 10_000  # the commonest, among which the nouns are looked for


@cache
def nouns(count):
    """Common words that are mostly nouns, and their vectors."""
    senses = {word: lexicon.senses(word) for word in top_n_list("en", count) if len(word) > 2}
    found = [w for w, s in senses.items() if s and max(s, key=lambda e: e[1])[0].part == "n"]
    return found, embedder().encode(found)


def nearest_noun(prompts, count):
    """The noun nearest to each prompt's embedding, but for the prompt's own words."""
    found, vectors = nouns(count)
    texts = [f"{adjective} {category}".strip() for category, adjective in prompts]
    for text, cosines in zip(texts, embedder().encode(texts) @ vectors.T, strict=True):
        own = set(map(answer_key, words(text)))
        yield next(found[n] for n in np.argsort(-cosines) if answer_key(found[n]) not in own)


def language_model(prompts):
    """The likeliest ending of the model that `focal` consults, after the same examples."""
    heard = blend.ask(prompts, blend.model_name())
    return [max(said.endings, key=said.endings.get, default="") for said in heard]


def earnings(asked, searched):
    """For each writer, the share of people who gave its answer to each prompt."""
    prompts = [(category, adjective) for category, adjective, _ in asked]

    def scored(answers):
        return np.array([share(a, board[2]) for a, board in zip(answers, asked, strict=True)])

    def bot(name, seed=0):
        writer = seated(name, seed)
        return scored([writer.answer(*prompt) for prompt in prompts])

    return {
        "nearest noun": scored(nearest_noun(prompts, searched)),
        "language model": scored(language_model(prompts)),
        "crowd": np.mean([bot("crowd", seed) for seed in range(CROWDS)], axis=0),
        **{name: bot(name) for name in BOTS},
        "top answer": np.array([max(shares.values()) for _, _, shares in asked]),
    }


def rows(data, asked, earned):
    """Each writer's ratio, and the paired lead of `focal` over `embedding`."""
    earned = {**earned, "focal minus embedding": earned["focal"] - earned["embedding"]}
    return [{"data": data, "writer": w, **people_ratio(e, asked)} for w, e in earned.items()]


def embedding_row(data, asked):
    """The ratio of `embedding` alone, which is quick enough for more boards."""
    writer = seated("embedding")
    earned = [share(writer.answer(category, ""), shares) for category, _, shares in asked]
    return {"data": data, "writer": "embedding", **people_ratio(earned, asked)}


def main():
    parser = arguments(__doc__, public_data=True)
    parser.add_argument("--boards", type=int, default=48, help="how many of ProtoQA's to draw")
    args = parser.parse_args()
    survey, protoqa = (boards(args.data, name) for name in ("survey prompts", "ProtoQA boards"))
    random.Random(0).shuffle(protoqa)
    survey, drawn = (survey[:6], protoqa[:2]) if args.quick else (survey, protoqa[: args.boards])
    searched = 300 if args.quick else WORDS
    earned = earnings(survey, searched)
    new = [n for n, board in enumerate(survey) if not blend.is_familiar(*board[:2])]
    table = [
        *rows("survey prompts", survey, earned),
        *rows(
            "survey prompts in no list",
            [survey[n] for n in new],
            {writer: shares[new] for writer, shares in earned.items()},
        ),
        *rows("ProtoQA boards", drawn, earnings(drawn, searched)),
        embedding_row("more ProtoQA boards", protoqa[: 5 * len(drawn)]),
    ]
    save(pd.DataFrame(table), "writer_people_ratio", args)


if __name__ == "__main__":
    main()
