version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    generated: strict
    presets: [comments, std-error-handling]
    rules:
      # These types bind to the schema by name, and the schema has a type Model.
      - { path: ^graph/model/, text: stutters, linters: [revive] }
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run one way: cmd → wiring → transports → services → kg, ml.
    depguard:
      rules:
        domain:
          files: ["**/kg/*.go", "!$test"]
          deny:
            - { pkg: github.com/winegraph/winegraph, desc: kg imports nothing of ours }
        foundations:
          files: ["**/kg/**", "**/ml/**", "**/plugins/**", "**/loaders/**", "!$test"]
          deny:
            - { pkg: github.com/winegraph/winegraph/internal, desc: "kg, ml, plugins and loaders lie below the services" }
        below-transports:
          files:
            - "**/kg/**"
            - "**/ml/**"
            - "**/plugins/**"
            - "**/loaders/**"
            - "**/internal/**"
            - "!**/internal/transport/**"
            - "!**/internal/app/**"
            - "!**/internal/cli/**"
            - "!**/graph/codegen/**"
            - "!**/internal/testkit/**"
            - "!$test"
          deny:
            - { pkg: github.com/99designs/gqlgen, desc: nothing below the resolvers sees a gqlgen type }
            - { pkg: github.com/winegraph/winegraph/graph, desc: nothing below the resolvers sees a gqlgen type }
            - { pkg: github.com/winegraph/winegraph/resolvers, desc: services lie below the resolvers }
            - { pkg: github.com/winegraph/winegraph/internal/transport, desc: services lie below the transports }
        below-wiring:
          files: ["$all", "!**/cmd/**", "!**/internal/cli/**", "!**/internal/testkit/**", "!**/bench/**", "!$test"]
          deny:
            - { pkg: github.com/winegraph/winegraph/internal/app, desc: only commands use the wiring }
            - { pkg: github.com/winegraph/winegraph/internal/cli, desc: only cmd uses the commands }
        gotch:
          files: ["$all", "!**/ml/torch/**"]
          deny:
            - { pkg: github.com/sugarme/gotch, desc: ml/torch is the only importer of gotch }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/winegraph/winegraph]
