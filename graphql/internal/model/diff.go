package model

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/diff"
	"sitegraph/internal/analysis/trend"
	"sitegraph/internal/export/redirectmap"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/site/sitedata"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

var (
	diffTable     = declare("DiffRow", diff.Fields)
	diffLinkTable = declare("DiffLink", diff.LinkFields)
)

// Diff is two crawls, compared.
type Diff struct {
	AddedCount, RemovedCount, MovedCount, ChangedCount int
	Problems                                           []DiffProblemCount

	comparison *diff.Comparison
	summary    diff.Summary
}

// DiffProblemCount is how much of a site has a problem.
type DiffProblemCount struct {
	Problem        string
	Count, Traffic int
}

// DiffRow is one page in two crawls.
type DiffRow struct{ Row }

func newDiffRow(_ *group[*site.Page], row *diff.Row) *DiffRow { return &DiffRow{diffTable.row(row)} }

// Diff compares the crawl with an earlier one.
func (c *Crawl) Diff(ctx context.Context) (*Diff, error) {
	call := question.Diff.New()
	call.Request().Open = c.openOther
	if arguments(ctx)["old"] == nil {
		previous, err := c.Previous(ctx)
		if previous == nil {
			return nil, cmp.Or(err, trend.NoPrevious(c.stored))
		}
		call.Params.Old = previous.ID()
	}
	changes, _, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	s := changes.Summary()
	d := &Diff{
		AddedCount: s.Changes[diff.Added], RemovedCount: s.Changes[diff.Removed],
		MovedCount: s.Changes[diff.Moved], ChangedCount: s.Changes[diff.Changed],
		comparison: changes.Comparison, summary: s,
	}
	for _, group := range s.Problems {
		d.Problems = append(d.Problems, DiffProblemCount{group.Problem.String(), len(group.Rows), group.Traffic})
	}
	return d, nil
}

func openCrawl(ctx context.Context, id string) (*snapshot.Snapshot, error) {
	crawl, err := CatalogOf(ctx).Crawl(&id)
	if err != nil {
		return nil, err
	} else if crawl == nil {
		return nil, site.Errorf(site.NotFound, "there is no crawl %q; `crawls` lists them", id)
	}
	return crawl.load()
}

// openOther loads a second crawl under this one's rank model, since ranks of two models can't be compared.
func (c *Crawl) openOther(ctx context.Context, id string) (*snapshot.Snapshot, error) {
	other, err := openCrawl(ctx, id)
	if err != nil || c.model == "" {
		return other, err
	}
	return other.WithModel(enum[snapshot.Model](snapshot.ModelNames, c.model))
}

// Warnings says why the comparison may mislead.
func (d *Diff) Warnings() []string { return d.comparison.Warnings() }

// Rows lists the pages that differ.
func (d *Diff) Rows(ctx context.Context) (*Connection[*DiffRow], error) {
	var filter diff.Filter
	if err := decode(ctx, &filter); err != nil {
		return nil, err
	}
	rows, err := d.comparison.Rows(filter, query.Order{})
	if err != nil {
		return nil, err
	}
	return d.connect(ctx, rows)
}

// NewOrphans lists the orphans that were none before.
func (d *Diff) NewOrphans(ctx context.Context) (*Connection[*DiffRow], error) {
	return d.connect(ctx, d.summary.NewOrphans)
}

// RankChanges lists the pages whose rank moved, largest change first.
func (d *Diff) RankChanges(ctx context.Context) (*Connection[*DiffRow], error) {
	return d.connect(ctx, d.summary.Reranked)
}

func (d *Diff) connect(ctx context.Context, rows []*diff.Row) (*Connection[*DiffRow], error) {
	return connect(ctx, newGroup[*site.Page](d.comparison.New), d.owner(), rows, newDiffRow)
}

// owner names the old crawl as the owner of each list, so that a cursor fits no other comparison.
func (d *Diff) owner() *site.Page {
	return site.PageOf(site.Record{Entry: site.Entry{URL: d.comparison.Old.Crawl.Key}})
}

// DiffLink is a link that only one of two crawls has.
type DiffLink struct{ Row }

// Links lists the links that were added or removed.
func (d *Diff) Links(ctx context.Context) (*Connection[*DiffLink], error) {
	var filter diff.Filter
	if err := decode(ctx, &filter); err != nil {
		return nil, err
	}
	links, err := d.comparison.Links(ctx, filter.Changes)
	if err != nil {
		return nil, err
	}
	return connect(ctx, newGroup[*site.Page](d.comparison.New), d.owner(), links,
		func(_ *group[*site.Page], l diff.Link) *DiffLink { return &DiffLink{diffLinkTable.row(l)} })
}

// RedirectMap is a file of redirects.
type RedirectMap struct{ redirectmap.Map }

// RedirectMap writes the redirects that mend the problems.
func (d *Diff) RedirectMap(syntax string) *RedirectMap {
	chosen := redirectmap.Syntax(slices.Index(redirectmap.SyntaxNames, strings.ToLower(syntax)))
	return &RedirectMap{redirectmap.New(chosen, d.comparison.Redirects())}
}

// NewFindings lists the findings that only the new crawl has.
func (d *Diff) NewFindings(ctx context.Context) (*FindingConnection, error) {
	chosen, err := chosenChecks(ctx, d.comparison.New.Site())
	if err != nil {
		return nil, err
	}
	results, err := d.comparison.NewFindings(ctx, chosen)
	if err != nil {
		return nil, err
	}
	return newAudit(d.comparison.New, audit.NewReport(d.comparison.New, results)).Findings(ctx)
}

// chosenChecks returns the checks that the arguments name, also by their severity, or else all that are switched on.
func chosenChecks(ctx context.Context, data sitedata.Site) ([]*audit.Check, error) {
	var args struct {
		Checks   []string
		Settings audit.Settings
	}
	if err := decode(ctx, &args); err != nil {
		return nil, err
	}
	gate, err := audit.ParseGate(args.Checks)
	if err != nil {
		return nil, err
	}
	settings, err := args.Settings.OverFor(ctx, data, gate)
	if err != nil {
		return nil, err
	}
	catalogue, err := settings.Catalogue()
	if gate.IsZero() {
		return slices.DeleteFunc(catalogue, func(c *audit.Check) bool { return c.Off }), err
	}
	return gate.Among(catalogue), err
}
