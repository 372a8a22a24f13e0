package executor

import (
	"github.com/99designs/gqlgen/graphql"

	"sitegraph/graphql/internal/limits"
	"sitegraph/internal/base/admit"
	"sitegraph/internal/site"
)

// An operation's price chooses its lane. From mediumPrice, it may sort every link or need an artifact. From
// heavyPrice, it works on a copy of the crawl or on the text of all its links.
const (
	mediumPrice = 20_000
	heavyPrice  = 80_000
)

// These estimate memory. They were measured on 50,000 pages with 1.5 million links, where a pass over the pages
// takes a few megabytes and a prediction about 150, garbage included.
const (
	bytesPerField = 500
	linksPerPage  = 30    // a page takes as much memory as this many links
	pricePerByte  = 2_000 // work of this price takes one byte for each link of the crawl
)

// An operation is a request that is valid and within the limits.
//
// It is admitted as a whole rather than field by field, because a field's result stays in memory until the response
// is complete. That happens when it first loads a crawl, so an operation that only lists or controls crawls never waits.
type operation struct {
	*graphql.OperationContext
	price  limits.Price
	upload *admit.Ticket // its share of admit.Import
}

func (o *operation) lane() admit.Lane {
	switch price := max(o.price.Fields, o.price.LargestWork); {
	case price >= heavyPrice:
		return admit.Heavy
	case price >= mediumPrice:
		return admit.Medium
	}
	return admit.Light
}

// memory estimates the bytes that the operation needs for a crawl of that size.
func (o *operation) memory(crawl *site.Totals) int64 {
	links := float64(crawl.PageCount*linksPerPage + crawl.LinkCount)
	return int64(o.price.Fields*bytesPerField + o.price.Work*links/pricePerByte)
}
