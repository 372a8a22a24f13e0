# Run `go generate ./graphql/...` after changing this file, the schema or a model's signature.
schema:
  - ../schema/*.graphqls

exec:
  layout: follow-schema
  dir: internal/generated
  package: generated
  worker_limit: 4 # goroutines for one list; batching doesn't depend on it

# Types are written by hand, and their methods answer their fields.
autobind:
  - sitegraph/graphql/internal/model

# A field that no model answers gets a resolver here.
resolver:
  layout: follow-schema
  dir: internal/resolver
  package: resolver
  omit_template_comment: true

omit_complexity: true # internal/limits prices queries
omit_root_models: true
omit_gqlgen_version_in_file_notice: true
skip_mod_tidy: true
skip_validation: true

# internal/generate binds the enumerations, the fields that come from tables, and the inputs that have no Go type.
models:
  # The table of package option says what this holds.
  CrawlOptions: {model: "map[string]interface{}"}

  # Name another package's type here. Given an alias of it in model, gqlgen writes either name, by chance.
  Build: {model: sitegraph/internal/snapshot/artifact.Build}
  Highlight: {model: sitegraph/internal/analysis/search.Highlight}
  ImpactPoint: {model: sitegraph/internal/analysis/impact/did.Point}
  RuleField: {model: sitegraph/internal/site/rule.Field}
  SearchFactor: {model: sitegraph/internal/analysis/search.Factor}
