"""Paper 000's preprocessing, with regular expressions in place of NLTK, which is far slower."""

import re
from collections import Counter
from collections.abc import Iterable

from networks import Document

MAX_SENTENCES, MAX_WORDS, MIN_COUNT = 15, 50, 5
SENTENCE_END = re.compile(r"[.!?] ")
WORD = re.compile(r"\w+")


class Reader:
    def __init__(self, texts: Iterable[str], stop_words: Iterable[str]) -> None:
        self.stop_words = frozenset(stop_words)
        counts = Counter(WORD.findall(" ".join(texts).lower()))
        common = (word for word, count in counts.items() if count >= MIN_COUNT and word not in self.stop_words)
        self.ids = {word: number for number, word in enumerate(common, 1)}

    def read(self, text: str) -> Document:
        id_of, stop_words = self.ids.get, self.stop_words
        sentences = (
            [id_of(word, 0) for word in WORD.findall(sentence) if word not in stop_words][:MAX_WORDS]
            for sentence in SENTENCE_END.split(text.lower())
        )
        return [sentence for sentence in sentences if sentence][:MAX_SENTENCES] or [[0]]
