"""Reading one answer as a clue to the other: how well it fits, and how well it fits rivals."""

from dataclasses import dataclass

import numpy as np

from ofakind.language import facts
from ofakind.matcher.answer import Answer, function_words
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.meanings import read

_MEASURES = (
    *("fit", "best_fit", "lead", "lead_over_kin", "lag_behind_kinds"),
    *("rivals", "kin_rivals", "sharpness"),
)
_RUNNER_UP = 4  # a clue is sharp if this many things down the list fit it much less well


@dataclass(frozen=True, eq=False)
class Clue:
    """An answer that may describe the other one."""

    answer: Answer
    words: tuple[str, ...]  # those that tell something which the other answer does not
    own: np.ndarray  # the things that the other answer names, as places in `facts`
    kin: np.ndarray  # the things of their sort
    kinds: np.ndarray  # the things that fall under them


def clue_in(pair: AnswerPair) -> Clue | None:
    """The answer that names nothing known, if it has words enough to be a clue."""
    sides = zip(pair.corrected, read(pair), read(pair)[::-1], pair.corrected[::-1], strict=True)
    small = function_words("article", "filler", "joiner", "pointer")
    for answer, meant, named, other in reversed(list(sides)):
        words = tuple(w for w in answer.words if w not in small and w not in other.words)
        if words and len(answer.written) > 1 and not meant.things:
            return Clue(answer, words, *facts.places(named.things))
    return None


def standing(prefix: str, clue: Clue | None, fits: np.ndarray | None) -> Evidence:
    """Where the named thing stands among all things, given how well the clue fits each."""
    found = dict.fromkeys(_MEASURES, 0.0)
    if clue is not None and fits is not None:
        top = -np.partition(-fits, (0, _RUNNER_UP))[: _RUNNER_UP + 1]
        found |= {"best_fit": top[0], "sharpness": top[0] - top[-1]}
        if clue.own.size:
            fit, others, kin = fits[clue.own].max(), np.delete(fits, clue.own), fits[clue.kin]
            found |= {
                "fit": fit,
                "lead": fit - others.max(),
                "lead_over_kin": fit - kin.max(initial=0),
                "lag_behind_kinds": fits[clue.kinds].max(initial=fit) - fit,
                "rivals": np.log1p((others >= fit).sum()),
                "kin_rivals": np.log1p((kin >= fit).sum()),
            }
    return {f"{prefix}_{name}": float(value) for name, value in found.items()}
