MODULES := mcp a2a anp docs layers cmd
TAGS    := interop,browser

.PHONY: help test docs install lint tidy bench soak

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  make %-8s %s\n", $$1, $$2}' Makefile

test: ## Run the tests (needs only Go)
	go test work

docs: ## Refresh the recorded scenes and the generated blocks of the Markdown files
	go test ./cmd/protocols -run '^TestDocsAreFresh$$' -update

install: ## Install the protocols command into GOBIN (default: ~/go/bin)
	go install ./cmd/protocols

lint: ## Run go vet and golangci-lint on all Go code, tests too
	go vet -tags $(TAGS) work
	golangci-lint run --build-tags $(TAGS) $(MODULES:%=./%/...)
	cd cmd/bench && GOWORK=off golangci-lint run

tidy: ## Bring every go.mod and go.sum in line with the code
	go work sync
	for m in $(MODULES) cmd/bench; do (cd $$m && GOWORK=off go mod tidy) || exit 1; done

bench: ## Measure speed beside the stock SDKs (ROWS='spawn http' picks rows)
	GOWORK=off go -C cmd/bench run . $(ROWS)

soak: ## Look for leaks in each server under good and bad traffic (STEPS=5000)
	GOWORK=off go -C cmd/bench test -v -count=1 -timeout=2h -run=Soak -steps=$(or $(STEPS),5000)
