#!/usr/bin/env bash
# Real MCP, GraphQL and Neo4j clients, against the real binary.
set -euo pipefail
make build
cd internal/testkit/clients
npm run lint
npm test
