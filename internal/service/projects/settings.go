package projects

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"sitegraph/internal/base/action"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/engine"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/schedule"
	"sitegraph/internal/site"
)

const maxNameLength = 100

var errPassword = site.Errorf(site.Invalid, "a project stores no user name or password in a URL; "+
	"an operator names variables for them with: sitegraph projects secrets")

var errSecretParam = site.Errorf(site.Invalid, "a project stores no token or password in a start URL's query; give it "+
	"in the URL of one crawl, or have an operator name a variable with a header: sitegraph projects secrets")

// Create makes a project that the caller owns, and returns its ID.
func (s Service) Create(ctx context.Context, settings accounts.ProjectSettings) (int64, error) {
	next, err := tidy(&settings)
	if err != nil {
		return 0, err
	}
	caller := accounts.From(ctx)
	return s.Accounts.AddProject(ctx, settings, next, caller)
}

// Update replaces a project's settings. Given a revision, it does so only while they still have that one.
func (s Service) Update(ctx context.Context, project *accounts.Project, settings accounts.ProjectSettings, ifRevision *string) error {
	next, err := tidy(&settings)
	if err != nil {
		return err
	}
	return s.Accounts.UpdateProject(ctx, project.ID, settings, next, ifRevision)
}

// tidy checks settings and puts them in their stored form. It returns when their schedule is next due.
func tidy(s *accounts.ProjectSettings) (next time.Time, err error) {
	s.Name, s.Schedule = strings.TrimSpace(s.Name), strings.Join(strings.Fields(s.Schedule), " ")
	if s.Name == "" || utf8.RuneCountInString(s.Name) > maxNameLength || strings.ContainsFunc(s.Name, unicode.IsControl) {
		return next, site.Errorf(site.Invalid, "a project's name must be one line of 1 to %d characters", maxNameLength)
	}
	if s.StartURL, err = tidyStart(strings.TrimSpace(s.StartURL)); err != nil {
		return next, err
	}
	o := s.Options
	if slices.ContainsFunc(slices.Concat(o.Starts, o.URLs, o.Sitemaps, o.Hosts, o.Aliases, []string{o.Base}), hasLogin) {
		return next, errPassword
	}
	if slices.ContainsFunc(append([]string{s.StartURL}, o.Starts...), hasSecretParam) {
		return next, errSecretParam
	}
	if err := engine.CheckOptions(o); err != nil { // or it would show only when the schedule is due
		return next, err
	}
	return schedule.Next(s.Schedule, time.Now())
}

// tidyStart normalizes a start URL. It accepts a folder's absolute path as it is, since each crawl checks whether that
// may be read.
func tidyStart(typed string) (string, error) {
	if hasLogin(typed) {
		return "", errPassword
	} else if filepath.IsAbs(typed) {
		return typed, nil
	}
	url, _, err := weburl.Start(typed)
	if err != nil {
		return "", site.Errorf(site.Invalid, "`startUrl`: %v", err)
	}
	return url, nil
}

func hasSecretParam(url string) bool { return PublicURL(url) != url }

// PublicURL returns a start URL without the query parameters that are named like secrets. It is what members are
// shown, since a project that an earlier release saved may have one.
func PublicURL(url string) string {
	public, _ := action.SplitSecrets(url)
	return public
}

func hasLogin(typed string) bool {
	_, user, _ := weburl.Start(typed)
	return user != nil && !strings.HasPrefix(typed, "/") || strings.Contains(typed, "//") && weburl.Redact(typed) != typed
}
