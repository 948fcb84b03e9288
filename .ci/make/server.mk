REVIEWS ?= 130000
CORPUS ?= .cache/corpus-$(REVIEWS).csv

.PHONY: bench-server

bench: bench-server

bench-server: build $(CORPUS) ## Time start-up, and GraphQL against @neo4j/graphql; CORPUS, REVIEWS and BENCHFLAGS change what
	cd bench/server/peer && npm ci --no-audit --no-fund && npm run build
	go run ./bench/server -corpus $(CORPUS) $(BENCHFLAGS)

.cache/corpus-%.csv:
	@test -e ../shared/tools/scale-corpus.py || { echo "Name a file of reviews: make bench-server CORPUS=winemag-data-130k-v2.csv" >&2; exit 1; }
	@mkdir -p .cache
	python3 ../shared/tools/scale-corpus.py $* >$@.partial && mv $@.partial $@
