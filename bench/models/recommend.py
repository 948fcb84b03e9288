"""Compares winegraph's collaborative filtering with implicit's ALS and EASE, on each person's last rating.

The times are the CPU time of fitting alone, on events that are in memory.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from implicit.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

# As in `winegraph evaluate --interactions`.
FOLDS = 5

# The hit rate, and the seconds that fitting took.
Result = tuple[float, float]

# Gives two matrices, whose product scores each wine for each person.
Fit = Callable[[Any, tuple[int, int]], tuple[Any, Any]]


def run_winegraph(winegraph: Path, ratings: Path) -> Result:
    command = [str(winegraph), "evaluate", "--interactions", "--json", str(ratings)]
    rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["rows"]
    _, hit_rate, _, _, seconds = next(row for row in rows if row[0] == "neighbours")
    return hit_rate, seconds


def als(factors: int, regularization: float) -> Fit:
    def fit(known: Any, shape: tuple[int, int]) -> tuple[Any, Any]:
        model = AlternatingLeastSquares(factors, regularization, num_threads=1, use_gpu=False, random_state=0)
        model.fit(matrix(known, np.ones(len(known)), shape), show_progress=False)
        return model.user_factors, model.item_factors.T

    return fit


def ease(known: Any, shape: tuple[int, int]) -> tuple[Any, Any]:
    """Weighted to recent ratings. It inverts a matrix of all wines by all wines."""
    place = known.groupby("person").cumcount(ascending=False)
    sources, targets = matrix(known, 0.95**place, shape), matrix(known, 0.9**place, shape)
    inverse = np.linalg.inv((sources.T @ sources).toarray() + 200 * np.eye(shape[1]))
    weights = inverse @ (sources.T @ targets).toarray()
    weights -= inverse * (np.diag(weights) / np.diag(inverse))
    return matrix(known, (1 + place) ** -0.4, shape), weights


def matrix(events: Any, values: Any, shape: tuple[int, int]) -> Any:
    return sparse.csr_matrix((np.asarray(values, np.float32), (events.person, events.wine)), shape)


def run_peer(ratings: Path, fit: Fit) -> Result:
    events = pd.read_csv(ratings, dtype={"UserID": str}).sort_values("Date", kind="stable")
    events["person"], events["wine"] = pd.factorize(events.UserID, sort=True)[0], pd.factorize(events.WineID)[0]
    is_last = ~events.duplicated("person", keep="last") & events.duplicated("person")
    shape = events.person.max() + 1, events.wine.max() + 1
    hits, seconds = 0, 0.0
    for fold in range(FOLDS):
        is_held_out = is_last & (events.person % FOLDS == fold)
        known, last = events[~is_held_out], events[is_held_out]
        start = time.process_time()
        people, wines = fit(known, shape)
        seconds += time.process_time() - start
        scores = people @ wines
        scores[known.person, known.wine] = -np.inf
        better = scores[last.person] > scores[last.person, last.wine][:, None]
        hits += (better.sum(axis=1) < 10).sum()
    return hits / is_last.sum(), seconds / FOLDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--winegraph", type=Path, default="bin/winegraph")
    parser.add_argument("--ratings", type=Path, default="../shared/data/x-wines/ratings.csv.gz", help="X-Wines layout")
    options = parser.parse_args()

    results = {"winegraph": run_winegraph(options.winegraph, options.ratings)}
    # One thread takes the least CPU time.
    with threadpool_limits(1):
        for name, fit in {"ALS, 16 factors": als(16, 10), "ALS, 32 factors": als(32, 20), "EASE": ease}.items():
            results[name] = run_peer(options.ratings, fit)
    print("| Method | Hit rate | Fit, CPU s |")
    print("| --- | ---: | ---: |")
    for name, (hit_rate, seconds) in results.items():
        print(f"| {name} | {hit_rate:.3f} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
