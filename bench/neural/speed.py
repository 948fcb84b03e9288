"""Times the hierarchical attention network in PyTorch, from raw text to result. main.go runs this.

Usage: speed.py REVIEWS.json, which prints one JSON object of reviews a second for each version.
"""

import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from reading import Reader
from torch.nn import functional
from versions import Packed, Padded, Unrolled, check

BATCH = 64
CORES = torch.get_num_threads()


def per_second(count: int, work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return count / (time.perf_counter() - start)


class Trial:
    def __init__(self, version: Any, reviews: Any, share: int) -> None:
        """Works on one in every share reviews."""
        self.stop_words = reviews["stopWords"]
        self.texts, self.points = reviews["texts"][::share], torch.tensor(reviews["points"][::share]).float()
        self.reader = Reader(reviews["texts"], self.stop_words)
        self.network = version(len(self.reader.ids) + 1, 100, 64, 1, dropout=0.5)

    def train(self, count: int) -> float:
        def epoch() -> None:
            Reader(self.texts[:count], self.stop_words)
            optimiser = torch.optim.Adam(self.network.parameters(), 1e-3, fused=True)
            targets = (self.points - self.points.mean()) / self.points.std()
            for start in range(0, count, BATCH):
                end = min(start + BATCH, count)
                optimiser.zero_grad()
                outputs = self.network([self.reader.read(text) for text in self.texts[start:end]])
                functional.mse_loss(outputs[:, 0], targets[start:end]).backward()
                optimiser.step()

        self.network.train()
        return per_second(count, epoch)

    def predict(self, count: int, batch: int) -> float:
        def every_batch() -> None:
            for start in range(0, count, batch):
                self.network(
                    [self.reader.read(text) for text in self.texts[start : min(start + batch, count)]]
                ).tolist()

        self.network.eval()
        with torch.inference_mode():
            self.network([self.reader.read(self.texts[0])])
            return per_second(count, every_batch)


def at_best(measure: Callable[[int, int], float], batches: Sequence[int], sample: int, count: int) -> float:
    """Measures with the number of threads and the batch size that did best on a sample."""

    def run(setting: tuple[int, int], reviews: int) -> float:
        torch.set_num_threads(setting[0])
        return measure(reviews, setting[1])

    run((1, batches[0]), min(sample, BATCH))
    settings = [(threads, batch) for threads in sorted({1, CORES}) for batch in batches]
    return run(max(settings, key=lambda setting: run(setting, sample)), count)


def measure(version: Any, reviews: Any) -> dict[str, float]:
    slow = version is Padded
    trial = Trial(version, reviews, 32 if slow else 2)
    count = len(trial.texts)
    return {
        "train": at_best(lambda size, _: trial.train(size), [BATCH], BATCH if slow else 768, count // 2),
        "batch": at_best(trial.predict, [32] if slow else [256, 1024], BATCH if slow else 2048, count),
        "single": at_best(trial.predict, [1], 20 if slow else 100, 100 if slow else 500),
    }


if __name__ == "__main__":
    check()
    loaded = json.loads(Path(sys.argv[1]).read_text())
    print(json.dumps({version.__name__: measure(version, loaded) for version in (Padded, Packed, Unrolled)}))
