// Package resolver answers the root fields. gqlgen keeps one file here for each schema file that has some.
package resolver

// Resolver is the root of all resolvers. The store comes with each request, as its model.Catalog.
type Resolver struct{}
