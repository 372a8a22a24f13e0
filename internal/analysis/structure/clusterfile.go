package structure

import (
	"cmp"
	"io"
	"math"

	"github.com/fxamacker/cbor/v2"
	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// packedClustering is a Clustering without its pages. It is saved in CBOR, since gob would lose a pointer to a depth of 0.
type packedClustering struct {
	Clusters []packedCluster
	Loose    int
}

type packedCluster struct {
	Figures   Group
	PageCount int
	Center    site.PageID
	Folder    string
}

var clusterDecoder = lo.Must(cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode())

func writeClustering(w io.Writer, c *Clustering) error {
	packed := packedClustering{Loose: c.Loose}
	var pages []site.PageID
	for _, cluster := range c.Clusters {
		figures := *cluster.Group
		figures.Pages, pages = nil, append(pages, snapshot.IDsOf(cluster.Pages)...)
		packed.Clusters = append(packed.Clusters, packedCluster{figures, len(cluster.Pages), cluster.Center.ID, cluster.Folder})
	}
	return cmp.Or(artifact.WriteArray(w, c.Of), artifact.WriteArray(w, pages), cbor.NewEncoder(w).Encode(packed))
}

func readClustering(r *io.SectionReader, s *snapshot.Snapshot) (*Clustering, error) {
	c, packed := new(Clustering), new(packedClustering)
	var pages []site.PageID
	if err := cmp.Or(artifact.ReadArray(r, &c.Of), artifact.ReadArray(r, &pages), clusterDecoder.NewDecoder(r).Decode(packed)); err != nil {
		return nil, err
	}
	c.Loose = packed.Loose
	for i, cluster := range packed.Clusters {
		cluster.Figures.Pages, pages = s.PagesAt(pages[:cluster.PageCount]), pages[cluster.PageCount:]
		c.Clusters = append(c.Clusters, &Cluster{&cluster.Figures, i + 1, s.At(cluster.Center), cluster.Folder})
	}
	return c, nil
}
