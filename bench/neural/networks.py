"""The worker's networks in plain PyTorch, from its stock layers: the reference for parity and speed."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

Document = list[list[int]]
"""A review's tokens, sentence by sentence."""


def normalised(weight: Tensor, spectral: bool) -> Tensor:
    if not spectral:
        return weight
    with torch.no_grad():
        left = torch.ones(len(weight))
        for _ in range(20):
            right = functional.normalize(left @ weight, dim=0)
            left = functional.normalize(weight @ right, dim=0)
    return weight / (left @ weight @ right)


def run_packed(layer: Any, padded: Tensor, lengths: Tensor) -> Tensor:
    packed = pack_padded_sequence(padded, lengths, batch_first=True, enforce_sorted=False)
    return pad_packed_sequence(layer(packed)[0], batch_first=True)[0]


def padding_of(lengths: Tensor, width: int) -> Tensor:
    return torch.arange(width) >= lengths[:, None]


def whole_texts(documents: Sequence[Document]) -> tuple[Tensor, Tensor]:
    texts = [torch.tensor([token for sentence in document for token in sentence]) for document in documents]
    return pad_sequence(texts, batch_first=True), torch.tensor([len(text) for text in texts])


class Attention(nn.Linear):
    def __init__(self, width: int, spectral: bool) -> None:
        super().__init__(width, width)
        self.context = nn.Parameter(torch.empty(1, width).uniform_(-1, 1) / width**0.5)
        self.spectral = spectral

    def pool(self, states: Tensor, lengths: Tensor | None) -> tuple[Tensor, Tensor]:
        hidden = functional.linear(states, normalised(self.weight, self.spectral), self.bias).tanh()
        scores = hidden @ normalised(self.context, self.spectral)[0]
        if lengths is not None:
            scores = scores.masked_fill(padding_of(lengths, states.shape[1]), -torch.inf)
        weights = scores.softmax(1)
        return torch.bmm(weights[:, None], states)[:, 0], weights


class Han(nn.Module):
    def __init__(
        self, vocabulary: int, embedding: int, hidden: int, outputs: int, dropout: float = 0, spectral: bool = False
    ) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, embedding)
        self.words = nn.GRU(embedding, hidden, batch_first=True, bidirectional=True)
        self.word_attention = Attention(2 * hidden, spectral)
        self.sentences = nn.GRU(2 * hidden, hidden, batch_first=True, bidirectional=True)
        self.sentence_attention = Attention(2 * hidden, spectral)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(2 * hidden, outputs)
        self.spectral = spectral

    def classify(self, reviews: Tensor) -> Tensor:
        return functional.linear(self.dropout(reviews), normalised(self.output.weight, self.spectral), self.output.bias)

    def attend(self, documents: Sequence[Document]) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the outputs, and the attention to each word and each sentence."""
        sentences = [sentence for document in documents for sentence in document]
        words = torch.tensor([len(sentence) for sentence in sentences])
        counts = torch.tensor([len(document) for document in documents])
        width = int(words.max())
        tokens = torch.tensor([sentence + [0] * (width - len(sentence)) for sentence in sentences])
        vectors, alpha = self.word_attention.pool(run_packed(self.words, self.embedding(tokens), words), words)
        reviews = pad_sequence(vectors.split(counts.tolist()), batch_first=True)
        reviews, beta = self.sentence_attention.pool(run_packed(self.sentences, reviews, counts), counts)
        return self.classify(reviews), alpha[~padding_of(words, width)], beta[~padding_of(counts, beta.shape[1])]

    def forward(self, documents: Sequence[Document]) -> Tensor:
        return self.attend(documents)[0]


class Lstm(nn.Module):
    def __init__(self, vocabulary: int, embedding: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, embedding)
        self.words = nn.LSTM(embedding, hidden, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * hidden, outputs)

    def forward(self, documents: Sequence[Document]) -> Tensor:
        tokens, lengths = whole_texts(documents)
        return self.output(run_packed(self.words, self.embedding(tokens), lengths).sum(1) / lengths[:, None])


class Cnn(nn.Module):
    def __init__(self, vocabulary: int, embedding: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, embedding)
        self.filters = nn.ModuleDict({str(width): nn.Conv1d(embedding, hidden, width) for width in (3, 4, 5)})
        self.output = nn.Linear(3 * hidden, outputs)

    def forward(self, documents: Sequence[Document]) -> Tensor:
        tokens, lengths = whole_texts(documents)
        padding = padding_of(lengths, tokens.shape[1])[:, None]
        vectors = self.embedding(tokens).transpose(1, 2).masked_fill(padding, 0)
        strongest = [
            layer(functional.pad(vectors, (0, int(width) - 1))).masked_fill(padding, -torch.inf).amax(2)
            for width, layer in self.filters.items()
        ]
        return self.output(torch.cat(strongest, 1).relu())


class Mlp(nn.Module):
    def __init__(self, vocabulary: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(inputs, hidden) for inputs in (vocabulary, hidden, hidden))
        self.output = nn.Linear(hidden, outputs)

    def forward(self, documents: Sequence[Document]) -> Tensor:
        width = self.layers[0].in_features
        tokens, lengths = whole_texts(documents)
        present = ~padding_of(lengths, tokens.shape[1])
        units = torch.zeros(len(documents), width).scatter_add(1, tokens, present.float())
        for layer in self.layers:
            units = layer(units).relu()
        return self.output(units)


class Encoder(nn.Module):
    """The mean of a Hugging Face encoder's last states, with an output layer if there are outputs."""

    def __init__(self, encoder: Any, outputs: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.output = nn.Linear(encoder.config.hidden_size, outputs) if outputs else nn.Identity()

    def forward(self, documents: Sequence[Document]) -> Tensor:
        tokens, lengths = whole_texts(documents)
        mask = ~padding_of(lengths, tokens.shape[1])
        states = self.encoder(tokens, attention_mask=mask).last_hidden_state
        return self.output((states * mask[..., None]).sum(1) / lengths[:, None])


def worker_weights(network: Any) -> dict[str, Tensor]:
    """The network's weights as the worker names and shapes them. An encoder's own come from its folder."""
    own = network.state_dict()
    weights = {}
    for name, weight in own.items():
        if name.endswith("_reverse") or name.startswith("encoder."):
            continue
        if name.endswith("_l0"):
            name, weight = name.removesuffix("_l0"), torch.stack([weight, own[name + "_reverse"]])
        elif name.startswith("filters.") and weight.dim() == 3:
            weight = weight.transpose(1, 2).flatten(1)
        elif name == "layers.0.weight":
            weight = weight.T
        weights[name] = weight.contiguous().clone()
    return weights
