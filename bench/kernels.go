package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/graph/simple"

	"sitegraph/ranking"
)

// These are also in kernels.py. The tolerance is the ranking package's own.
const (
	damping   = 0.85
	tolerance = 1e-10
	power     = 3
)

// kernels times the ranking package of this source tree, whatever $SITEGRAPH names.
func kernels(b *bench) {
	g := shop{b.pages(1_000_000)}.graph()
	var rank, active, passive []float64
	rankSeconds := best(func() { rank = g.PageRank(ranking.Surfer{}) })
	sumSeconds := best(func() { active, passive = g.Sums(power) })

	folder := b.folder()
	writeEdges(filepath.Join(folder, "edges"), g)
	out, _ := b.output(b.command(python, filepath.Join(b.source, "kernels.py"), folder, strconv.Itoa(g.Len())))
	var peers struct{ SciPy, Sums float64 }
	check(json.Unmarshal(out, &peers))
	sameRanks("SciPy", rank, readVector(folder, "scipy"))
	require(slices.Equal(slices.Concat(active, passive), readVector(folder, "sums")), "SciPy has other sums")

	b.report.faster("PageRank of "+size(g)+", against SciPy", rankSeconds, peers.SciPy, 3)
	b.report.faster("active and passive sums of that graph, against SciPy", sumSeconds, peers.Sums, 2)
	againstGonum(b, shop{b.pages(100_000)}.graph())
}

func againstGonum(b *bench, g *ranking.Graph) {
	peer := simple.NewDirectedGraph()
	for u := range g.Len() {
		for e := range g.Out(u) {
			peer.SetEdge(simple.Edge{F: simple.Node(u), T: simple.Node(e.To)})
		}
	}
	var rank []float64
	var byNode map[int64]float64
	ours := best(func() { rank = g.PageRank(ranking.Surfer{}) })
	// gonum's tolerance is for the Euclidean norm.
	theirs := best(func() { byNode = network.PageRankSparse(peer, damping, tolerance/math.Sqrt(float64(g.Len()))) })
	peerRank := make([]float64, g.Len())
	for v, r := range byNode {
		peerRank[v] = r
	}
	sameRanks("gonum", rank, peerRank)
	b.report.faster("PageRank of "+size(g)+", against gonum's `PageRankSparse`", ours, theirs, 30)
}

// best returns the least seconds of three runs.
func best(work func()) float64 {
	least := math.Inf(1)
	for range 3 {
		runtime.GC()
		least = min(least, seconds(work))
	}
	return least
}

// sameRanks allows each side its tolerance.
func sameRanks(peer string, ours, theirs []float64) {
	distance := floats.Distance(ours, theirs, 1)
	require(distance <= 2*tolerance, "the ranks of %s are %g from ours", peer, distance)
}

func size(g *ranking.Graph) string {
	return fmt.Sprintf("%s pages and %s edges", count(g.Len()), count(g.EdgeCount()))
}

// graph returns the link graph that a crawl would find, with its nodes in the order of their URLs.
func (s shop) graph() *ranking.Graph {
	paths, pages, nodes := make([]string, s.pages), make([]int, s.pages), make([]int, s.pages)
	for page := range paths {
		paths[page], pages[page] = s.path(page), page
	}
	slices.SortFunc(pages, func(a, b int) int { return strings.Compare(paths[a], paths[b]) })
	for node, page := range pages {
		nodes[page] = node
	}
	builder := ranking.NewBuilder(s.pages)
	for node, page := range pages {
		menu, text, sidebar := s.links(page)
		for _, to := range slices.Concat(menu, text, sidebar) {
			builder.Add(node, ranking.Edge{To: nodes[to]})
		}
	}
	return builder.Graph()
}

// writeEdges writes each edge's source, target and weight.
func writeEdges(file string, g *ranking.Graph) {
	data := make([]byte, 0, 12*g.EdgeCount())
	for u := range g.Len() {
		for e := range g.Out(u) {
			for _, n := range [...]int{u, e.To, e.Weight} {
				data = binary.LittleEndian.AppendUint32(data, uint32(n))
			}
		}
	}
	check(os.WriteFile(file, data, 0o644))
}

func readVector(folder, name string) []float64 {
	data := must(os.ReadFile(filepath.Join(folder, name)))
	vector := make([]float64, len(data)/8)
	must(binary.Decode(data, binary.LittleEndian, vector))
	return vector
}
