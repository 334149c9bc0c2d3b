PUZZLES ?= $(wildcard $(addprefix ../shared/puzzles/,ordinary.txt clue17.txt top1465.txt hardest.txt counted.txt))

.PHONY: bench bench-solver rated

bench: bench-solver ## measure speed

bench-solver: ## compare the solver with qqwing (PUZZLES=file; TAGS=purego for the portable path)
	$(GO) run -tags '$(TAGS)' ./internal/dev/solverbench $(PUZZLES)

rated: ## compare the difficulties with published ratings (RATED=FILE)
	PUZZLES_rated='$(abspath $(RATED))' $(GO) test ./solver -run RatedPuzzles -v
