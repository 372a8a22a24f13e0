package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"sitegraph/crawler"
	"sitegraph/internal/bridge"
	"sitegraph/internal/confine"
	"sitegraph/internal/site"
)

// plan is what a server needs to know of the crawler's stored plan.
type plan struct {
	bridge.Runs
	crawler.Pace
	Confined *confine.Rule `json:"confined"`
}

func planOf(crawl site.Crawl) (p plan) {
	_ = json.Unmarshal([]byte(crawl.Plan), &p) // an imported crawl has none, and the crawler reports a broken one
	return p
}

// unserved returns a stored plan without the mark that makes a server go on with it.
func unserved(text string) string {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &fields) != nil {
		return text
	}
	delete(fields, "served")
	changed, _ := json.Marshal(fields) // they were JSON a moment ago
	return string(changed)
}

func (m *Manager) find(ctx context.Context, id site.CrawlID) (site.Crawl, error) {
	crawls, err := m.library.Store().Crawls(ctx)
	for _, crawl := range crawls {
		if crawl.ID == id {
			return crawl, nil
		}
	}
	return site.Crawl{}, cmp.Or(err, site.Errorf(site.NotFound, "there is no crawl %d", id))
}

// shelve gives a crawl that nobody runs a state in which it stays, and a note that lasts until it is resumed.
func (m *Manager) shelve(ctx context.Context, id site.CrawlID, state site.CrawlState, note string) error {
	writer, err := m.library.Store().Claim(ctx, id)
	if err != nil {
		return err
	}
	defer writer.Close() // a claim that can't be given up ends with its process
	info := writer.Crawl().CrawlInfo
	if info.State == site.CrawlFinished {
		return nil
	}
	info.State, info.Plan = state, unserved(info.Plan)
	if note != "" {
		info.Notes = append(slices.Clone(info.Notes), note)
	}
	if state != site.CrawlStopped || info.Totals != nil {
		return writer.Commit(ctx, site.Batch{Info: &info})
	}
	info.EndedAt = cmp.Or(info.EndedAt, time.Now()) // it was killed, and so never ranked
	_, err = m.library.Settle(ctx, writer, info)
	return err
}
