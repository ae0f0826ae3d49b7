name: test
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      # The first command that fails stops the job.
      - run: |
          chmod +x ci/protocols
          export PATH="$PWD/ci:$PATH"
          go test -count=1 ./...
          go build -o bin/ ./...
          protocols check -- bin/calculator
