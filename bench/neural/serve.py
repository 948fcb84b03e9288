"""Serves the hierarchical attention network behind FastAPI, for graphql.go to time.

Usage: serve.py REVIEWS.json PORT
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch
import uvicorn
from fastapi import FastAPI
from reading import Reader
from versions import Packed


def application(reviews: Any) -> Any:
    reader = Reader(reviews["texts"], reviews["stopWords"])
    network = Packed(len(reader.ids) + 1, 100, 64, 1).eval()

    # A coroutine is faster here than a function, which FastAPI would hand to another thread.
    async def predict(body: dict[str, str]) -> dict[str, float]:
        with torch.inference_mode():
            return {"value": network([reader.read(body["text"])]).item()}

    app = FastAPI()
    app.add_api_route("/predict", predict, methods=["POST"])
    return app


if __name__ == "__main__":
    torch.set_num_threads(1)
    served = application(json.loads(Path(sys.argv[1]).read_text()))
    uvicorn.run(served, host="127.0.0.1", port=int(sys.argv[2]), log_level="error")
