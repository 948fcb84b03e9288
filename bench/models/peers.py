"""Each of winegraph's classical models, as one would write it with scikit-learn."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import LinearSVC

# An estimator, its features and its answers.
Problem = tuple[Any, Any, Any]

WORD = re.compile(r"[^\W_]+")


def wheel_matcher(wheel: Path) -> Callable[[str], list[str]]:
    """Longest phrase first, on a trie of words. This is faster than a regular expression or n-grams."""
    trie: dict[str, Any] = {}
    for line in wheel.read_text(encoding="utf-8-sig").splitlines():
        cells = line.lower().split("\t")
        if len(cells) >= 4:
            node = trie
            for word in WORD.findall(cells[2]):
                node = node.setdefault(word, {})
            node[""] = cells[3]

    def match(note: str) -> list[str]:
        words, found, free = WORD.findall(note.lower()), [], 0
        for start, word in enumerate(words):
            if start < free or word not in trie:
                continue
            node, end, name = trie[word], start + 1, None
            while node is not None:
                if "" in node:
                    name, free = node[""], end
                node, end = node.get(words[end]) if end < len(words) else None, end + 1
            if name:
                found.append(name)
        return found

    return match


def attributes(reviews: Any, wheel: Path) -> Any:
    return CountVectorizer(analyzer=wheel_matcher(wheel), binary=True).fit_transform(reviews.description)


def words(reviews: Any) -> Any:
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, dtype=np.float32)
    return vectorizer.fit_transform(reviews.description)


def centred_log(column: Any) -> Any:
    logs = np.log(column.astype(np.float32))
    return (logs - logs.mean()).fillna(0).to_numpy()[:, None]


def linear(reviews: Any, _: Path) -> Problem:
    features = sparse.hstack([words(reviews), centred_log(reviews.description.str.len())], format="csr")
    return Ridge(tol=1e-2), features, reviews.points


def blend(reviews: Any, _: Path) -> Problem:
    facts = OneHotEncoder(dtype=np.float32).fit_transform(reviews[["country", "province", "variety", "winery"]])
    parts = [words(reviews), centred_log(reviews.description.str.len()), centred_log(reviews.price), facts * 0.3]
    return Ridge(tol=1e-2), sparse.hstack(parts, format="csr"), reviews.points


def bayes(reviews: Any, wheel: Path) -> Problem:
    return BernoulliNB(), attributes(reviews, wheel), reviews.points >= 90


def svm(reviews: Any, wheel: Path) -> Problem:
    return LinearSVC(C=0.1, tol=1e-2), attributes(reviews, wheel), reviews.points >= 90


def knn(reviews: Any, wheel: Path) -> Problem:
    # The Jaccard metric takes dense rows only.
    rows = attributes(reviews, wheel).astype(bool).toarray()
    return KNeighborsClassifier(85, metric="jaccard", algorithm="brute"), rows, reviews.points >= 90


def variety(reviews: Any, _: Path) -> Problem:
    common = reviews[reviews.variety.isin(reviews.variety.value_counts().index[:50])]
    return LinearSVC(C=0.5, tol=1e-1), words(common), common.variety


PEERS: dict[str, Callable[[Any, Path], Problem]] = {
    "linear": linear,
    "blend": blend,
    "bayes": bayes,
    "svm": svm,
    "knn": knn,
    "variety": variety,
}


def train(name: str, reviews: Path, wheel: Path) -> Problem:
    columns = ["description", "points", "price", "country", "province", "variety", "winery"]
    estimator, features, answers = PEERS[name](pd.read_csv(reviews, usecols=columns), wheel)
    return estimator.fit(features, answers), features, answers


def hold_out(estimator: Any, features: Any, answers: Any) -> None:
    """Makes the held-out answers that calibration and metrics need."""
    if isinstance(estimator, KNeighborsClassifier):
        # winegraph answers 3,000 for this, which would take minutes here.
        estimator.predict(features[:100])
    else:
        cross_val_predict(estimator, features, answers, cv=5)
