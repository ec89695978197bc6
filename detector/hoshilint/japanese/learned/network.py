"""Runs the trained network in NumPy. tests/training/network.py has the same steps in PyTorch, and trains them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from hoshilint.common.forking import NETWORK_LOCK
from hoshilint.japanese.learned.features import Encoded, Features
from hoshilint.japanese.learned.links import LINKS, SORTS

Array = NDArray[np.float32]
Indices = NDArray[np.int64]

WEIGHTS = Path(__file__).with_name("weights.npz")
HEADS = 4
REACH = 8  # Mentions that are further apart than so many others are all just far.
MOST_FEATURES = 11  # of one token
_HALF = np.float32(0.5)


class Network:
    def __init__(self, weights: dict[str, Array], features: Sequence[str]) -> None:
        self._weights, self._threads = weights, ThreadpoolController()
        self.numbers = {feature: number for number, feature in enumerate(features, start=1)}

    def has_met(self, token: Features) -> bool:
        """Whether training had its word."""
        return all(feature in self.numbers for feature in token if feature.startswith("lemma:"))

    def scores(self, passage: Encoded) -> Array:
        """For each two mentions, each link and each stance, the log of its odds against being unsaid."""
        # The matrices are so small that more threads only spin, and slow an audit's other workers.
        with NETWORK_LOCK, self._threads.limit(limits=1, user_api="blas"):
            return self._scores(passage)

    def _scores(self, passage: Encoded) -> Array:
        at, sorts, same, distances = layout(passage)
        tokens = self._weights["embedding.weight"][numbered(passage.rows, self.numbers)].sum(1)
        tokens = _norm(self._both_ways("first", tokens))
        tokens = _norm(tokens + self._linear("same", same @ tokens) + self._attention(tokens))
        tokens = _norm(tokens + 4 * self._both_ways("second", tokens))
        ends = self._linear("ends", tokens[at]).reshape(len(at), len(SORTS), 4, -1)[np.arange(len(at)), sorts]
        subject, target, left, right = ends.transpose(1, 0, 2)
        pairs = subject[:, None] + target + left[:, None] * right + self._weights["distance.weight"][distances]
        for name in ("rounds.0", "rounds.1"):
            pairs = self._round(name, pairs)
        return self._linear("stances", _norm(pairs)).reshape(len(at), len(at), len(LINKS), -1)

    def _linear(self, name: str, values: Array) -> Array:
        result: Array = values.reshape(-1, values.shape[-1]) @ self._weights[f"{name}.weight"]
        result += self._weights.get(f"{name}.bias", 0)
        return result.reshape(*values.shape[:-1], -1)

    def _both_ways(self, name: str, tokens: Array) -> Array:
        """An LSTM in each direction. Both take their steps together, since the cost of a step is in its calls."""
        inputs, recurrent, bias = (self._weights[f"{name}.{part}"] for part in ("inputs", "recurrent", "bias"))
        steps = (np.stack([tokens, tokens[::-1]]) @ inputs + bias).transpose(1, 0, 2)[:, :, None]
        width = recurrent.shape[1]
        states = np.empty((len(tokens), 2, 1, width), np.float32)
        state = cell = np.zeros_like(states[0])
        gates = np.empty_like(steps[0])
        admit, keep, show, news = np.split(gates, 4, axis=-1)
        sigmoids = gates[..., : 3 * width]
        for step, out in zip(steps, states, strict=True):
            np.tanh(step + state @ recurrent, out=gates)
            sigmoids += 1  # Twice the sigmoid is 1 + tanh(x / 2), and the stored weights allow for the halves.
            cell = (keep * cell + admit * news) * _HALF
            state = np.multiply(show, np.tanh(cell), out=out)
        return np.hstack([states[:, 0, 0], states[::-1, 1, 0]]) * _HALF

    def _attention(self, tokens: Array) -> Array:
        query, key, value = self._linear("attend", tokens).reshape(len(tokens), 3, HEADS, -1).transpose(1, 2, 0, 3)
        fits = query @ key.transpose(0, 2, 1) * query.shape[-1] ** -0.5
        shares = np.exp(fits - fits.max(-1, keepdims=True))
        heard = shares / shares.sum(-1, keepdims=True) @ value
        return self._linear("attended", heard.transpose(1, 0, 2).reshape(len(tokens), -1))

    def _round(self, name: str, pairs: Array) -> Array:
        """Each pair hears of the others that share an end with it."""
        own, shared = np.split(np.maximum(self._linear(f"{name}.say", _norm(pairs)), 0), 2, axis=-1)
        row, column, left, right = np.split(shared, 4, axis=-1)
        through = _norm(np.einsum("ikc,kjc->ijc", left, right))
        heard = self._linear(f"{name}.row", row.max(1))[:, None] + self._linear(f"{name}.column", column.max(0))
        return pairs + heard + self._linear(f"{name}.hear", np.concatenate([own, through], axis=-1))


@cache
def trained() -> Network:
    return load(WEIGHTS)


def load(path: Path) -> Network:
    with np.load(path) as stored:
        weights = {name: stored[name].astype(np.float32) for name in stored if name != "features"}
        return Network(weights, stored["features"].tolist())


def numbered(rows: Sequence[Features], numbers: dict[str, int]) -> Indices:
    """0 stands for a feature that training never met, and fills each row."""
    known = [[numbers.get(feature, 0) for feature in row] for row in rows]
    return np.array([row + [0] * (MOST_FEATURES - len(row)) for row in known])


def layout(passage: Encoded) -> tuple[Indices, Indices, Array, Indices]:
    """Each mention's row and sort; each row's share of the other mentions of its thing; each pair's distance."""
    things = [mention.thing for mention in passage.mentions]
    at = np.array([mention.at for mention in passage.mentions])
    first = np.array([things.index(thing) for thing in things])
    is_same = first[:, None] == first
    same = np.zeros((len(passage.rows), len(passage.rows)), np.float32)
    one, other = np.nonzero(is_same & (at[:, None] != at))
    same[at[one], at[other]] = 1
    rank = np.unique(at, return_inverse=True)[1]
    distances = np.clip(rank - rank[:, None], -REACH, REACH) + REACH + (2 * REACH + 1) * is_same
    sorts = np.array([SORTS.index(thing.sort) for thing in things])
    return at, sorts, same / np.maximum(same.sum(1, keepdims=True), 1), distances


def _norm(values: Array) -> Array:
    centred = values - values.sum(-1, keepdims=True) / values.shape[-1]
    result: Array = centred / np.sqrt((centred * centred).sum(-1, keepdims=True) / values.shape[-1] + 1e-5)
    return result
