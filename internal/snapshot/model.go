package snapshot

import (
	"context"
	"slices"
	"strings"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/floats"

	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/ranking"
)

// Model is a way to work out pageRank and score.
type Model uint8

// The models.
const (
	DefaultModel Model = iota
	TextbookModel
	RegionsModel
	ContentModel
	LeakyModel
	ClicksModel
	BacklinksModel
)

// ModelNames holds the name of each Model.
var ModelNames = []string{"DEFAULT", "TEXTBOOK", "REGIONS", "CONTENT", "LEAKY", "CLICKS", "BACKLINKS"}

func (m Model) String() string { return ModelNames[m] }

// regionWeights says how much more a link counts than one in the footer, under RegionsModel.
var regionWeights = [...]int{site.Content: 10, site.Aside: 4, site.Nav: 3, site.Header: 3, site.Footer: 1, site.Comments: 1}

// bytesPerRankedPage is about what another model adds: two columns, and the handles and lists of its pages.
const bytesPerRankedPage = 50

// Model returns the model of the snapshot's ranks.
func (s *Snapshot) Model() Model { return s.model }

// WithModel returns the same crawl with the pageRank and score of that model. Its pages are other handles, so
// compare them with those of s by ID.
func (s *Snapshot) WithModel(model Model) (*Snapshot, error) {
	switch {
	case model == s.model:
		return s, nil
	case model == DefaultModel:
		return s.standard, nil
	case model == ClicksModel && s.jumpsBy(clicksOf) == nil:
		return nil, site.Errorf(site.NotFound, "the %s model needs clicks on live pages, and crawl %d has none; "+
			"add Search Console's Pages export with: %s FILE", strings.ToLower(model.String()), s.Crawl.ID, option.ImportCommand)
	case model == BacklinksModel && s.jumpsBy(referringDomainsOf) == nil:
		return nil, site.Errorf(site.NotFound, "the %s model needs backlinks to live pages, and crawl %d has none; "+
			"add an export from Ahrefs, Semrush, Majestic or Search Console's Links report with: %s FILE",
			strings.ToLower(model.String()), s.Crawl.ID, option.ImportCommand)
	}
	return artifact.Get(context.Background(), s.artifacts, artifact.Spec[*Snapshot]{
		Name: "ranks", Params: model.String(), Pinned: true, Size: func(*Snapshot) int64 { return s.Bytes(bytesPerRankedPage) },
		Build: func(context.Context) (*Snapshot, error) { return s.standard.rankedBy(model), nil },
	})
}

// rankedBy returns a snapshot with its own columns of pageRank and score, which shares all else.
func (s *Snapshot) rankedBy(model Model) *Snapshot {
	r := newSnapshot(s.store, s.Crawl, s.table.View(), s.layout)
	r.model, r.standard, r.graph, r.inlinks, r.artifacts = model, s, s.graph, s.inlinks, s.artifacts
	r.rankBy(r.newWalk())
	r.conclude()
	return r
}

// newWalk returns the random walk of the snapshot's model.
func (s *Snapshot) newWalk() *walk {
	w := &walk{graph: s.graph(), surfer: s.newSurfer()}
	switch s.model {
	case DefaultModel:
	case TextbookModel:
		w.surfer = ranking.Surfer{Jump: slices.Repeat([]float64{1}, s.nodeIDs.Len())}
	case RegionsModel:
		w.graph, w.surfer.Weighted = s.weighLinks(regionWeight), true
	case ContentModel:
		w.graph = s.weighLinks(contentWeight)
	case LeakyModel:
		w.graph, w.surfer.Weighted = s.leakyGraph(), true
		w.surfer.Jump = append(w.surfer.Jump, 0)
	case ClicksModel:
		w.surfer.Jump = s.jumpsBy(clicksOf)
	case BacklinksModel:
		w.surfer.Jump = halfAndHalf(w.surfer.Jump, s.jumpsBy(referringDomainsOf))
	}
	w.surfer.Damping = damping
	return w
}

// regionWeight takes redirects, canonicals and frames for content, wherever they stand.
func regionWeight(link site.Link) int {
	if link.Kind != site.Anchor {
		return regionWeights[site.Content]
	}
	return regionWeights[link.Region]
}

func contentWeight(link site.Link) int {
	return lo.Ternary(link.Kind != site.Anchor || link.Editorial, 1, 0)
}

// weighLinks returns the link graph in which an edge has the weight of its heaviest link, so that repeating a link
// gains nothing. An edge of weight 0 is left out.
func (s *Snapshot) weighLinks(weigh func(site.Link) int) *ranking.Graph {
	heaviest := make([]int, s.nodeIDs.Len())
	builder := ranking.NewBuilder(s.nodeIDs.Len())
	for from, page := range s.nodes() {
		for _, link := range page.Links() {
			if to := s.nodeOf(link.To); to != site.NoNode && to != from && link.IsEdge() {
				heaviest[to] = max(heaviest[to], weigh(link))
			}
		}
		for edge := range s.graph().Out(from) {
			if heaviest[edge.To] > 0 {
				builder.Add(from, ranking.Edge{To: edge.To, Weight: heaviest[edge.To]})
			}
			heaviest[edge.To] = 0
		}
	}
	return builder.Graph()
}

// leakyGraph returns the link graph with one more node, a dead end. It stands for every URL that a page links
// without having an edge to it.
func (s *Snapshot) leakyGraph() *ranking.Graph {
	drain, builder := s.nodeIDs.Len(), ranking.NewBuilder(s.nodeIDs.Len()+1)
	counted := slices.Repeat([]int{site.NoNode}, s.Len()) // the last node that each page had a share of
	for from, page := range s.nodes() {
		counted[page.ID] = from
		for edge := range s.graph().Out(from) {
			counted[s.nodes()[edge.To].ID] = from
			builder.Add(from, ranking.Edge{To: edge.To})
		}
		for _, link := range page.Links() {
			if counted[link.To] != from && (link.IsEdge() || link.Nofollow) {
				counted[link.To] = from
				builder.Add(from, ranking.Edge{To: drain})
			}
		}
	}
	return builder.Graph()
}

func clicksOf(f *site.Figures) *int           { return f.Clicks }
func referringDomainsOf(f *site.Figures) *int { return f.ReferringDomains }

// jumpsBy weighs the live pages by one of their figures, or returns nil if none has it. A page's figures count where
// its redirects and canonicals end.
func (s *Snapshot) jumpsBy(figure func(*site.Figures) *int) []float64 {
	canonicals, byNode := s.canonicalised(), map[int][]*site.Figures{}
	for _, page := range s.nodes() {
		figures := page.Figures()
		if figures == nil || figure(figures) == nil || *figure(figures) <= 0 {
			continue
		}
		if chain, _ := s.RedirectChain(page); len(chain) > 0 {
			page = chain[len(chain)-1]
		}
		if !page.Live() || !page.InGraph() {
			continue
		}
		node := page.Node()
		for next, ok := canonicals[node]; ok; next, ok = canonicals[node] {
			node = next
		}
		byNode[node] = append(byNode[node], figures)
	}
	if len(byNode) == 0 {
		return nil
	}
	jump := make([]float64, s.nodeIDs.Len())
	for node, figures := range byNode {
		jump[node] = float64(*figure(site.Total(figures...)))
	}
	return jump
}

// halfAndHalf returns the jump that follows each of two others half of the time. It takes both over.
func halfAndHalf(a, b []float64) []float64 {
	normalise(a, 0.5)
	normalise(b, 0.5)
	floats.Add(a, b)
	return a
}
