// Package export writes a crawl to files that other programs read.
package export

import (
	"bufio"
	"context"
	"path/filepath"
	"strings"

	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
)

// Format is one kind of file.
type Format struct {
	Extension string
	Doc       string
	// write need not check its writes, since out keeps its first error.
	write func(ctx context.Context, out *bufio.Writer, s *analysis.Snapshot) error
}

// Formats lists the kinds of file that can be written.
var Formats = []Format{
	{".gexf", "the link graph as GEXF 1.2, for Gephi", writeGEXF},
	{".graphml", "the link graph as GraphML, for yEd, Cytoscape, igraph and NetworkX", writeGraphML},
	{".dot", "the link graph for Graphviz", writeDOT},
	{".json", "pages, every link, and the graph's edges, as {pages, links, edges}", writeJSON},
}

// FormatOf returns the format that a file's extension names, in any letter case.
func FormatOf(path string) (Format, error) {
	var known []string
	for _, format := range Formats {
		if strings.EqualFold(filepath.Ext(path), format.Extension) {
			return format, nil
		}
		known = append(known, format.Extension)
	}
	return Format{}, site.Errorf(site.Invalid,
		"the name %q tells no format; end it in one of %s", path, strings.Join(known, ", "))
}

// Save writes a crawl to that path. If it fails or is cancelled, the path holds what it held before.
func (f Format) Save(ctx context.Context, path string, s *analysis.Snapshot) error {
	return replaceFile(ctx, path, func(out *bufio.Writer) error { return f.write(ctx, out, s) })
}
