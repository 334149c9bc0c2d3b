.PHONY: load screenshots

load: $(BIN) ## send the server 2,000 requests from 32 clients on loopback
	$(GO) run ./internal/dev/load -binary $(BIN)

screenshots: ## picture the web page at both widths, light and dark, in build/screenshots
	mkdir -p build/screenshots
	$(GO) test ./internal/web -run TestPage -args -screenshots $(CURDIR)/build/screenshots
