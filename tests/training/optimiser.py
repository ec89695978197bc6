"""Muon for the matrices, which here learns in about half the passes that Adam needs, and AdamW for the rest."""

import torch

_RATE, _MATRIX_SHARE, _DECAY, _MOMENTUM = 5e-3, 0.7, 0.08, 0.93
_NEWTON_SCHULZ = 3.4445, -4.775, 2.0315


class Optimiser:
    def __init__(self, network):
        self._all = list(network.parameters())
        own = {
            id(value)
            for layer in (network.embedding, network.distance, network.stances)
            for value in layer.parameters()
        }
        matrices = [value for value in self._all if value.ndim == 2 and id(value) not in own]
        self._momenta = {matrix: torch.zeros_like(matrix) for matrix in matrices}
        rest = [value for value in self._all if value not in self._momenta]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=_DECAY, fused=True)

    def step(self, loss, progress):
        """`progress` runs from 0 to 1. The rate rises quickly, stays, and then falls to nothing."""
        rate = _RATE * min(progress / 0.03 + 0.01, 1, (1 - progress) / 0.7 + 0.01)
        for value in self._all:
            value.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._all, 3, foreach=True)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for matrix, momentum in self._momenta.items():
            update = _orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM))
            matrix.data.mul_(1 - rate * _MATRIX_SHARE * _DECAY)
            matrix.data.sub_(update, alpha=rate * _MATRIX_SHARE * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonal(matrix):
    """PyTorch's own Muon does this in bfloat16, which most processors only emulate."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    first, third, fifth = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(square, square, square, beta=third, alpha=fifth), matrix, beta=first)
    return matrix
