package picture

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/structure"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Color is 0xRRGGBB.
type Color uint32

// RGB returns the colour's parts.
func (c Color) RGB() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// String returns the colour as #rrggbb.
func (c Color) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

func (c Color) withAlpha(alpha float64) color.NRGBA {
	r, g, b := c.RGB()
	return color.NRGBA{R: r, G: g, B: b, A: uint8(255*alpha + 0.5)}
}

func (c Color) isLight() bool {
	r, g, b := c.RGB()
	return 0.299*float64(r)+0.587*float64(g)+0.114*float64(b) > 135
}

// A theme is a palette. Its colours differ in lightness or along the blue-yellow axis, so that people with red-green
// colour blindness can tell them apart. Orange is reserved for orphans.
type theme struct {
	paper, ink, muted, rule Color
	orphan, neutral         Color
	task, plan              Color // of links that the site does not have yet
	depths, sections, heat  []Color
	statuses                []Color // in the order of statusLabels
}

var (
	light = theme{
		paper: 0xffffff, ink: 0x1c2120, muted: 0x5c6664, rule: 0xd9dfdd, orphan: 0xe8590c, neutral: 0xb9c0be,
		task: 0xd6147a, plan: 0x1456e0,
		depths:   []Color{0x06332e, 0x0b6e63, 0x45b0a2, 0x9ccbee, 0x6f7fd6, 0x46287f},
		sections: []Color{0x0b6e63, 0x88c4ea, 0x3b3591, 0xd9c260, 0xb05aa5, 0x8c9a2e, 0x7a2048},
		statuses: []Color{0x0b6e63, 0x88c4ea, 0xe3bd3c, 0x9e1239},
		heat:     []Color{0xbfe3da, 0x8fcfc2, 0x5cb6a8, 0x2f9789, 0x0f766b, 0x09544d, 0x05302c},
	}
	dark = theme{
		paper: 0x1c2120, ink: 0xe6ebe9, muted: 0x9fa9a6, rule: 0x39413f, orphan: 0xff8a3d, neutral: 0x606a67,
		task: 0xff6fb5, plan: 0xb6ff5c,
		depths:   []Color{0xe2f7f1, 0x7fdcc9, 0x2a9d8f, 0x3f78c4, 0xa3a6f5, 0xdcb8f2},
		sections: []Color{0x2a9d8f, 0x9ed2f5, 0x7470e0, 0xe3d078, 0xcf7cc4, 0x8f9c3a, 0xa8456f},
		statuses: []Color{0x2a9d8f, 0x9ed2f5, 0xf0d765, 0xe0456e},
		heat:     []Color{0x20453f, 0x1f6259, 0x238074, 0x35a091, 0x62bfae, 0x9cdccd, 0xdcf6ee},
	}
)

func themeOf(options Options) *theme {
	return lo.Ternary(options.Dark, &dark, &light)
}

// LegendEntry says what a colour means.
type LegendEntry struct {
	Label string
	Color Color
}

// coloring sorts pages into classes. The last two are the pages that fit no other, and the orphans.
type coloring struct {
	classes []LegendEntry
	place   func(*site.Page) int // negative if the page fits none
	used    []bool
}

func newColoring(ctx context.Context, s *snapshot.Snapshot, pages []*site.Page, options Options) (*coloring, error) {
	t, c, rest := themeOf(options), &coloring{}, ""
	switch options.ColorBy {
	case ByDepth:
		c.classes = classesOf(depthLabels, t.depths)
		c.place = func(page *site.Page) int { return min(page.Distance(), len(depthLabels)-1) }
		rest = "No click path"
	case ByStatus:
		c.classes, c.place = classesOf(statusLabels, t.statuses), statusClass
		rest = "Not fetched"
	case BySection:
		sections, err := structure.Sections(s, nil)
		if err != nil {
			return nil, err
		}
		c.byGroup(t, sections, pages, folderLabel)
		rest = "Other sections"
	case ByType:
		c.byGroup(t, structure.SectionsByType(s), pages, func(name string) string { return typeLabels[name] })
		rest = "Rarer types, or not live"
	case BySegment:
		segments, err := segmentGroups(ctx, s)
		if err != nil {
			return nil, err
		}
		c.byGroup(t, segments, pages, func(name string) string { return shorten(name, maxLabel) })
		rest = "Other pages"
	}
	c.classes = append(c.classes, LegendEntry{rest, t.neutral}, LegendEntry{"Orphan", t.orphan})
	c.used = make([]bool, len(c.classes))
	return c, nil
}

