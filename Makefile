# The ways in from a checkout. Each file under .ci/make adds the targets of one area.

# The server is pure Go. Tests use the same setting, and so the same build cache.
export CGO_ENABLED := 0

.DEFAULT_GOAL := help
.PHONY: help run build test race lint generate bench

help: ## List these targets
	@sed -nE 's/^([a-z-]+):.*## /\1|/p' $(MAKEFILE_LIST) | awk -F'|' '{ printf "make %-14s %s\n", $$1, $$2 }'

run: build ## Serve the sample, or FILES='a.csv b.json'; FLAGS go to `winegraph serve`
	@exec bin/winegraph serve $(FLAGS) $(FILES)

build: ## Build bin/winegraph
	@command -v go >/dev/null || { echo "winegraph is built with Go 1.26. Install it from https://go.dev/dl, or with 'brew install go'." >&2; exit 1; }
	go build -o bin/winegraph ./cmd/winegraph

test: ## Run the tests against a real Neo4j; PACKAGES and TESTFLAGS narrow them
	go test -timeout 30m $(TESTFLAGS) $(or $(PACKAGES),./...)

race: ## Run the tests under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race -timeout 60m $(TESTFLAGS) $(or $(PACKAGES),./...)

lint: ## Lint the Go code that needs no libtorch, and the Python
	.ci/golangci-lint run ./...
	.ci/steps/43-python-lint.sh

generate: ## Regenerate the GraphQL executor and schema.graphqls
	go run ./graph/codegen

bench: build ## Run the benchmarks

-include .ci/make/*.mk
