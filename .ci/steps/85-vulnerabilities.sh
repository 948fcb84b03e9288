#!/usr/bin/env bash
# govulncheck needs its database, which a network may not let through.
set -euo pipefail
database=${VULNERABILITY_DATABASE:-https://vuln.go.dev}
if ! curl --silent --fail --max-time 5 --output /dev/null "$database/index/db.json"; then
  echo "govulncheck was not run: $database cannot be reached"
  exit
fi
go run golang.org/x/vuln/cmd/govulncheck@v1.10.0 -db "$database" ./cmd/winegraph
