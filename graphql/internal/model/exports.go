package model

import (
	"fmt"

	"sitegraph/internal/export"
)

// Export is a format that a crawl can be downloaded in.
type Export struct{ Extension, Description, URL string }

// Exports lists the crawl's downloads, which internal/server serves.
func (c *Crawl) Exports() []*Export {
	exports := make([]*Export, len(export.Formats))
	for i, format := range export.Formats {
		url := fmt.Sprintf("/export/%d/crawl-%[1]d%s", c.stored.ID, format.Extension)
		if c.model != "" {
			url += "?model=" + c.model
		}
		exports[i] = &Export{format.Extension, format.Doc, url}
	}
	return exports
}
