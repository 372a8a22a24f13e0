package structure

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/ranking"
)

// menuWeight scales the weight of an edge if none of its links is in the page's content.
const menuWeight = 0.25

// Cluster is a group of pages that link to each other more than to the rest. It is named after its Center.
type Cluster struct {
	*Group
	Number int        // from 1, by rank
	Center *site.Page // the live page with many links within it, and few outside
	Folder string     // the deepest one that holds most of its pages
}

// ClusterFields are the fields of a Cluster.
var ClusterFields = slices.Concat(
	site.Fields[*Cluster]{
		{Name: "cluster", Type: site.Int, Doc: "Its number, by rank.", Get: func(c *Cluster) any { return c.Number }},
		{Name: "center", Type: site.Text, Doc: "The page with many links within it, and few outside.",
			Get: func(c *Cluster) any { return c.Center.URL() }},
		{Name: "folder", Type: site.Text, Doc: "The deepest folder that holds most of its pages.",
			Get: func(c *Cluster) any { return c.Folder }},
	},
	site.Through(GroupFields, func(c *Cluster) *Group { return c.Group }),
)

// Clustering is the clusters of a site.
type Clustering struct {
	Clusters []*Cluster // by rank
	Of       []int      // each node's place in Clusters, or NoGroup
	Loose    int        // how many live pages are in none
}

// Clusters finds the groups of two or more live pages that the links form, whatever their URLs.
// The result is shared, and must not be changed.
func Clusters(ctx context.Context, s *snapshot.Snapshot) (*Clustering, error) {
	return artifact.Get(ctx, s.Artifacts(), artifact.Spec[*Clustering]{
		Name: "cluster figures", Params: s.Model().String(), Size: func(*Clustering) int64 { return s.Bytes(24) },
		Build: func(ctx context.Context) (*Clustering, error) {
			of, err := communitiesOf(ctx, s)
			if err != nil {
				return nil, err
			}
			return newClustering(s, slices.Clone(of)), nil
		},
		Write: writeClustering, Read: func(r *io.SectionReader) (*Clustering, error) { return readClustering(r, s) },
	})
}

// communitiesOf returns each node's community, which is the slow part of clustering and the same under every rank model.
func communitiesOf(ctx context.Context, s *snapshot.Snapshot) ([]int, error) {
	const bytesPerEdge = 32 // an entry at each end, at the first two levels
	return artifact.Get(ctx, s.Artifacts(), artifact.Spec[[]int]{
		Name: "clusters", Cost: bytesPerEdge * int64(s.Crawl.Totals.LinkCount), Size: func([]int) int64 { return s.Bytes(8) },
		Build: func(context.Context) ([]int, error) { return weightedNetwork(s).communities(), nil },
		Write: artifact.WriteGob[[]int], Read: artifact.ReadGob[[]int],
	})
}

// newClustering takes over of, which holds each node's community.
func newClustering(s *snapshot.Snapshot, of []int) *Clustering {
	count, loose := dropSingletons(s.Nodes(), of)
	grouping := newGrouping(s, make([]string, count), of)
	clustering := &Clustering{Of: grouping.Of, Loose: loose}
	for i, group := range grouping.Groups {
		folder := mainFolder(group)
		center := centerOf(group, folder, s.Graph(), grouping.Of)
		group.Name = center.URL()
		if center.Title() != nil {
			group.Name = cmp.Or(*center.Title(), center.URL())
		}
		clustering.Clusters = append(clustering.Clusters, &Cluster{group, i + 1, center, weburl.Unescape(folder)})
	}
	return clustering
}

// Find returns the cluster with that number.
func (c *Clustering) Find(number int) (*Cluster, error) {
	if number < 1 || number > len(c.Clusters) {
		return nil, site.Errorf(site.NotFound, "there is no cluster %d; leave the number out to list them", number)
	}
	return c.Clusters[number-1], nil
}

// weightedNetwork builds the undirected graph to cluster. An edge u → v has the weight 1/√(outDegree(u)·inDegree(v)). A
// link that every page has, or one of thousands on an index page, says little about which pages belong together,
// whether or not it is marked up as navigation.
func weightedNetwork(s *snapshot.Snapshot) network {
	g, nodes := s.Graph(), s.Nodes()
	edges, room := make(network, len(nodes)), make([]halfEdge, 2*g.EdgeCount())
	ids := snapshot.IDsOf(nodes)
	for node := range edges {
		degree := g.InDegree(node) + g.OutDegree(node)
		edges[node], room = room[:0:degree], room[degree:]
	}
	inContentOf := slices.Repeat([]int32{site.NoNode}, s.Len()) // by ID: the last node seen to link there from its content
	for node, page := range nodes {
		for _, link := range page.Links() {
			if link.IsEdge() && link.Region == site.Content {
				inContentOf[link.To] = int32(node)
			}
		}
		for edge := range g.Out(node) {
			weight := 1 / math.Sqrt(float64(g.OutDegree(node))*float64(g.InDegree(edge.To)))
			if inContentOf[ids[edge.To]] != int32(node) {
				weight *= menuWeight
			}
			edges.join(node, edge.To, weight)
		}
	}
	return edges
}

// dropSingletons removes the communities with fewer than two live pages, and numbers the rest from 0.
func dropSingletons(nodes []*site.Page, of []int) (count, loose int) {
	live := make([]int, len(nodes))
	for node, page := range nodes {
		if page.Live() {
			live[of[node]]++
		}
	}
	numbers := make([]int, len(nodes))
	for c, pages := range live {
		if pages < 2 {
			numbers[c], loose = NoGroup, loose+pages
		} else {
			numbers[c], count = count, count+1
		}
	}
	for node, c := range of {
		of[node] = numbers[c]
	}
	return count, loose
}

// centerOf picks the page whose title names the cluster. It prefers a page in the cluster's main folder.
func centerOf(group *Group, folder string, g *ranking.Graph, of []int) (center *site.Page) {
	most := -1.0
	for _, page := range group.Pages {
		// No score is greater than the page's number of edges.
		if float64(g.InDegree(page.Node())+g.OutDegree(page.Node())) <= most {
			continue
		}
		score := centrality(g, of, page.Node())
		if !strings.HasPrefix(weburl.Split(page.URL()).Path, folder) {
			score = 0
		}
		if page.Live() && score > most {
			center, most = page, score
		}
	}
	return center
}

// centrality is the number of a node's edges within its cluster, times the fraction of all its edges that those make
// up. The second factor keeps a page from the site's menu from winning.
func centrality(g *ranking.Graph, of []int, node int) float64 {
	within := 0.0
	for source := range g.In(node) {
		if of[source] == of[node] {
			within++
		}
	}
	for edge := range g.Out(node) {
		if of[edge.To] == of[node] {
			within++
		}
	}
	return within * within / float64(g.InDegree(node)+g.OutDegree(node))
}

func mainFolder(group *Group) string {
	paths := lo.Map(group.Pages, func(page *site.Page, _ int) string { return weburl.Split(page.URL()).Path })
	return folderHolding(paths, len(paths)/2+1)
}
