#!/usr/bin/env bash
# The explorer's operations against the schema, its types, its lint, and that its built assets are not stale.
set -euo pipefail
cd internal/transport/explorer/ui
npm ci --no-audit --no-fund
npm run check
