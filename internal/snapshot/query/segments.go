package query

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Limits on a site's segments, which together bound the work of listing them.
const (
	maxSegments    = 100
	maxSegmentName = 100 // characters
)

// Segment is one of a site's segments, applied to a crawl.
type Segment struct {
	site.Segment
	Pages     Pattern // nil if it has a Fault
	PageCount int     // of the link graph's nodes
	Fault     error   // why its rule does not fit the crawl, such as a value that was not extracted
}

// SegmentFields are the fields of a Segment.
var SegmentFields = site.Fields[*Segment]{
	{Name: "name", Type: site.Text, Doc: "What it is called.", Get: func(s *Segment) any { return s.Name }},
	{Name: "rule", Type: site.Text, Doc: "The rule that chooses its pages.", Get: func(s *Segment) any { return s.Rule }},
	{Name: "pageCount", Type: site.Int, Doc: "How many of the crawl's nodes it has; null if the crawl lacks a value that the rule names.",
		Get: func(s *Segment) any {
			if s.Fault != nil {
				return nil
			}
			return s.PageCount
		}},
}

// Segments applies each segment of a crawl's site to the crawl. They are in the order of their names.
func Segments(ctx context.Context, s *snapshot.Snapshot) ([]*Segment, error) {
	stored, err := s.Site().Segments(ctx)
	if err != nil {
		return nil, err
	}
	segments := make([]*Segment, len(stored))
	for i, segment := range stored {
		if segments[i], err = applySegment(ctx, s, segment); err != nil {
			return nil, err
		}
	}
	return segments, nil
}

func applySegment(ctx context.Context, s *snapshot.Snapshot, stored site.Segment) (*Segment, error) {
	parsed, fault := parseRule(stored.Rule, s)
	segment := &Segment{Segment: stored, Fault: fault}
	if parsed == nil {
		return segment, nil
	}
	chosen, err := Rules{parsed}.Choose(ctx, s)
	if err != nil {
		return nil, err
	}
	segment.Pages, segment.PageCount = chosen, len(chosen.Keep(s.Nodes()))
	return segment, nil
}

// TrySegment applies a rule to a crawl as a segment without a name.
func TrySegment(ctx context.Context, s *snapshot.Snapshot, rule string) (*Segment, error) {
	return applySegment(ctx, s, site.Segment{Rule: strings.TrimSpace(rule)})
}

// SaveSegment gives a crawl's site a segment, once its rule is found to fit the crawl. It also returns the rule that
// the name had before, or "".
func SaveSegment(ctx context.Context, s *snapshot.Snapshot, name, text string) (saved *Segment, replaced string, err error) {
	name = strings.TrimSpace(name)
	if name == "" || utf8.RuneCountInString(name) > maxSegmentName || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return nil, "", site.Errorf(site.Invalid, "a segment needs a name of 1 to %d characters, on one line", maxSegmentName)
	}
	if saved, err = applySegment(ctx, s, site.Segment{Name: name, Rule: strings.TrimSpace(text)}); err != nil {
		return nil, "", err
	} else if saved.Fault != nil {
		return nil, "", saved.Fault
	}
	stored, err := s.Site().Segments(ctx)
	if err != nil {
		return nil, "", err
	}
	earlier, exists := segmentNamed(stored, name)
	if !exists && len(stored) >= maxSegments {
		return nil, "", site.Errorf(site.Conflict, "a site may have %d segments; remove one first", maxSegments)
	}
	return saved, earlier.Rule, s.Site().PutSegment(ctx, saved.Segment)
}

// findSegment returns the segment with that name, from the site of the first crawl that has one.
func findSegment(ctx context.Context, name string, crawls []*snapshot.Snapshot) (site.Segment, error) {
	var names []string
	for _, s := range crawls {
		stored, err := s.Site().Segments(ctx)
		if segment, found := segmentNamed(stored, name); found || err != nil {
			return segment, err
		}
		for _, segment := range stored {
			if !slices.Contains(names, segment.Name) {
				names = append(names, segment.Name)
			}
		}
	}
	if len(names) == 0 {
		return site.Segment{}, site.Errorf(site.Invalid, "there is no segment %q, since the site has none yet", name)
	}
	return site.Segment{}, site.Errorf(site.Invalid, "there is no segment %q; use one of %s", name, strings.Join(names, ", "))
}

// segmentNamed ignores letter case, as the store does.
func segmentNamed(segments []site.Segment, name string) (site.Segment, bool) {
	for _, segment := range segments {
		if strings.EqualFold(segment.Name, strings.TrimSpace(name)) {
			return segment, true
		}
	}
	return site.Segment{}, false
}
