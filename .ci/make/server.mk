SIZES ?= 1300 13000 130000
CORPORA ?= $(SIZES:%=.cache/corpus-%.csv)
COMPARE ?= $(or $(filter %-130000.csv,$(CORPORA)),$(firstword $(CORPORA)))

.PHONY: bench-server

bench: bench-server

bench-server: build $(CORPORA) ## Time start-up, every feature, and GraphQL against @neo4j/graphql and Meilisearch; SIZES, CORPORA and BENCHFLAGS narrow it
	cd bench/server/peer && npm ci --no-audit --no-fund && npm run build
	go run ./bench/server -compare $(COMPARE) $(BENCHFLAGS) $(CORPORA)

.cache/corpus-%.csv:
	@test -e ../shared/tools/scale-corpus.py || { echo "Name your files of reviews: make bench-server CORPORA=winemag-data-130k-v2.csv" >&2; exit 1; }
	@mkdir -p .cache
	python3 ../shared/tools/scale-corpus.py $* >$@.partial && mv $@.partial $@
