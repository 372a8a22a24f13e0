// Package linkdata makes a crawl from another tool's export of links, or from any list of edges.
//
// A file's rows may be in any order, but a page must be stored together with all its links, and nothing is stored until
// the whole file has been read. So the rows wait in one temporary file, and their links are grouped by page in another.
// Memory holds the URLs and a few facts about each, and the links of one commit.
package linkdata

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/spill"
	"sitegraph/internal/files/tableread"
	"sitegraph/internal/site"
)

// Options says which site a file is about.
type Options struct {
	Starts []string // start pages, as a user typed them; the first also names the host of bare paths
	Hosts  []string // more internal hosts
}

// Import is a file that has been read, and can be stored.
type Import struct {
	Report Report

	info  site.CrawlInfo
	pages []page        // by ID
	links *spill.Sorter // by the ID of their page
}

// PageCount returns how many of the site's own pages the file names.
func (im *Import) PageCount() int {
	return lo.CountBy(im.pages, func(p page) bool { return p.internal })
}

// Report describes how a file was interpreted, and which rows were left out.
type Report struct {
	Layouts    []string // what each table was recognised as, and which of its columns were read
	Rows, Used int
	LeftOut    []Omission
	Notes      []string // what was assumed
}

// Omission counts the rows that were left out for one reason.
type Omission struct {
	Reason string // completes "3 rows ..."
	Count  int
	Line   int // of the first
}

func (o Omission) String() string {
	return fmt.Sprintf("%s %s (first on line %d)", english.Count(o.Count, "row"), o.Reason, o.Line)
}

// maxReasons limits the size of a report. Some reasons quote the file, so there could be any number of them.
const maxReasons = 20

func (r *Report) leaveOut(line int, reason string) {
	i := slices.IndexFunc(r.LeftOut, func(o Omission) bool { return o.Reason == reason })
	switch {
	case i >= 0:
		r.LeftOut[i].Count++
	case len(r.LeftOut) == maxReasons:
		r.LeftOut[maxReasons-1].Reason = "for other reasons"
		r.LeftOut[maxReasons-1].Count++
	default:
		r.LeftOut = append(r.LeftOut, Omission{reason, 1, line})
	}
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Read reads a whole file of links. The caller must close the Import.
func Read(ctx context.Context, source tableread.Source, options Options) (*Import, error) {
	links, err := spill.NewSorter()
	if err != nil {
		return nil, err
	}
	im := &Import{links: links}
	if err := im.read(ctx, source, options); err != nil {
		im.Close()
		return nil, err
	}
	return im, nil
}

func (im *Import) read(ctx context.Context, source tableread.Source, options Options) error {
	file, err := spill.Create()
	if err != nil {
		return err
	}
	defer file.Close()
	rows := &rowSet{report: &im.Report, rows: file}
	if err := rows.read(ctx, source); err != nil {
		return err
	}
	if rows.count > 0 {
		if err := im.build(ctx, rows, options); err != nil {
			return err
		}
	}
	if im.Report.Used == 0 {
		return tableread.Errorf(source.Name, 0, "it holds no link%s", causes(im.Report.LeftOut))
	}
	return nil
}

// Close removes the import's temporary file.
func (im *Import) Close() { im.links.Close() }

func causes(leftOut []Omission) string {
	if len(leftOut) == 0 {
		return ", only a header"
	}
	texts := lo.Map(leftOut, func(o Omission, _ int) string { return o.String() })
	return ", only " + strings.Join(texts, ", ")
}
