package model

import (
	"context"
	"fmt"
	"slices"

	"sitegraph/internal/ingest/linkdata"
	"sitegraph/internal/snapshot"
)

// LinkImport says what was made of a file of links.
type LinkImport struct {
	Crawl               *Crawl
	Layouts, Warnings   []string
	RowCount, UsedCount int
	Unused              []UnusedRows
}

// ImportLinks makes a crawl from a file of links.
func (c *Catalog) ImportLinks(ctx context.Context, file FileInput, start, hosts []string, project *string) (
	*LinkImport, error,
) {
	source, err := file.source()
	if err != nil {
		return nil, err
	}
	links, err := linkdata.Read(ctx, source, linkdata.Options{Starts: start, Hosts: hosts})
	if err != nil {
		return nil, err
	}
	defer links.Close()
	snap, err := c.storeLinks(ctx, links, project)
	if err != nil {
		return nil, err
	}
	report := links.Report
	result := &LinkImport{
		Crawl: c.newCrawl(ctx, snap.Crawl), Layouts: report.Layouts,
		RowCount: report.Rows, UsedCount: report.Used, Warnings: slices.Concat(report.Notes, snap.Crawl.Notes),
	}
	for _, omission := range report.LeftOut {
		result.Unused = append(result.Unused, UnusedRows{omission.Reason, omission.Count, new(fmt.Sprint("line ", omission.Line))})
	}
	return result, nil
}

func (c *Catalog) storeLinks(ctx context.Context, links *linkdata.Import, projectID *string) (*snapshot.Snapshot, error) {
	if projectID == nil {
		return links.Store(ctx, c.library)
	}
	project, err := c.project(*projectID)
	if err != nil {
		return nil, err
	}
	return c.service.StoreLinks(ctx, project, links, c.library)
}
