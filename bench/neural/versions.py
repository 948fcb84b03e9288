"""Three ways to run networks.Han in PyTorch."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy
import torch
from networks import Attention, Document, Han
from reading import MAX_SENTENCES, MAX_WORDS
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import PackedSequence

WORD_DROPOUT = 0.3


class Padded(Han):
    """As in paper 000: every review fills 15 sentences of 50 words."""

    def forward(self, documents: Sequence[Document]) -> Tensor:
        tokens = numpy.zeros((len(documents), MAX_SENTENCES, MAX_WORDS), numpy.int64)
        for review, document in zip(tokens, documents, strict=True):
            for row, sentence in zip(review, document, strict=False):
                row[: len(sentence)] = sentence
        states = self.words(self.embedding(torch.from_numpy(tokens).flatten(0, 1)))[0]
        sentences = self.word_attention.pool(states, None)[0].view(len(documents), MAX_SENTENCES, -1)
        return self.classify(self.sentence_attention.pool(self.sentences(sentences)[0], None)[0])


class Layout:
    """Sequences that lie end to end, and the order in which a recurrent layer reads their items."""

    def __init__(self, counts: list[int]) -> None:
        lengths = numpy.array(counts)
        starts = lengths.cumsum() - lengths
        order = numpy.argsort(-lengths, kind="stable")
        steps, ranks = numpy.nonzero(numpy.arange(lengths.max())[:, None] < lengths[order])
        owners = order[ranks]
        self.steps, self.running = steps, numpy.bincount(steps)
        self.forward, self.backward = starts[owners] + steps, starts[owners] + lengths[owners] - 1 - steps
        self.starts, self.lengths = torch.from_numpy(starts), lengths

    def pool(self, states: Tensor, scores: Tensor, rows: Tensor) -> Tensor:
        """Averages each sequence's states by the softmax of their scores; rows says where each item's are."""
        real = torch.from_numpy(numpy.arange(self.lengths.max()) < self.lengths[:, None])
        weights = torch.full(real.shape, -torch.inf).masked_scatter(real, scores[rows]).softmax(1)[real]
        return functional.embedding_bag(rows, states, self.starts, mode="sum", per_sample_weights=weights)


def flatten(documents: Sequence[Document]) -> tuple[Tensor, Layout, Layout]:
    sentences = list(chain.from_iterable(documents))
    tokens = torch.from_numpy(numpy.fromiter(chain.from_iterable(sentences), numpy.int64))
    return tokens, Layout([len(sentence) for sentence in sentences]), Layout([len(review) for review in documents])


def inverse(order: Any) -> Tensor:
    places = numpy.empty_like(order)
    places[order] = numpy.arange(len(order))
    return torch.from_numpy(places)


class Packed(Han):
    """PyTorch's own GRU on packed sequences, with nothing computed on padding."""

    def forward(self, documents: Sequence[Document]) -> Tensor:
        tokens, sentences, reviews = flatten(documents)
        words = functional.dropout(self.embedding(tokens[sentences.forward]), WORD_DROPOUT, self.training)
        vectors = self.read(self.words, self.word_attention, sentences, words)
        return self.classify(self.read(self.sentences, self.sentence_attention, reviews, vectors[reviews.forward]))

    def read(self, gru: Any, attention: Attention, layout: Layout, inputs: Tensor) -> Tensor:
        states = gru(PackedSequence(inputs, torch.from_numpy(layout.running)))[0].data
        return layout.pool(states, attention(states).tanh() @ attention.context[0], inverse(layout.forward))


class Unrolled(Han):
    """The worker's own algorithm, ported: a projected vocabulary, both directions in one step, tanh by sigmoid."""

    cached: Any = None

    def forward(self, documents: Sequence[Document]) -> Tensor:
        tokens, sentences, reviews = flatten(documents)
        if self.training or self.cached is None:
            word_weights, sentence_weights = self.fold(self.words), self.fold(self.sentences)
            vectors, self.cached = self.embedding.weight, None
            if self.training:
                distinct, tokens = tokens.unique(return_inverse=True)
                vectors = functional.dropout(self.embedding(distinct), WORD_DROPOUT)
            tables = self.project(word_weights, vectors)
            if not self.training:
                self.cached = word_weights, sentence_weights, tables
        else:
            word_weights, sentence_weights, tables = self.cached
        vectors = self.read(word_weights, tables, self.word_attention, sentences, tokens.numpy())
        tables, numbers = self.project(sentence_weights, vectors), numpy.arange(len(vectors))
        return self.classify(self.read(sentence_weights, tables, self.sentence_attention, reviews, numbers))

    def fold(self, gru: Any) -> Any:
        """Cuts each weight into its gates and its doubled candidate, with the directions stacked."""
        folded = {}
        for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh"):
            both = torch.stack([getattr(gru, f"{name}_l0"), getattr(gru, f"{name}_l0_reverse")])
            gates, candidate = both.split([2 * gru.hidden_size, gru.hidden_size], 1)
            folded[name] = gates, 2 * candidate
        biases = folded["bias_ih"][0] + folded["bias_hh"][0], folded["bias_ih"][1]
        inputs = [(w.flatten(0, 1), b.flatten()) for w, b in zip(folded["weight_ih"], biases, strict=True)]
        return inputs, [w.transpose(1, 2).contiguous() for w in folded["weight_hh"]], folded["bias_hh"][1][:, None]

    def project(self, weights: Any, vectors: Tensor) -> list[Tensor]:
        return [functional.linear(vectors, weight, bias).view(2 * len(vectors), -1) for weight, bias in weights[0]]

    def read(self, weights: Any, tables: list[Tensor], attention: Attention, layout: Layout, numbers: Any) -> Tensor:
        _, (gate_weight, candidate_weight), recalled_bias = weights
        slots = numpy.concatenate([2 * layout.forward, 2 * layout.backward + 1])
        slots = slots[numpy.argsort(numpy.tile(layout.steps, 2), kind="stable")]
        rows, sizes = torch.from_numpy(2 * numbers[slots // 2] + slots % 2), (2 * layout.running).tolist()
        steps = zip(*(functional.embedding(rows, table).split(sizes) for table in tables), strict=True)
        hidden, minus_one, states = candidate_weight.shape[1], torch.tensor(-1.0), list[Tensor]()
        for gates, candidate in steps:
            gates, recalled, state = gates.view(2, -1, 2 * hidden), recalled_bias, minus_one + 1
            if states:
                state = states[-1][:, : gates.shape[1]]
                gates, recalled = gates.baddbmm(state, gate_weight), recalled.baddbmm(state, candidate_weight)
            reset, update = gates.sigmoid().split(hidden, 2)
            candidate = candidate.view(2, -1, hidden).addcmul(reset, recalled).sigmoid_()
            states.append(minus_one.add(candidate, alpha=2).lerp(state, update))
        joined = torch.cat([state.view(-1, hidden) for state in states])
        joined = functional.embedding(inverse(slots), joined).view(-1, 2 * hidden)
        scores = functional.linear(joined, 2 * attention.weight, 2 * attention.bias).sigmoid_() @ attention.context[0]
        return layout.pool(joined, 2 * scores, torch.arange(len(joined)))


def check() -> None:
    """Fails unless the fast versions compute what the reference does."""
    reference = Han(9, 6, 4, 1).eval()
    documents = [[[1, 2, 3], [4]], [[5, 6]], [[7], [8, 1, 2, 3, 4], [5, 5]]]
    for version in (Packed, Unrolled):
        network = version(9, 6, 4, 1).eval()
        network.load_state_dict(reference.state_dict())
        torch.testing.assert_close(network(documents), reference(documents))
