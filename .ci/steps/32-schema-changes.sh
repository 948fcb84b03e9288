#!/usr/bin/env bash
# Refuses a schema change that breaks clients, unless CHANGELOG.md has its upgrade step.
# The clients are those of SCHEMA_BASE, or else of the last release, the main branch or the last commit.
set -euo pipefail
base=${SCHEMA_BASE:-$(git describe --tags --abbrev=0 --match 'v[0-9]*' HEAD~ 2>/dev/null || git merge-base HEAD origin/main 2>/dev/null || echo HEAD)}
if [ "$(git rev-parse "$base")" = "$(git rev-parse HEAD)" ] && git diff --quiet HEAD -- schema.graphqls; then
  base=$(git rev-parse --quiet --verify HEAD~ || echo HEAD)
fi
cd internal/testkit/clients
exec node --import tsx check-schema.ts "$base"
