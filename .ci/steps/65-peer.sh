#!/usr/bin/env bash
# The types and lint of the benchmark's peer.
set -euo pipefail
cd bench/server/peer
npm ci --no-audit --no-fund
npm run check
