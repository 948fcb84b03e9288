#!/usr/bin/env bash
# Vets and lints the code behind the build tag `torch`, which compiles only with libtorch.
set -euo pipefail
mapfile -t packages < <(git grep -lE '^//go:build .*\btorch\b' -- '*.go' | sed -E 's|^|./|; s|/[^/]*$||' | sort -u)
ml/torch/toolchain/with-libtorch go vet -tags torch "${packages[@]}"
ml/torch/toolchain/with-libtorch .ci/golangci-lint run --build-tags torch "${packages[@]}"