var (
	depthLabels  = []string{"Start", "1 click", "2 clicks", "3 clicks", "4 clicks", "5 or more"}
	statusLabels = []string{"Indexable", "Not indexable", "Redirect", "Broken"}
	typeLabels   = map[string]string{
		"HOME": "Home page", "ARTICLE": "Article", "PRODUCT": "Product", "CATEGORY": "Category", "ARCHIVE": "Tag or archive",
		"PAGINATION": "Further page", "FACET": "Filtered list", "SEARCH": "Search results", "UTILITY": "Utility", "PAGE": "Other page",
	}
)

func classesOf(labels []string, colors []Color) []LegendEntry {
	return lo.Map(labels, func(label string, i int) LegendEntry { return LegendEntry{label, colors[i]} })
}

func statusClass(page *site.Page) int {
	return slices.Index([]bool{page.Indexable(), page.Live(), page.RedirectTo() != "", isBroken(page)}, true)
}

func isBroken(page *site.Page) bool { return page.Broken() || page.State() == site.Failed }

// isOrphan reports whether the summary counts the page as an orphan. That excludes redirecting and noindex pages, which
// need no links.
func isOrphan(page *site.Page) bool {
	return page.Orphan() != site.NotOrphan && page.Indexable()
}

func segmentGroups(ctx context.Context, s *snapshot.Snapshot) (*structure.Grouping, error) {
	segments, err := query.Segments(ctx, s)
	if err != nil {
		return nil, err
	}
	if len(segments) == 0 {
		return nil, site.Errorf(site.Conflict, "the site has no segments to colour by; save one first")
	}
	return structure.SectionsBySegment(s, segments), nil
}

// byGroup gives the colours to the sections that have most of those pages. The section of the remaining pages gets none.
func (c *coloring) byGroup(t *theme, sections *structure.Grouping, pages []*site.Page, label func(name string) string) {
	counts := lo.CountValuesBy(pages, func(page *site.Page) int { return sections.Of[page.Node()] })
	maps.DeleteFunc(counts, func(group, _ int) bool { return sections.Groups[group].Name == structure.Other })
	largest := slices.SortedFunc(maps.Keys(counts), func(a, b int) int { return cmp.Or(counts[b]-counts[a], a-b) })
	largest = lo.Take(largest, len(t.sections))
	for i, group := range largest {
		c.classes = append(c.classes, LegendEntry{label(sections.Groups[group].Name), t.sections[i]})
	}
	c.place = func(page *site.Page) int { return slices.Index(largest, sections.Of[page.Node()]) }
}

func folderLabel(name string) string {
	if name != "/" {
		return shorten(name, maxLabel)
	}
	return "Top level"
}

func (c *coloring) class(page *site.Page) int {
	if isOrphan(page) {
		return len(c.classes) - 1
	}
	if class := c.place(page); class >= 0 {
		return class
	}
	return len(c.classes) - 2
}

// largest returns the class that has the greatest share of the pages, by that measure.
func (c *coloring) largest(pages []*site.Page, size SizeBy) int {
	shares := make([]float64, len(c.classes))
	for _, page := range pages {
		shares[c.class(page)] += size.of(page)
	}
	return slices.Index(shares, slices.Max(shares))
}

// use returns a class's colour, and enters it in the legend.
func (c *coloring) use(class int) Color {
	c.used[class] = true
	return c.classes[class].Color
}

func (c *coloring) legend() []LegendEntry {
	return lo.Filter(c.classes, func(_ LegendEntry, class int) bool { return c.used[class] })
}
