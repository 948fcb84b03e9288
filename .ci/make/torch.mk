# The neural worker, which alone needs libtorch and a C++ compiler.

WITH_LIBTORCH := ml/torch/toolchain/with-libtorch

.PHONY: torch

torch: ## Install libtorch (CUDA if there is a GPU) and build bin/winegraph-torch
	$(WITH_LIBTORCH) go build -tags torch -o bin/winegraph-torch ./cmd/winegraph-torch
