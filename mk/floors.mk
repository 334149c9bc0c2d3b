# The accuracy that CI holds, just under the figures of docs/accuracy.md.
SHARED ?= ../shared

CLASSIC_FLOORS := newspaper=99 fullsize=100 crumpled=95 forms=100 scan=100 video=100 photo=94 page=95 screenshot=97 \
	book=98 pasted:exact=94 pasted:solved=99 wild:exact=81 wild:solved=86 handwritten=87 \
	newspaper:split=99 crumpled:split=90 photo:split=88 page:split=86 screenshot:split=96 pasted:split=90 wild:split=69 handwritten:split=50

.PHONY: floors

floors: ## check the accuracy floors on the labelled folders SHARED/corpus and SHARED/kinds
	@$(MAKE) --no-print-directory accuracy CORPUS='$(SHARED)/corpus' NEED='$(CLASSIC_FLOORS)'
