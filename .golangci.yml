version: "2"
run:
  allow-serial-runners: true
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, modernize, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [example.com/protocols]
