package model

import (
	"bytes"
	"context"

	"github.com/samber/lo"

	"sitegraph/internal/export/report"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Letterhead says who a site's reports are from and for.
type Letterhead struct{ Author, Client, Logo *string }

// Handover is a report that was given to its reader.
type Handover struct {
	ID, HandedOverAt, CrawledAt string
	Rule                        *string
}

// ReportPeriod says where a report stands among those that were handed over.
type ReportPeriod struct{ Since, Own *Handover }

func newHandover(h *site.Handover) *Handover {
	if h == nil {
		return nil
	}
	return &Handover{h.ID(), site.Timestamp(h.At), site.Timestamp(h.CrawledAt), unlessZero(h.Rule)}
}

// Letterhead returns that of the site's reports.
func (s *Site) Letterhead(ctx context.Context) (*Letterhead, error) {
	saved, err := s.data(ctx).Letterhead(ctx)
	return &Letterhead{unlessZero(saved.Author), unlessZero(saved.Client), unlessZero(string(report.LogoURL(saved)))}, err
}

// Handovers lists the reports that were handed over, newest first.
func (s *Site) Handovers(ctx context.Context) ([]*Handover, error) {
	saved, err := s.data(ctx).Handovers(ctx)
	return lo.Times(len(saved), func(i int) *Handover { return newHandover(&saved[len(saved)-1-i]) }), err
}

// ReportPeriod finds the report that the crawl's follows.
func (c *Crawl) ReportPeriod(ctx context.Context) (*ReportPeriod, error) {
	snap, err := c.load()
	if err != nil {
		return nil, err
	}
	rules, err := reportRules(ctx, snap)
	if err != nil {
		return nil, err
	}
	period, err := report.PeriodOf(ctx, snap, rules)
	return &ReportPeriod{newHandover(period.Since), newHandover(period.Own)}, err
}

// reportRules reads the arguments where and segment.
func reportRules(ctx context.Context, s *snapshot.Snapshot) (query.Rules, error) {
	args := arguments(ctx)
	var selection query.Selection
	if err := question.Decode(map[string]any{"where": args["where"], "segment": args["segment"]}, &selection); err != nil {
		return nil, err
	}
	return selection.Rules(ctx, s)
}

// SetLetterhead changes the letterhead of a crawl's site.
func (c *Catalog) SetLetterhead(ctx context.Context, author, client *string, logo *FileInput, removeLogo *bool, crawl *string) (
	*Letterhead, error,
) {
	own, err := c.siteOf(ctx, crawl)
	if err != nil {
		return nil, err
	}
	change := report.LetterheadChange{Author: author, Client: client, RemoveLogo: orZero(removeLogo)}
	if logo != nil {
		content, err := logo.content()
		if err != nil {
			return nil, err
		}
		change.Logo = bytes.NewReader(content)
	}
	if err := report.ChangeLetterhead(ctx, own.data(ctx), change); err != nil {
		return nil, err
	}
	return own.Letterhead(ctx)
}

// HandOverReport records that a crawl's report was handed over.
func (c *Catalog) HandOverReport(ctx context.Context, crawl *string) (*Handover, error) {
	snap, err := c.loadCrawl(ctx, crawl)
	if err != nil {
		return nil, err
	}
	rules, err := reportRules(ctx, snap)
	if err != nil {
		return nil, err
	}
	handover, err := report.HandOver(ctx, snap, rules)
	return newHandover(handover), err
}

// RemoveHandover forgets a handover of a crawl's site.
func (c *Catalog) RemoveHandover(ctx context.Context, id string, crawl *string) (bool, error) {
	own, err := c.siteOf(ctx, crawl)
	if err == nil {
		err = own.data(ctx).RemoveHandover(ctx, id)
	}
	return err == nil, err
}
