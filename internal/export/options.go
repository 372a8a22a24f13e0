package export

import (
	"cmp"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/export/picture"
	"sitegraph/internal/export/report"
	"sitegraph/internal/export/spelling"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// Options are the choices that some formats offer.
// The tags declare its flags and the parameters of a download; see question.Param.
type Options struct {
	Base     string `flag:"base" help:"the {URL} of a split sitemap's folder (the site's root)"`
	NoLayout bool   `flag:"no-layout" help:"leave positions, sizes and colours out of GEXF"`

	Selection query.Selection `flag:"*"` // of the pages, in every format

	Audit   audit.Settings  // of the checks in a workbook or a report
	Picture picture.Options `flag:"*"` // its filters hold for graph files too

	Spell spelling.Speller // for the messages in a workbook or a graph file
	Load  report.Loader    // opens the site's other crawls; without it, a report has no trend
}

// choices is a bit set of the groups of options that a format supports.
type choices uint8

const (
	filters choices = 1 << iota
	looks
	kinds
	sections
	layout
	planned
)

// Check returns an Invalid error if the path's extension is not a known format, or if the format does not support one
// of the options.
func (o Options) Check(path string) error {
	format, err := FormatOf(path)
	if err := cmp.Or(err, o.Selection.Check()); err != nil {
		return err
	}
	p := o.Picture
	for _, option := range []struct {
		given bool
		needs choices
		what  string
	}{
		{p.HideTemplate || p.Around != "", filters, "filter its links or pages"},
		{p.ColorBy != picture.ByDepth || p.SizeBy != picture.ByRank, looks, "choose colours or sizes"},
		{p.Kind != picture.Map || p.Dark, kinds, "choose a kind of picture or a background"},
		{len(p.Expand) > 0, sections, "expand sections"},
		{p.ShowsPlanned(), planned, "draw planned links"},
		{o.NoLayout, layout, "leave out a layout"},
	} {
		if option.given && format.takes&option.needs == 0 {
			return site.Errorf(site.Invalid, "a %s export can't %s; those that can are %s",
				format.Extension, option.what, extensionsTaking(option.needs))
		}
	}
	switch {
	case p.Steps != 0 && p.Around == "":
		return site.Errorf(site.Invalid, "steps are counted around a page; name one too")
	case p.Power > 1 && p.Kind != picture.Matrix:
		return site.Errorf(site.Invalid, "only a picture of the kind MATRIX has a power")
	}
	return nil
}

func extensionsTaking(wanted choices) string {
	extensions := lo.FilterMap(Formats, func(f Format, _ int) (string, bool) { return f.Extension, f.takes&wanted != 0 })
	return strings.Join(extensions, ", ")
}
