# The neural worker, which alone needs libtorch and a C++ compiler.

WITH_LIBTORCH := ml/torch/toolchain/with-libtorch

.PHONY: torch torch-in-background test-torch bench-neural

torch: ## Install libtorch (CUDA if there is a GPU) and build bin/winegraph-torch
	$(WITH_LIBTORCH) go build -tags torch -o bin/winegraph-torch ./cmd/winegraph-torch

# The server looks for the worker each time that it needs one, so it need not wait. TORCH=no skips this.
torch-in-background: build
	@mkdir -p .cache
	@test -e bin/winegraph-torch || echo "Building the neural worker in the background; see .cache/torch.log. TORCH=no skips it." >&2
	@nice $(MAKE) torch >.cache/torch.log 2>&1 </dev/null &

test-torch: torch ## Test the networks against PyTorch
	$(WITH_LIBTORCH) go test -tags torch $(TESTFLAGS) ./ml/torch/...

bench-neural: torch ## Time han against PyTorch
	go run ./bench/neural

ifneq ($(TORCH),no)
run: torch-in-background
test: $(if $(PACKAGES),torch,test-torch)
endif
