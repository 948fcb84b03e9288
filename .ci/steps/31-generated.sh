#!/usr/bin/env bash
# Fails if the generated code is stale.
set -euo pipefail
checksums() { find schema.graphqls graph resolvers -type f -exec cksum {} + | sort -k 3; }
before=$(checksums)
make generate
diff <(echo "$before") <(checksums) || {
  echo "The generated code was stale. Run 'make generate' and commit the result." >&2
  exit 1
}
