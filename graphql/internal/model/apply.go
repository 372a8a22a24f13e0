package model

import (
	"context"
	"io"
	"net/url"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/publish"
	"sitegraph/internal/publish/source"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

var applyTable = declare("ApplyRow", publish.Fields)

// Destination says where a site's texts are.
type Destination struct {
	Kind                   string
	Folder, User, Password *string
}

// login returns the WordPress login that was given, or nil.
func (d Destination) login() (*url.Userinfo, error) {
	user, password := strings.TrimSpace(orZero(d.User)), strings.TrimSpace(orZero(d.Password))
	switch {
	case d.User == nil && d.Password == nil:
		return nil, nil
	case d.Kind != "WORDPRESS":
		return nil, site.Errorf(site.Invalid, "`user` and `password` are for WORDPRESS")
	case user == "" || password == "":
		return nil, site.Errorf(site.Invalid, "give both the WordPress user and an application password")
	}
	return url.UserPassword(user, password), nil
}

// ApplyReport is what a run did, or would do.
type ApplyReport struct {
	Warnings []string
	report   *publish.Report
}

func (r *ApplyReport) warn(message string) { r.Warnings = append(r.Warnings, message) }

// ApplyRow is the outcome for one task.
type ApplyRow struct{ Row }

// Rows lists the outcome for each task.
func (r *ApplyReport) Rows() []*ApplyRow {
	return lo.Map(r.report.Rows, func(row *publish.Row, _ int) *ApplyRow { return &ApplyRow{applyTable.row(row)} })
}

// Diff returns the changes as a unified diff.
func (r *ApplyReport) Diff() string { return r.report.Diff() }

// TextChange is the changes to one file or post.
type TextChange struct {
	Place    string
	Excerpts [][]DiffPart
}

// DiffPart is a piece of a text that changes.
type DiffPart struct{ Text, Kind string }

// Changes lists the changes in a form for people to read.
func (r *ApplyReport) Changes() []TextChange {
	return lo.Map(r.report.Changes, func(change *publish.Change, _ int) TextChange {
		excerpts := lo.Map(change.Excerpts(), func(parts []publish.Part, _ int) []DiffPart {
			return lo.Map(parts, func(part publish.Part, _ int) DiffPart { return DiffPart{part.Text, string(part.Kind)} })
		})
		return TextChange{change.Place, excerpts}
	})
}

// destinationsOf lists the kinds of destination that an operator has set up for a project.
func destinationsOf(project *accounts.Project) []string {
	var kinds []string
	if project.Source != "" {
		kinds = append(kinds, "SOURCE")
	}
	if project.Secrets.WordPress != "" {
		kinds = append(kinds, "WORDPRESS")
	}
	return kinds
}

// Publish applies or undoes tasks of a crawl's site.
func (c *Catalog) Publish(ctx context.Context, to Destination, ids []string, crawl *string, options publish.Options) (*ApplyReport, error) {
	if c.service.Jobs == nil { // A program that embeds the API may serve anyone.
		return nil, site.Errorf(site.Conflict, "that needs a server; use: sitegraph serve, or sitegraph apply")
	}
	if ids != nil && len(ids) == 0 {
		return nil, site.Errorf(site.Invalid, "`ids` is empty; leave it out to take all tasks")
	}
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	stored, err := view.Crawl(crawl)
	if err != nil {
		return nil, err
	}
	s, err := c.newCrawl(ctx, stored).load()
	if err != nil {
		return nil, err
	}
	result := &ApplyReport{}
	target, err := c.openTarget(ctx, to, view.ProjectOf(stored), s, result.warn)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	options.IDs = publish.IDs(ids)
	options.Recorded = publish.RecordedBy(s.Crawl.CrawlInfo, s.Home(), s.Lookup)
	result.report, err = publish.Run(ctx, s.Site(), target, options)
	return result, err
}

type closableTarget interface {
	publish.Target
	io.Closer
}

func (c *Catalog) openTarget(ctx context.Context, to Destination, project *accounts.Project, s *snapshot.Snapshot, warn func(string)) (closableTarget, error) {
	login, err := to.login()
	if err != nil {
		return nil, err
	}
	if to.Kind == "WORDPRESS" && to.Folder != nil {
		return nil, site.Errorf(site.Invalid, "`folder` is for SOURCE")
	} else if to.Kind == "WORDPRESS" {
		return c.service.OpenWordPress(ctx, project, s, login, warn)
	}
	folder, err := c.service.SourceFolder(ctx, project, orZero(to.Folder))
	if err != nil {
		return nil, err
	}
	return source.Open(ctx, folder, s.Home())
}
