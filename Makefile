MODULES := mcp a2a anp docs layers cmd
TAGS    := interop,browser
WINDOWS_PACKAGES = $(sort $(addprefix ./,$(dir $(shell git ls-files '*_windows.go'))))
BUILD   := $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -ldflags '-s -w -X main.build=$(BUILD)'

.PHONY: help test docs install dist lint tidy bench soak

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  make %-8s %s\n", $$1, $$2}' Makefile

test: ## Run the tests (needs only Go)
	go test work

docs: ## Refresh the recorded scenes and the generated blocks of the Markdown files
	go test ./cmd/protocols -run '^TestDocsAreFresh$$' -update

install: ## Install the protocols command into GOBIN (default: ~/go/bin)
	go install $(LDFLAGS) ./cmd/protocols

dist: ## Build archives for Linux, macOS and Windows in dist/
	@mkdir -p dist
	@for os in linux darwin windows; do for arch in amd64 arm64; do \
		case $$os in windows) exe=protocols.exe kind=zip ;; *) exe=protocols kind=tar.gz ;; esac; \
		echo dist/protocols-$$os-$$arch.$$kind; \
		export CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch; \
		go build -trimpath $(LDFLAGS) -o dist/$$exe ./cmd/protocols && \
		.ci/notices > dist/NOTICES && \
		git archive -o dist/protocols-$$os-$$arch.$$kind --add-file dist/$$exe --add-file dist/NOTICES HEAD README.md LICENSE && \
		rm dist/$$exe dist/NOTICES || exit 1; \
	done; done

lint: ## Run go vet and golangci-lint on all Go code, tests too
	go vet -tags $(TAGS) work
	golangci-lint run --build-tags $(TAGS) $(MODULES:%=./%/...)
	cd cmd/bench && GOWORK=off golangci-lint run
	GOOS=windows golangci-lint run $(WINDOWS_PACKAGES)

tidy: ## Bring every go.mod and go.sum in line with the code
	go work sync
	for m in $(MODULES) cmd/bench; do (cd $$m && GOWORK=off go mod tidy) || exit 1; done

bench: ## Measure speed beside the stock SDKs (ROWS='spawn http' picks rows)
	GOWORK=off go -C cmd/bench run . $(ROWS)

soak: ## Send huge bad input under a memory cap, then look for leaks (STEPS=5000)
	go test ./cmd/protocols -v -count=1 -timeout=1h -run=Survive -scale=10
	GOWORK=off go -C cmd/bench test -v -count=1 -timeout=2h -run=Soak -steps=$(or $(STEPS),5000)
