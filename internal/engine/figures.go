package engine

import (
	"context"
	"slices"

	"sitegraph/internal/site"
)

// movedEntries is the size of a batch of moved figures. It is small enough for either store to commit in one
// transaction.
const movedEntries = 500

func (f *frontier) replaceFigures(keep func(site.Figures) site.Figures) {
	for id, figures := range f.figures {
		if kept := keep(*figures); kept != *figures {
			f.setFigures(id, kept.Plus(nil))
			f.markChanged(f.at(id))
		}
	}
}

func (f *frontier) addFigures(n *node, figures *site.Figures) {
	if figures != nil {
		f.setFigures(n.ID, f.figures[n.ID].Plus(figures))
		f.markChanged(n)
	}
}

// moveFigures moves imported figures along their page's redirects and canonicals, to the last live page. Both ends of a
// move are in one commit, and a second pass moves nothing, so an interruption never loses or doubles a figure.
func (c *crawl) moveFigures(ctx context.Context) error {
	f := c.frontier
	arrivals := map[*node][]*site.Figures{}
	for n := range f.all() {
		if n.leadsTo != noPage && f.figures[n.ID] != nil {
			if end := f.end(n); end != n {
				arrivals[end] = append(arrivals[end], f.figures[n.ID])
				f.setFigures(n.ID, nil)
				f.markChanged(n)
				f.markChanged(end)
			}
		}
		if len(f.changed) >= movedEntries || int(n.ID) == f.known-1 && len(f.changed) > 0 {
			// A page takes in all at once, since each sum goes through its whole set of referring hosts.
			for end, figures := range arrivals {
				f.setFigures(end.ID, site.Total(append(figures, f.figures[end.ID])...))
			}
			clear(arrivals)
			if err := c.writer.Commit(ctx, f.takeChanges()); err != nil {
				return err
			}
		}
	}
	return nil
}

// end returns the last live page along n's redirects and canonicals, or n if there is none. A cycle ends at the page
// where it is entered.
func (p *pages) end(n *node) *node {
	chain := []*node{n}
	for next := p.leadsTo(n); next != nil && len(chain) <= 2*maxRedirects; next = p.leadsTo(next) {
		if i := slices.Index(chain, next); i >= 0 {
			chain = chain[:i+1]
			break
		}
		chain = append(chain, next)
	}
	for _, hop := range slices.Backward(chain) {
		if hop.live {
			return hop
		}
	}
	return n
}
