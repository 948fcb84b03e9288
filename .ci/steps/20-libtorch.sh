#!/usr/bin/env bash
# Builds the neural worker, and meanwhile installs the PyTorch that its tests compare it with.
set -euo pipefail
.ci/need g++ g++
bench/neural/pytorch -c '' &
make --no-print-directory torch
wait $!
