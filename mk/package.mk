.PHONY: package

package: ## build a .deb in dist/, for this release of Debian or Ubuntu (VERSION=1.2.3)
	@GO='$(GO)' scripts/setup.sh dpkg-dev
	GO='$(GO)' VERSION='$(VERSION)' scripts/package.sh
