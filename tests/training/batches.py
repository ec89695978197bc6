"""Examples as tensors, and how wrong the network is about them."""

import random
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch

from hoshilint.japanese.learned.links import LINKS, Stance
from hoshilint.japanese.learned.network import layout, numbered
from hoshilint.japanese.learned.opinion import IS_MUTUAL, possible

SIZE = 64
_LINK_NUMBERS = {link: number for number, link in enumerate(LINKS)}


class Arrays(NamedTuple):
    """Of one example, or stacked for a batch."""

    rows: np.ndarray
    at: np.ndarray
    sorts: np.ndarray
    same: np.ndarray
    distances: np.ndarray
    members: np.ndarray  # which mentions are of each thing
    weights: np.ndarray  # of each tie in the loss; 0 where its sorts rule it out
    wrong: np.ndarray  # for each tie, the stances that are


def arrays_of(example, numbers):
    things = example.things
    members = np.array([[mention.thing == thing for mention in example.encoded.mentions] for thing in things])
    # A lord mostly repeats what is said of a named ruler.
    shares = np.array([0.5 if thing.sort == "lord" else 1 for thing in things], np.float32)
    weights = possible(things) * (shares[:, None] * shares)[..., None]
    wrong = np.ones((*weights.shape, len(Stance)), bool)
    wrong[..., Stance.UNSAID] = False
    for (link, one, other), right in example.stances.items():
        if one in things and other in things:
            wrong[things.index(one), things.index(other), _LINK_NUMBERS[link]] = [each not in right for each in Stance]
    rows = numbered(example.encoded.rows, numbers)
    return Arrays(rows, *layout(example.encoded), members.astype(np.float32), weights, wrong)


def shuffled(examples):
    """Those in a batch are of nearly one length, since the LSTM reads the padding too."""

    def length(arrays):
        return len(arrays.rows) - len(arrays.rows) % (3 if len(arrays.rows) < 60 else 9)

    ordered = sorted(examples, key=lambda arrays: (length(arrays), len(arrays.at) + 2 * random.random()))
    groups = [list(group) for _, group in groupby(ordered, length)]
    batches = [group[first : first + SIZE] for group in groups for first in range(0, len(group), SIZE)]
    return random.sample(batches, len(batches))


def stacked(batch):
    return Arrays(*map(_padded, zip(*batch, strict=True)))


def _padded(arrays):
    padded = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), arrays[0].dtype)
    for into, array in zip(padded, arrays, strict=True):
        into[tuple(map(slice, array.shape))] = array
    return padded


def loss(network, batch):
    """The labels are of things, so any two of their mentions may carry a tie."""
    rows, at, sorts, same, distances, members, weights, wrong = map(torch.from_numpy, batch)
    odds = network(rows, at, sorts, same, distances, members.sum(1)).clamp(-40, 40).exp()
    odds = (members @ odds.flatten(2)).view(*members.shape, -1)
    odds = (members[:, None] @ odds).unflatten(-1, (len(LINKS), -1))
    counts = weights > 0
    odds = torch.where(torch.from_numpy(IS_MUTUAL)[:, None], odds + odds.transpose(1, 2), odds)[counts]
    odds = torch.cat([torch.ones(len(odds), 1), odds], 1)
    right = (odds * ~wrong[counts]).sum(1) / odds.sum(1)
    return -((right + 1e-9).log() * weights[counts]).sum() / SIZE
