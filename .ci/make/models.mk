.PHONY: bench-models

bench: bench-models

bench-models: build ## Time the classical models against scikit-learn
	bench/models/run
