// Package ranking measures directed graphs of numbered nodes: PageRank and what
// a new edge would add to it, click depth and paths, powers of the adjacency
// matrix, and strongly connected components.
//
// A [Builder] makes an immutable [Graph], which also serves as a gonum graph
// and matrix. No algorithm recurses along edges or forms a dense matrix, and
// each gives the same bits on every run and on any number of cores.
//
// A node number outside the graph is a programming error, and panics like an
// index outside a slice.
package ranking
