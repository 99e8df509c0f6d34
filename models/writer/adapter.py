"""Fitting the adapter that has `focal`'s language model begin its answers as people do."""

from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from ofakind.bots.writers import opinion
from ofakind.bots.writers.ranker import archive, fitting
from ofakind.language import models
from ofakind.language.completion import completer
from ofakind.language.fingerprints import fingerprint
from ofakind.language.vocabulary import Board

EPOCHS = 5
RIVALS = 10  # of the model's own first tokens for each board, that stay in the softmax


def build(boards: dict[str, list[Board]], path: Path, model: str) -> None:
    """Fit an adapter to each dialect's boards, and save it."""
    states = np.vstack(
        [
            completer(model, opinion.preamble(dialect)).states(
                opinion.lines([(board.category, board.adjective) for board in found])
            )
            for dialect, found in boards.items()
        ]
    )
    tokenizer, network = models.load_pretrained(model, "AutoModelForCausalLM", dtype="bfloat16")
    outputs = network.get_output_embeddings().weight.float().cpu().numpy()

    @cache
    def first_token(answer: str) -> int:
        # People's boards are in lower case. A name takes fewer tokens with its capitals.
        forms = (
            tokenizer.encode(f" {a}", add_special_tokens=False) for a in (answer, answer.title())
        )
        return min(forms, key=len)[0]

    asked = enumerate(board for found in boards.values() for board in found)
    entries = [(n, first_token(a), s) for n, board in asked for a, s in board.shares.items()]
    rows, tokens, shares = zip(*entries, strict=True)
    wanted = csr_array((shares, (rows, tokens)), (len(states), len(outputs)), "f").sqrt()
    parts = np.array_split(states, len(states) // 500 + 1)
    rivals = np.vstack([np.argpartition(-p @ outputs.T, RIVALS)[:, :RIVALS].copy() for p in parts])
    used = np.union1d(tokens, rivals)
    fitted = fitting.fit_adapter(states, wanted[:, used], outputs[used], EPOCHS)
    archive.save(path, model=[fingerprint(model)], **fitted.parts())
