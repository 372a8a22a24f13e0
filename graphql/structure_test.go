package graphql_test

import (
	"fmt"
	"testing"

	"sitegraph/internal/analysis/flow"
	"sitegraph/internal/analysis/structure"
)

func TestStructureAndFlowServeTheirDeclaredFields(t *testing.T) {
	f := nursery(t)
	f.root = "keep URLs whole"
	type list struct{ Nodes []map[string]any }
	got := decode[struct {
		Crawl struct {
			Sections, SectionMatrix, Clusters, Leaks list
			Sinks                                    []map[string]any
			Page                                     struct{ Flow list }
		}
	}](t, f.data(fmt.Sprintf(`{ crawl { sections { nodes {%s} } sectionMatrix(power: 2) { nodes {%s} }
		clusters { nodes {%s} } leaks { nodes {%s} } sinks {%s} page(url: "/roses") { flow { nodes {%s} } } } }`,
		selectAll("Section", structure.GroupFields), selectAll("SectionCell", structure.CellFields),
		selectAll("Cluster", structure.ClusterFields), selectAll("Leak", flow.LeakFields),
		selectAll("SinkTotal", flow.TotalFields), selectAll("Inflow", flow.InflowFields)), nil)).Crawl

	s := must(f.db.Library().Open(t.Context(), ""))
	sections := must(structure.Sections(s, nil))
	compareRows(t, structure.GroupFields, sections.Groups, got.Sections.Nodes)
	compareRows(t, structure.CellFields, must(sections.Matrix(2)), got.SectionMatrix.Nodes)
	compareRows(t, structure.ClusterFields, must(structure.Clusters(t.Context(), s)).Clusters, got.Clusters.Nodes)
	compareRows(t, flow.LeakFields, must(flow.Leaks(t.Context(), s, nil)), got.Leaks.Nodes)
	compareRows(t, flow.TotalFields, flow.Totals(s), got.Sinks)
	compareRows(t, flow.InflowFields, must(flow.Inflows(s, must(s.Page("/roses")))), got.Page.Flow.Nodes)
}

func TestStructureLeadsToPagesAndLinks(t *testing.T) {
	f := nursery(t)
	f.expect(`{ crawl {
		sections(sections: [{name: "Old", pattern: "/old*"}]) { nodes { name pages(first: 1) { totalCount } } }
		gateways { nodes { page { url } behindCount behind { nodes { url } } onlyThrough { url } } }
		leaks(first: 1) { nodes { links { nodes { from { url } anchor } } } }
		print: page(url: "/print") {
			sectionName(sections: [{name: "Print", pattern: "/p*"}]) gateway { onlyThrough { url } } flowByRegion { via }
		}
		lost: page(url: "/lost") { cluster gateway { behindCount } }
		away: page(url: "http://other.test/") { sectionName cluster flow { totalCount } flowByRegion { via } }
	} }`, `{"crawl": {
		"sections": {"nodes": [{"name": "other", "pages": {"totalCount": 10}}, {"name": "Old", "pages": {"totalCount": 2}}]},
		"gateways": {"nodes": [
			{"page": {"url": "/roses"}, "behindCount": 1, "behind": {"nodes": [{"url": "/print"}]}, "onlyThrough": null}]},
		"leaks": {"nodes": [{"links": {"nodes": [{"from": {"url": "/ferns"}, "anchor": "Ring"}]}}]},
		"print": {"sectionName": "Print", "gateway": {"onlyThrough": {"url": "/roses"}}, "flowByRegion": [{"via": "CONTENT"}]},
		"lost": {"cluster": null, "gateway": null},
		"away": {"sectionName": null, "cluster": null, "flow": null, "flowByRegion": null}
	}}`)
}
