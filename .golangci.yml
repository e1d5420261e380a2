version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck and unused

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
