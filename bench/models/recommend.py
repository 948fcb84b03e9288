"""Compares winegraph's collaborative filtering with implicit's ALS, on each person's last rating.

Both times are the CPU time of fitting alone, on events that are in memory.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path

import numpy as np
import pandas as pd
from implicit.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

# The hit rate, and the seconds that fitting took.
Result = tuple[float, float]


def run_winegraph(winegraph: Path, ratings: Path) -> Result:
    command = [str(winegraph), "evaluate", "--interactions", "--json", str(ratings)]
    rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["rows"]
    _, hit_rate, _, _, seconds = next(row for row in rows if row[0] == "neighbours")
    return hit_rate, seconds


def run_als(ratings: Path, factors: int) -> Result:
    events = pd.read_csv(ratings).sort_values("Date", kind="stable")
    events["person"], events["wine"] = pd.factorize(events.UserID)[0], pd.factorize(events.WineID)[0]
    is_last = ~events.duplicated("person", keep="last") & events.duplicated("person")
    known, last = events[~is_last], events[is_last]
    shape = events.person.max() + 1, events.wine.max() + 1
    chosen = sparse.csr_matrix((np.ones(len(known), np.float32), (known.person, known.wine)), shape)

    # One thread takes the least CPU time.
    with threadpool_limits(1):
        model = AlternatingLeastSquares(factors, num_threads=1, use_gpu=False, random_state=0)
        start = time.process_time()
        model.fit(chosen, show_progress=False)
        seconds = time.process_time() - start
        people = last.person.to_numpy()
        top, _ = model.recommend(people, chosen[people], N=10)
    return float((top == last.wine.to_numpy()[:, None]).any(axis=1).mean()), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--winegraph", type=Path, default="bin/winegraph")
    parser.add_argument("--ratings", type=Path, default="../shared/data/x-wines/ratings.csv.gz", help="X-Wines layout")
    options = parser.parse_args()

    results = {"winegraph": run_winegraph(options.winegraph, options.ratings)}
    for factors in (16, 100):
        results[f"ALS, {factors} factors"] = run_als(options.ratings, factors)
    print("| Method | Hit rate | Fit, CPU s |")
    print("| --- | ---: | ---: |")
    for name, (hit_rate, seconds) in results.items():
        print(f"| {name} | {hit_rate:.3f} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
