"""Writes what PyTorch and Hugging Face compute, for the parity test in ml/torch to compare the worker with.

Usage: parity.py OUTPUT_FOLDER MINILM_FOLDER
"""

import json
import random
import shutil
import sys
from pathlib import Path
from typing import Any

import torch
import transformers
from networks import Cnn, Document, Encoder, Han, Lstm, Mlp, worker_weights
from safetensors.torch import save_file
from torch.nn import functional

VOCABULARY, EMBEDDING, HIDDEN = 60, 12, 8
RATE, STEPS = 0.01, 3
TEXTS = [
    "Ripe blackberry, cassis and crème brûlée; it isn't over-oaked (14.5%). Drink 2019–2030!",
    "GEWÜRZTRAMINER\tfrom Alsace:\u00a0lychee & rose… “off-dry” at $18/750ml",
    "Thin.",
    "这款葡萄酒 is silky 🍷 and zero\u200bwidth, soft\u00adhyphened ΟΙΝΟΣ " + "x" * 101,
    "A long finish. " * 100,
]


def case(folder: Path, name: str, network: Any, architecture: dict[str, Any], encoder: str = "") -> dict[str, Any]:
    """Predicts random documents, trains on them for a few steps, and predicts them again."""
    documents = [
        [[random.randrange(VOCABULARY) for _ in range(random.randint(1, 9))] for _ in range(random.randint(1, 5))]
        for _ in range(11)
    ] + [[[7]]]
    outputs = architecture["outputs"]
    targets = torch.randn(len(documents)) if outputs == 1 else torch.randint(outputs, (len(documents),))
    save_file(worker_weights(network), folder / f"{name}.safetensors")
    result: dict[str, Any] = {"name": name, "architecture": architecture, "encoder": encoder, "documents": documents}
    result |= {"targets": targets.tolist(), "rate": RATE, "steps": STEPS, "before": flat(network(documents))}
    if isinstance(network, Han):
        _, words, sentences = network.attend(documents)
        result |= {"words": flat(words), "sentences": flat(sentences)}
    optimiser = torch.optim.Adam(network.parameters(), RATE)
    for _ in range(STEPS):
        optimiser.zero_grad()
        seen = network(documents)
        (
            functional.mse_loss(seen[:, 0], targets) if outputs == 1 else functional.cross_entropy(seen, targets)
        ).backward()
        optimiser.step()
    return result | {"after": flat(network(documents))}


def flat(values: torch.Tensor) -> Any:
    return values.flatten().tolist()


def small_encoder(folder: Path, minilm: Path, name: str, model: Any) -> dict[str, Any]:
    """Saves a checkpoint with a task's layers on top, as most on the hub have."""
    model.eval().save_pretrained(folder / name)
    for file in ("vocab.txt", "tokenizer_config.json"):
        shutil.copy(minilm / file, folder / name)
    return case(folder, name, Encoder(model.base_model, 1), {"outputs": 1}, encoder=name)


def minilm_case(minilm: Path) -> dict[str, Any]:
    def tokenise(lowercase: bool) -> Any:
        tokenizer = transformers.BertTokenizer.from_pretrained(minilm, do_lower_case=lowercase)
        return tokenizer(TEXTS, truncation=True, max_length=256)["input_ids"]

    documents: list[Document] = [[tokens] for tokens in tokenise(True)]
    with torch.no_grad():
        vectors = Encoder(transformers.AutoModel.from_pretrained(minilm), 0)(documents)
    return {"texts": TEXTS, "uncased": tokenise(True), "cased": tokenise(False), "vectors": flat(vectors)}


def main(folder: Path, minilm: Path) -> None:
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    sizes = {"vocabulary": VOCABULARY, "embedding": EMBEDDING, "hidden": HIDDEN}
    shape = (VOCABULARY, EMBEDDING, HIDDEN)
    bert = transformers.BertConfig(
        vocab_size=VOCABULARY,
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=24,
        initializer_range=0.3,
    )
    distilbert = transformers.DistilBertConfig(
        vocab_size=VOCABULARY, dim=16, n_layers=2, n_heads=4, hidden_dim=24, initializer_range=0.3
    )
    spectral = Han(*shape, 2, spectral=True)
    cases = [
        case(folder, "han", Han(*shape, 1), {"kind": "han", "outputs": 1} | sizes),
        case(folder, "spectral-han", spectral, {"kind": "han", "outputs": 2, "spectral": True} | sizes),
        case(folder, "lstm", Lstm(*shape, 1), {"kind": "lstm", "outputs": 1} | sizes),
        case(folder, "cnn", Cnn(*shape, 3), {"kind": "cnn", "outputs": 3} | sizes),
        case(folder, "mlp", Mlp(VOCABULARY, HIDDEN, 2), {"kind": "mlp", "outputs": 2} | sizes),
        small_encoder(folder, minilm, "bert", transformers.BertForSequenceClassification(bert)),
        small_encoder(folder, minilm, "distilbert", transformers.DistilBertForSequenceClassification(distilbert)),
    ]
    (folder / "expected.json").write_text(json.dumps({"cases": cases, "minilm": minilm_case(minilm)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
