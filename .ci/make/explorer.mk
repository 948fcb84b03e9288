.PHONY: explorer

explorer: ## Rebuild the embedded explorer and GraphiQL from their TypeScript
	cd internal/transport/explorer/ui && npm ci && npm run build
