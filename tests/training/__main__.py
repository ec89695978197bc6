"""Trains the network, and writes its weights. See README.md."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import torch
import typer

from hoshilint.japanese.learned import network as runner
from hoshilint.japanese.learned.passages import MOST_MENTIONS, speaks_of_ruling
from tests.training import batches, reports, sources
from tests.training.examples import joined
from tests.training.network import Network, exported
from tests.training.optimiser import Optimiser

_LONGEST = 130  # tokens
_RAREST = 3  # examples with a feature
_OTHER_PASSAGES, _JOINED = 5000, 2000  # in each pass
_WORDS = ("word:", "lemma:", "kanji:", "sense:", "kind:")


def main(out: Path = runner.WEIGHTS, passes: int = 26, seed: int = 1, threads: int = 1):
    sentences, passages = (list(filter(_fits, source.examples())) for source in (sources, reports))
    print(f"{len(sentences):,} labelled texts, {len(passages):,} passages of reports")
    random.seed(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    counts = _feature_counts(sentences, passages)
    numbers = {feature: number for number, feature in enumerate(counts, start=1)}
    network = _trained(sentences, passages, counts, numbers, passes, np.random.default_rng(seed))
    np.savez_compressed(out, features=np.array(list(counts)), **exported(network))
    _require_same_scores(network, runner.load(out), sentences[:200], numbers)


def _fits(example):
    is_short = len(example.encoded.rows) < _LONGEST and 0 < len(example.encoded.mentions) <= MOST_MENTIONS
    return is_short and example.is_learnable


def _feature_counts(sentences, passages):
    """The reports' words count for less, since most of them bear on no tie."""
    counts = Counter()
    for examples, weight in ((sentences, 1), (passages, 0.25)):
        for example in examples:
            counts.update({feature: weight for row in example.encoded.rows for feature in row})
    return {feature: count for feature, count in sorted(counts.items()) if count >= _RAREST}


def _trained(sentences, passages, counts, numbers, passes, generator):
    network = Network(len(numbers) + 1)
    optimiser = Optimiser(network)
    always = [batches.arrays_of(one, numbers) for one in sentences]
    always += [batches.arrays_of(one, numbers) for one in passages if speaks_of_ruling(one.encoded)]
    others = [batches.arrays_of(one, numbers) for one in passages if not speaks_of_ruling(one.encoded)]
    # Words are hidden at random, the rare ones most, so that the network learns to do without those that it never met.
    hidden = np.array([0, *(name.startswith(_WORDS) * min(0.36, 0.06 + 0.72 / n**0.5) for name, n in counts.items())])
    for done in range(passes):
        pairs = filter(_fits, (joined(*random.sample(sentences, 2)) for _ in range(_JOINED)))
        chosen = [*always, *random.sample(others, _OTHER_PASSAGES), *(batches.arrays_of(one, numbers) for one in pairs)]
        steps, total = batches.shuffled(chosen), 0
        for index, batch in enumerate(map(batches.stacked, steps)):
            is_kept = generator.random((*batch.rows.shape[:2], 1)) > hidden[batch.rows]
            loss = batches.loss(network, batch._replace(rows=batch.rows * is_kept))
            optimiser.step(loss, (done + index / len(steps)) / passes)
            total += loss.item()
        print(f"pass {done + 1} of {passes}: loss {total / len(steps):.3f}", flush=True)
    return network.eval()


def _require_same_scores(network, stored, examples, numbers):
    """The two copies of the steps must agree, but for the rounding of the stored weights."""
    for example in examples:
        batch = batches.stacked([batches.arrays_of(example, numbers)])
        scores = network(*map(torch.from_numpy, batch[:5]), torch.ones(batch.at.shape))[0].detach()
        np.testing.assert_allclose(stored.scores(example.encoded), scores, atol=0.2)


if __name__ == "__main__":
    typer.run(main)
