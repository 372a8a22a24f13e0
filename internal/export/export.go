// Package export writes a crawl to files that other programs read.
package export

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Format is one kind of export.
type Format struct {
	Extension string
	Doc       string
	mediaType string
	takes     choices
	// plan adds the format's files to an export, starting with the one that the user named.
	plan func(e *Export) error
}

// Formats lists the kinds of export.
var Formats = []Format{
	{".html", "a report for a client, with pictures, top fixes and links to add",
		"text/html; charset=utf-8", filters | looks | sections, planReport},
	{".xlsx", "a workbook of pages, orphans, deep pages, findings and suggestions",
		spreadsheetType + "sheet", 0, planWorkbook},
	{".svg", "a picture of the site, sharp at any size",
		"image/svg+xml", filters | looks | kinds | sections | planned, pictureFile(writeSVG)},
	{".png", "a picture of the site, for slides and mail",
		"image/png", filters | looks | kinds | sections | planned, pictureFile(writePNG)},
	{".xml", "a sitemap of the indexable pages; split, with an index, if need be", "application/xml", 0, planSitemap},
	{".gexf", "the link graph as GEXF 1.2, laid out and coloured, for Gephi",
		"application/xml", filters | looks | kinds | layout, planGEXF},
	{".csv", "the link graph as tables of nodes and of edges, for Gephi", "text/csv", filters, withGraph(planGephi)},
	{".graphml", "the link graph for yEd, Cytoscape, igraph and NetworkX",
		"application/xml", filters, graphFile(writeGraphML)},
	{".dot", "the link graph for Graphviz", "text/vnd.graphviz", filters, graphFile(writeDOT)},
	{".json", "pages, every link, and the graph's edges, as {pages, links, edges}",
		"application/json", filters, graphFile(writeJSON)},
	{".parquet", "tables of pages and of every link, for DuckDB, pandas and Spark",
		"application/vnd.apache.parquet", filters, withGraph(planParquet)},
}

// FormatOf returns the format that a file's extension names, in any letter case.
func FormatOf(path string) (Format, error) {
	for _, format := range Formats {
		if strings.EqualFold(filepath.Ext(path), format.Extension) {
			return format, nil
		}
	}
	known := lo.Map(Formats, func(format Format, _ int) string { return format.Extension })
	return Format{}, site.Errorf(site.Invalid,
		"the name %q tells no format; end it in one of %s", path, strings.Join(known, ", "))
}

// An Export is the set of files that hold one crawl in one format, planned but not yet written.
type Export struct {
	Files    []File   // the named one first
	Warnings []string // what the user should know about them; writing may add more

	snap      *snapshot.Snapshot
	options   Options
	path      string
	mediaType string
}

// File is one file of an export.
type File struct {
	Path  string
	Holds string // such as "12 pages"
	// write does not need to check each write, because out remembers its first error.
	write func(ctx context.Context, out *bufio.Writer) error
}

// Plan works out which files an export to that path has. The path's extension chooses the format.
func Plan(ctx context.Context, s *snapshot.Snapshot, path string, options Options) (*Export, error) {
	format, err := FormatOf(path)
	if err := cmp.Or(err, options.Check(path)); err != nil {
		return nil, err
	}
	if err := options.Picture.Check(s); err != nil { // A download must fail before its response starts.
		return nil, err
	}
	if err := options.Picture.Choose(ctx, s, options.Selection); err != nil {
		return nil, err
	}
	e := &Export{snap: s, options: options, path: path, mediaType: format.mediaType}
	e.Warnings = s.Completeness.Warnings()
	if chosen := e.chosen(); chosen != nil && !slices.ContainsFunc(s.Nodes(), chosen) {
		e.warn("No page meets the rule.")
	}
	if err := format.plan(e); err != nil {
		return nil, err
	}
	return e, nil
}

// chosen returns the pages that the selection chose, or nil for all.
func (e *Export) chosen() query.Pattern { return e.options.Picture.Chosen }

// add plans a file whose name has that suffix before its extension.
func (e *Export) add(suffix, holds string, write func(context.Context, *bufio.Writer) error) {
	e.Files = append(e.Files, File{e.sibling(suffix), holds, write})
}

func (e *Export) sibling(suffix string) string {
	extension := filepath.Ext(e.path)
	return strings.TrimSuffix(e.path, extension) + suffix + extension
}

func (e *Export) warn(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}

// graphFile plans one file that holds the link graph.
func graphFile(write func(context.Context, *bufio.Writer, *graph) error) func(*Export) error {
	return withGraph(func(e *Export, g *graph) {
		e.add("", english.Count(len(g.part.Nodes), "page")+", "+english.Count(g.edgeCount(), "edge"),
			func(ctx context.Context, out *bufio.Writer) error { return write(ctx, out, g) })
	})
}

// Attachment returns the name and media type of what Stream writes.
func (e *Export) Attachment() (name, mediaType string) {
	if len(e.Files) > 1 {
		return filepath.Base(e.path) + ".zip", "application/zip"
	}
	return filepath.Base(e.path), e.mediaType
}

// Stream writes the export's one file to w, or several as one ZIP.
func (e *Export) Stream(ctx context.Context, w io.Writer) error {
	if len(e.Files) == 1 {
		return e.Files[0].stream(ctx, w)
	}
	archive := zip.NewWriter(w)
	for _, file := range e.Files {
		member, err := archive.CreateHeader(&zip.FileHeader{
			Name: filepath.Base(file.Path), Method: zip.Deflate, Modified: e.snap.Crawl.StartedAt.UTC(),
		})
		if err != nil {
			return err
		}
		if err := file.stream(ctx, member); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (f File) stream(ctx context.Context, w io.Writer) error {
	out := bufio.NewWriterSize(w, 256<<10)
	if err := cmp.Or(f.write(ctx, out), ctx.Err()); err != nil {
		return err
	}
	return out.Flush()
}
