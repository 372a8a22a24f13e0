package model

import (
	"context"
	"strings"

	"sitegraph/internal/service/question"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

var segmentTable = declare("Segment", query.SegmentFields)

// Segment is a saved rule, applied to a crawl.
type Segment struct {
	Row
	Fault *string
}

func newSegment(segment *query.Segment) *Segment {
	if segment.Fault != nil {
		return &Segment{segmentTable.row(segment), new(segment.Fault.Error())}
	}
	return &Segment{Row: segmentTable.row(segment)}
}

// Segments lists the segments of the crawl's site.
func (c *Crawl) Segments(ctx context.Context) ([]*Segment, error) {
	found, _, err := ask(ctx, c, question.Segments.New())
	segments := make([]*Segment, len(found))
	for i, segment := range found {
		segments[i] = newSegment(segment)
	}
	return segments, err
}

// AddSegment saves a rule for the site of a crawl.
func (c *Catalog) AddSegment(ctx context.Context, name, rule string, crawl *string) (*Segment, error) {
	snap, err := c.loadCrawl(ctx, crawl)
	if err != nil {
		return nil, err
	}
	saved, _, err := query.SaveSegment(ctx, snap, name, rule)
	if err != nil {
		return nil, err
	}
	return newSegment(saved), nil
}

// RemoveSegment removes a segment from the site of a crawl.
func (c *Catalog) RemoveSegment(ctx context.Context, name string, crawl *string) (bool, error) {
	snap, err := c.loadCrawl(ctx, crawl)
	if err == nil {
		err = snap.Site().RemoveSegment(ctx, strings.TrimSpace(name))
	}
	return err == nil, err
}

// loadCrawl loads the crawl with that ID, or the newest without one.
func (c *Catalog) loadCrawl(ctx context.Context, id *string) (*snapshot.Snapshot, error) {
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	stored, err := view.Crawl(id)
	if err != nil {
		return nil, err
	}
	return c.newCrawl(ctx, stored).load()
}

// CustomNames names the values that the crawl extracted.
func (c *Crawl) CustomNames() []string { return c.stored.Plan.CustomNames() }

// Custom returns the value that a selector found on the page, or nil.
func (p *Page) Custom(name string) *string {
	if value, found := p.page().CustomValue(name); found {
		return &value
	}
	return nil
}

// CustomValues returns what each of the crawl's selectors found on the page, in the order of Crawl.customNames.
func (p *Page) CustomValues() []*string {
	names := p.snap.Crawl.Plan.CustomNames()
	values := make([]*string, len(names))
	for i, name := range names {
		values[i] = p.Custom(name)
	}
	return values
}
