.PHONY: bench-models

bench: bench-models

bench-models: build ## Time the classical models against scikit-learn, and recommendations against implicit
	bench/models/run
	bench/models/run recommend
