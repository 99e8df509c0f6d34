"""Fitting the writers' networks by cross-entropy, in PyTorch. Every fit is seeded."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn

from ofakind.language.vocabulary import Board

from .associations import UNHEARD, Associations, prompt_parts
from .knowledge import Knowledge
from .network import Network
from .vectors import encode
from .wording import read_adjective

Example = tuple[np.ndarray, np.ndarray]  # candidates by features, and each one's true share
_GAIN = 8.0  # brings an embedding's numbers near the size that the first weights expect
_WIDTH, _NOISE, _ONE_END, _BOARDS = 768, 0.15, 0.15, 256


def fit_ranker(examples: Sequence[Example], hidden: Sequence[int], epochs: int) -> Network:
    """The network whose `shares` are nearest to the true ones."""
    rows = np.vstack([features for features, _ in examples])
    mean, scale = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    pad = nn.utils.rnn.pad_sequence
    inputs = pad([torch.tensor((f - mean) / scale).float() for f, _ in examples], True)
    targets = pad([torch.tensor(shares).float() for _, shares in examples], True, -1.0)
    torch.manual_seed(0)
    model = _perceptron([len(mean), *hidden, 1])

    def loss(batch: Tensor) -> Tensor:
        logits = model(inputs[batch])[..., 0].masked_fill(targets[batch] < 0, -30)
        total = nn.functional.softplus(logits.logsumexp(1))
        return (total - (targets[batch].clamp(min=0) * logits).sum(1)).mean()

    _minimise(loss, model, len(examples), epochs, 64, 5e-3)
    return _network(model, mean, scale)


def fit_associations(boards: Sequence[Board], epochs: int) -> Associations:
    """The softmax is over the answers in each batch, corrected for how often each is in one."""
    known = Knowledge(boards)
    votes, counts = known.votes.T.tocsr(), known.votes.sum(axis=1)
    drawn = -np.expm1(-np.diff(known.votes.indptr) * _BOARDS / len(boards))
    offsets, vectors = torch.tensor(np.log((counts + UNHEARD) / drawn)), encode(known.names)
    parts = prompt_parts([(board.category, read_adjective(board.adjective)) for board in boards])
    prompts, answers = torch.tensor(parts).unflatten(1, (4, -1)), torch.tensor(vectors)
    torch.manual_seed(0)
    size = vectors.shape[1]
    asking, replying = _perceptron([4 * size, _WIDTH, size]), _perceptron([size, _WIDTH, size])

    def loss(batch: Tensor) -> Tensor:
        asked, rows = prompts[batch], votes[batch.numpy()]
        # One end of a scale is hidden at times, as a new adjective may come without the other.
        hides = (torch.rand(len(batch)) < 2 * _ONE_END) & asked[:, 2:].any(2).all(1)
        asked[hides, torch.randint(2, 4, hides.shape)[hides]] = 0
        queries = asking(nn.functional.dropout(_GAIN * asked.flatten(1), _NOISE))
        items = np.unique(rows.indices)
        codes = answers[items] + replying(_GAIN * answers[items]) / _GAIN
        chances = (queries @ codes.T + offsets[items].float()).log_softmax(1)
        return -(torch.tensor(rows[:, items].toarray()) * chances).sum(1).mean()

    _minimise(loss, nn.ModuleList([asking, replying]), len(boards), epochs, _BOARDS, 2.5e-3)
    first, last = _network(replying, 0, 1 / _GAIN).layers
    towers = _network(asking, 0, 1 / _GAIN), Network([first, last / _GAIN])
    return Associations(known.names, counts, *towers)


def fit_adapter(states: np.ndarray, wanted: csr_array, outputs: np.ndarray, epochs: int) -> Network:
    """What to add to a language model's states, for its `outputs` to give the `wanted` tokens."""
    mean, scale, size = states.mean(axis=0), states.std(axis=0), states.shape[1]
    own, inputs, tokens = map(torch.tensor, (states, (states - mean) / scale, outputs))
    torch.manual_seed(0)
    model = _perceptron([size, size // 4, size])
    for weights in model[-1].parameters():
        nn.init.zeros_(weights)

    def loss(batch: Tensor) -> Tensor:
        moved = own[batch] + model(nn.functional.dropout(inputs[batch], 0.4))
        chances = (moved @ tokens.T).log_softmax(1)
        return -(torch.tensor(wanted[batch.numpy()].toarray()) * chances).sum(1).mean()

    _minimise(loss, model, len(states), epochs, 64, 2.5e-4)
    return _network(model, mean, scale)


def _perceptron(sizes: Sequence[int]) -> nn.Sequential:
    steps = [step for pair in pairwise(sizes) for step in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*steps[:-1])


def _network(model: nn.Sequential, mean: np.ndarray | float, scale: np.ndarray | float) -> Network:
    """The model in NumPy, for inputs that have not had `mean` and `scale` taken out."""
    layers = [torch.vstack([m.weight.T, m.bias]).detach().numpy() for m in list(model)[::2]]
    layers[0][:-1] /= np.reshape(scale, (-1, 1))
    layers[0][-1] -= (np.reshape(mean, (-1, 1)) * layers[0][:-1]).sum(axis=0)
    return Network(layers)


def _minimise(
    loss: Callable[[Tensor], Tensor],
    model: nn.Module,
    rows: int,
    epochs: int,
    size: int,
    rate: float,
) -> None:
    batches = [batch for _ in range(epochs) for batch in torch.randperm(rows).split(size)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, len(batches))
    for batch in batches:
        optimiser.zero_grad()
        loss(batch).backward()
        optimiser.step()
        schedule.step()
