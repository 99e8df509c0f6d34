"""Fitting the stages and the probe with scikit-learn. Scores on training rows are out of fold."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from ofakind.matcher.classifier import RELATIONS, Network, affine

FOLDS = 5
# Chosen on out-of-fold scores of the training pairs.
_HIDDEN_UNITS = 48
_WEIGHT_DECAY = 0.6
_EPOCHS = 30
_PROBE_C = 0.0015


@contextmanager
def _fixed_effort() -> Iterator[None]:
    """The counts of epochs and iterations are part of the regularisation."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        yield


def fit_network(
    features: Sequence[str],
    x: np.ndarray,
    labels: np.ndarray,
    folds: np.ndarray,
    weights: np.ndarray,
    units: int = _HIDDEN_UNITS,
) -> tuple[Network, np.ndarray]:
    """A network, and each row's probability from the part of it that did not see its fold.

    One small network is fitted without each fold. Their logits on the folds left out calibrate
    the result, which is the mean of all of them, laid side by side as one wide layer.
    """
    scaler = StandardScaler().fit(x)
    z = scaler.transform(x).astype(np.float32)
    hidden, output, logits = [], [], np.zeros(len(x))
    with _fixed_effort():
        for fold in range(FOLDS):
            held = folds == fold
            network = MLPClassifier(
                (units,), alpha=_WEIGHT_DECAY, max_iter=_EPOCHS, random_state=fold
            ).fit(z[~held], labels[~held], sample_weight=weights[~held])
            first, second = map(_stacked, network.coefs_, network.intercepts_)
            logits[held] = affine(np.maximum(affine(z[held], first), 0), second)[:, 0]
            hidden.append(first)
            output.append(second / FOLDS)
        platt = LogisticRegression().fit(logits[:, None], labels, sample_weight=weights)
    slope, offset = platt.coef_[0, 0], platt.intercept_[0]
    intercept = slope * sum(part[-1] for part in output) + offset
    whole = Network(
        tuple(features),
        _unscaled(np.hstack(hidden), scaler),
        _stacked(slope * np.vstack([part[:-1] for part in output]), intercept),
    )
    return whole, platt.predict_proba(logits[:, None])[:, 1]


def fit_relations(x: np.ndarray, relations: np.ndarray) -> np.ndarray:
    """A linear map from evidence to a score for each relation. A relation of -1 is unknown."""
    known = relations >= 0
    scaler = StandardScaler().fit(x)
    with _fixed_effort():
        lines = LogisticRegression(max_iter=40, class_weight="balanced")
        lines.fit(scaler.transform(x[known]).astype(np.float32), relations[known])
    return _unscaled(_by_relation(lines), scaler)


def fit_probe(
    states: np.ndarray,
    labels: np.ndarray,
    relations: np.ndarray,
    narrower: np.ndarray,
    folds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """A linear map from the reader's states to `PROBES`, and each row's out-of-fold scores.

    `narrower` is 1 where the longer answer is known to be the narrower, -1 where the shorter is,
    and 0 elsewhere.
    """
    scaler = StandardScaler().fit(states)
    z = scaler.transform(states)
    probes = []
    scores = np.zeros((len(z), len(RELATIONS) + 2))
    with _fixed_effort():
        for fold in range(FOLDS):
            seen = folds != fold
            match = LogisticRegression(C=_PROBE_C, max_iter=60).fit(z[seen], labels[seen])
            known, ordered = seen & (relations >= 0), seen & (narrower != 0)
            lines = LogisticRegression(C=_PROBE_C, max_iter=30).fit(z[known], relations[known])
            order = Ridge(alpha=1 / _PROBE_C).fit(z[ordered], narrower[ordered])
            parts = (
                _stacked(match.coef_.T, match.intercept_),
                _by_relation(lines),
                _stacked(order.coef_[:, None], order.intercept_),
            )
            probes.append(np.hstack(parts))
            scores[~seen] = affine(z[~seen], probes[-1])
    return _unscaled(np.mean(probes, axis=0), scaler), scores


def _stacked(weights: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
    return np.vstack([weights, intercepts])


def _by_relation(lines: LogisticRegression) -> np.ndarray:
    weights = np.zeros((lines.n_features_in_ + 1, len(RELATIONS)))
    weights[:, lines.classes_] = _stacked(lines.coef_.T, lines.intercept_)
    return weights


def _unscaled(weights: np.ndarray, scaler: StandardScaler) -> np.ndarray:
    """The same map, for inputs that have not been standardised."""
    slopes = weights[:-1] / scaler.scale_[:, None]
    return _stacked(slopes, weights[-1] - scaler.mean_ @ slopes)
