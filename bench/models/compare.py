"""Times each classical model from file to trained model, in winegraph and in scikit-learn.

winegraph is timed as a whole process, which also fits five folds, calibrates, measures the model and
saves it. scikit-learn is timed after Python has started and imported it.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import peers


def time_winegraph(winegraph: Path, name: str, reviews: Path, wheel: Path) -> float:
    model = ["--model", "tagger", "--task", "VARIETY"] if name == "variety" else ["--model", name]
    with tempfile.TemporaryDirectory() as folder:
        command = [str(winegraph), "train", *model, "--wheel", str(wheel), "--out", f"{folder}/model", str(reviews)]
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start


def time_peer(name: str, reviews: Path, wheel: Path) -> tuple[float, float]:
    """Seconds until it has fitted once, and until it has held-out answers too."""
    start = time.perf_counter()
    problem = peers.train(name, reviews, wheel)
    fitted = time.perf_counter()
    peers.hold_out(*problem)
    return fitted - start, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=list(peers.PEERS))
    parser.add_argument("--winegraph", type=Path, default="bin/winegraph")
    parser.add_argument("--reviews", type=Path, default="../shared/data/wine-enthusiast.csv.gz", help="Kaggle layout")
    parser.add_argument("--wheel", type=Path, default="../shared/data/CWW.txt")
    parser.add_argument("--runs", type=int, default=3, help="the fastest of them counts")
    options = parser.parse_args()

    print("| Model | winegraph s | scikit-learn, one fit s | Ratio | With held-out answers s | Ratio |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for name in options.models:
        inputs, runs = (name, options.reviews, options.wheel), range(options.runs)
        times = [(time_winegraph(options.winegraph, *inputs), *time_peer(*inputs)) for _ in runs]
        ours, once, whole = map(min, zip(*times, strict=True))
        print(f"| {name} | {ours:.2f} | {once:.2f} | {once / ours:.1f} | {whole:.2f} | {whole / ours:.1f} |")


if __name__ == "__main__":
    main()
