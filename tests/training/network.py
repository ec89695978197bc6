"""The network in PyTorch, for training. japanese/learned/network.py runs the same steps in NumPy."""

import numpy as np
import torch
from torch import nn
from torch.nn.functional import dropout, relu, scaled_dot_product_attention

from hoshilint.japanese.learned.links import LINKS, SORTS, Stance
from hoshilint.japanese.learned.network import HEADS, REACH

EMBEDDING, WIDTH, PAIR = 96, 192, 64
_DROPOUT = 0.12


class Network(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, EMBEDDING, mode="sum", padding_idx=0)
        self.first = nn.LSTM(EMBEDDING, WIDTH // 2, batch_first=True, bidirectional=True)
        self.same = nn.Linear(WIDTH, WIDTH)
        self.attend = nn.Linear(WIDTH, 3 * WIDTH // 2)
        self.attended = nn.Linear(WIDTH // 2, WIDTH)
        self.second = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.ends = nn.Linear(WIDTH, len(SORTS) * 4 * PAIR)
        self.distance = nn.Embedding(2 * (2 * REACH + 1), PAIR)
        self.rounds = nn.ModuleList([Round(), Round()])
        self.stances = nn.Linear(PAIR, len(LINKS) * (len(Stance) - 1))
        nn.init.normal_(self.embedding.weight[1:], std=0.15)
        nn.init.normal_(self.distance.weight, std=0.1)
        nn.init.constant_(self.stances.bias, -4)  # Nearly every tie is unsaid.

    def forward(self, rows, at, sorts, same, distances, is_mention):
        tokens = self._tokens(rows, same)
        each = torch.arange(len(rows))[:, None]
        ends = self.ends(self._dropped(tokens[each, at])).unflatten(-1, (len(SORTS), 4, PAIR))
        subject, target, left, right = ends[each, torch.arange(at.shape[1]), sorts].unbind(2)
        pairs = subject[:, :, None] + target[:, None] + left[:, :, None] * right[:, None] + self.distance(distances)
        for step in self.rounds:
            pairs = step(pairs, (is_mention[:, :, None] * is_mention[:, None])[..., None])
        return self.stances(norm(pairs)).unflatten(-1, (len(LINKS), -1))

    def _tokens(self, rows, same):
        tokens = self.embedding(rows.flatten(0, 1)).unflatten(0, rows.shape[:2])
        tokens = norm(self.first(self._dropped(tokens))[0])
        dropped = self._dropped(tokens)
        query, key, value = self.attend(dropped).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        heard = scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        tokens = norm(tokens + self.same(same @ dropped) + self.attended(heard))
        return norm(tokens + 4 * self.second(self._dropped(tokens))[0])

    def _dropped(self, tokens):
        """The same channels of every token."""
        return tokens * dropout(torch.ones_like(tokens[:, :1]), _DROPOUT, self.training)


class Round(nn.Module):
    """Lets each pair hear of the others that share an end with it, since a body has only one seat."""

    def __init__(self):
        super().__init__()
        self.say = nn.Linear(PAIR, 2 * PAIR)
        self.hear = nn.Linear(PAIR + PAIR // 4, PAIR)
        self.row = nn.Linear(PAIR // 4, PAIR, bias=False)
        self.column = nn.Linear(PAIR // 4, PAIR, bias=False)

    def forward(self, pairs, mask):
        said = relu(self.say(norm(pairs))) * mask
        own, (row, column, left, right) = said[..., :PAIR], said[..., PAIR:].chunk(4, -1)
        through = norm(torch.einsum("bikc,bkjc->bijc", left, right))
        heard = self.row(row.amax(2))[:, :, None] + self.column(column.amax(1))[:, None]
        return pairs + heard + self.hear(torch.cat([own, through], -1))


def norm(x):
    return nn.functional.layer_norm(x, x.shape[-1:])


def exported(network):
    """The weights, laid out as the NumPy steps want them."""
    trained = {name: value.detach().numpy() for name, value in network.state_dict().items()}
    weights = {}
    for name, layer in network.named_modules():
        if isinstance(layer, nn.LSTM):
            ways = [_one_way(trained, name, way) for way in ("", "_reverse")]
            weights |= {f"{name}.{part}": np.stack([way[part] for way in ways]) for part in ways[0]}
        elif isinstance(layer, nn.Linear):
            weights |= {f"{name}.{part}": trained[f"{name}.{part}"].T for part, _ in layer.named_parameters()}
        elif isinstance(layer, nn.Embedding | nn.EmbeddingBag):
            weights[f"{name}.weight"] = trained[f"{name}.weight"]
    return {name: np.ascontiguousarray(value, np.float16) for name, value in weights.items()}


def _one_way(trained, name, way):
    """With the three sigmoid gates first and halved, for a state that is twice as large."""

    def gates(part):
        admit, keep, news, show = np.split(trained[f"{name}.{part}_l0{way}"].T, 4, axis=-1)
        return np.concatenate([admit / 2, keep / 2, show / 2, news], axis=-1)

    bias = gates("bias_ih") + gates("bias_hh")
    return {"inputs": gates("weight_ih"), "recurrent": gates("weight_hh") / 2, "bias": bias[None]}
