PUZZLES ?= $(wildcard $(addprefix ../shared/puzzles/,ordinary.txt clue17.txt top1465.txt hardest.txt counted.txt))

.PHONY: bench bench-solver

bench: bench-solver ## measure speed

bench-solver: ## compare the solver with qqwing (PUZZLES=file; TAGS=purego for the portable path)
	$(GO) run -tags '$(TAGS)' ./internal/tools/solverbench $(PUZZLES)
