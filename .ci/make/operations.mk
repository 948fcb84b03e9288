# Packages, and the suite of faults.

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

.PHONY: dist faults soak

dist: ## Build archives into dist/; PLATFORMS=linux/amd64 narrows them
	.ci/dist $(PLATFORMS)

faults: build ## Kill, starve and cut off a server, and check that nothing is lost; FLAGS narrow it
	go run ./bench/faults $(FLAGS)

soak: build ## Ten minutes of mixed load from 64 clients
	go run ./bench/faults -soak 10m $(FLAGS) soak
