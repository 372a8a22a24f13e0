package audit

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/site/sitedata"
)

// Saved patterns are matched in every audit of the site, whoever asks for it, so they are bounded.
const (
	maxSavedPatterns = 200
	maxPatternBytes  = 2000
)

// Saved returns the settings that a site keeps. It passes over those of checks that this version lacks.
func Saved(ctx context.Context, data sitedata.Site) (saved Settings, err error) {
	changes, err := data.CheckChanges(ctx)
	for _, change := range changes {
		if change.Check == "" {
			saved.Ignore = change.Ignore
		} else if Find(change.Check) != nil {
			saved.Checks = append(saved.Checks, fromChange(change))
		}
	}
	return saved, err
}

func fromChange(change site.CheckChange) CheckSettings {
	settings := CheckSettings{Check: change.Check, Off: change.Off, Limit: change.Limit, Ignore: change.Ignore}
	if i := slices.Index(SeverityNames, change.Severity); i >= 0 {
		settings.Severity = new(Severity(i))
	}
	return settings
}

// Over returns the settings that hold for a site: these, and the site's own where these are silent. A check that these
// name takes all its settings from them, and their Ignore, unless it is nil, replaces the site's.
func (s Settings) Over(ctx context.Context, data sitedata.Site) (Settings, error) {
	saved, err := Saved(ctx, data)
	if s.Ignore == nil {
		s.Ignore = saved.Ignore
	}
	s.Checks = slices.Concat(s.Checks, lo.Reject(saved.Checks, func(c CheckSettings, _ int) bool { return s.names(c.Check) }))
	return s, err
}

func (s Settings) names(name string) bool {
	return slices.ContainsFunc(s.Checks, func(c CheckSettings) bool {
		check, err := Named(c.Check)
		return err == nil && check.Name == name
	})
}

// CatalogueOf is Catalogue for the settings that hold for a site.
func (s Settings) CatalogueOf(ctx context.Context, data sitedata.Site) ([]*Check, error) {
	settings, err := s.Over(ctx, data)
	if err != nil {
		return nil, err
	}
	return settings.Catalogue()
}

// OverFor is Over for a gate. A check that the gate names runs even though the site has switched it off.
func (s Settings) OverFor(ctx context.Context, data sitedata.Site, gate Gate) (Settings, error) {
	settings, err := s.Over(ctx, data)
	for i := len(s.Checks); i < len(settings.Checks); i++ {
		if gate.Names(Find(settings.Checks[i].Check)) {
			settings.Checks[i].Off = false
		}
	}
	return settings, err
}

// SaveCheck saves one check's settings for a site, in place of those that it had. A value that equals the default is
// not kept, so the site follows if a later version changes it.
func SaveCheck(ctx context.Context, data sitedata.Site, settings CheckSettings) error {
	check, err := Named(settings.Check)
	if err != nil {
		return err
	}
	if err := settings.apply(new(*check)); err != nil {
		return err
	}
	change := site.CheckChange{Check: check.Name, Off: settings.Off, Ignore: settings.Ignore}
	if settings.Severity != nil && *settings.Severity != check.Severity {
		change.Severity = settings.Severity.String()
	}
	if settings.Limit != nil && *settings.Limit != check.Limit {
		change.Limit = settings.Limit
	}
	return saveChange(ctx, data, change)
}

// SaveIgnored saves the URL patterns that every check of a site ignores, in place of those that it had.
func SaveIgnored(ctx context.Context, data sitedata.Site, patterns []string) error {
	return saveChange(ctx, data, site.CheckChange{Ignore: patterns})
}

func saveChange(ctx context.Context, data sitedata.Site, change site.CheckChange) error {
	change.Ignore = lo.Uniq(lo.Compact(lo.Map(change.Ignore, func(pattern string, _ int) string { return strings.TrimSpace(pattern) })))
	for _, pattern := range change.Ignore {
		if len(pattern) > maxPatternBytes || !utf8.ValidString(pattern) || strings.ContainsFunc(pattern, unicode.IsControl) {
			return site.Errorf(site.Invalid, "%.40q is no URL pattern: one has a single line of at most %d bytes", pattern, maxPatternBytes)
		}
	}
	return data.PutCheckChange(ctx, change, func(all []site.CheckChange) error {
		if lo.SumBy(all, func(c site.CheckChange) int { return len(c.Ignore) }) > maxSavedPatterns {
			return site.Errorf(site.Invalid, "a site may save %d URL patterns to ignore; use * to cover more pages with fewer", maxSavedPatterns)
		}
		return nil
	})
}
