PHOTOS ?= $(wildcard ../shared/corpus/newspaper)
FULLSIZE ?= $(wildcard ../shared/corpus/fullsize)

.PHONY: bench-pictures

bench: bench-pictures

bench-pictures: $(BIN) ## time reading, and each stage, against the tesseract program (PHOTOS=DIR, FULLSIZE=DIR)
	@command -v tesseract >/dev/null || { echo 'The yardstick needs the tesseract program: install tesseract-ocr.' >&2; exit 1; }
	$(GO) run ./internal/dev/picturebench -binary $(BIN) -small '$(PHOTOS)' -large '$(FULLSIZE)'
