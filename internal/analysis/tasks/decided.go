package tasks

import (
	"context"
	"fmt"
	"io"
	"slices"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// refusals is how often an anchor must be refused for a target before it is no longer offered. One or two may be about
// the sources rather than the words.
const refusals = 3

// Pair names a link by its two pages.
type Pair struct{ From, To site.PageID }

// Decided holds what a site's tasks mean for new advice on one crawl. It is read for each question and is part of no
// index, so a decision counts at once and costs no build.
type Decided struct {
	Open, Closed []Pair // the links that are still expected, and all the others that have a task

	pairs  map[Pair]bool
	claims map[site.PageID][]claim          // by source
	votes  map[site.PageID]map[string]votes // by target, and then by anchor
}

type votes struct{ accepted, refused int }

// ReadDecided reads the tasks of a crawl's site.
func ReadDecided(ctx context.Context, s *snapshot.Snapshot) (*Decided, error) {
	all, err := s.Site().Tasks(ctx)
	d := &Decided{pairs: map[Pair]bool{}, claims: map[site.PageID][]claim{}, votes: map[site.PageID]map[string]votes{}}
	for i := range all {
		task := &all[i]
		source, target := s.TaskSource(task), s.TaskTarget(task)
		if source != nil && target != nil {
			d.addPair(task, Pair{source.ID, target.ID})
		}
		if task.Anchor == "" || task.IsMend() || task.Fix != "" {
			continue
		}
		if source != nil && task.Status.Open() {
			d.claims[source.ID] = append(d.claims[source.ID], claim{wordsOf(task.Anchor), wordsOf(task.Context)})
		}
		if target != nil {
			d.addVote(task, target.ID)
		}
	}
	return d, err
}

// Describe writes all that is decided, so that advice which is kept can be known by what it rests on.
func (d *Decided) Describe(w io.Writer) { fmt.Fprintf(w, "%#v", *d) } // Maps are printed in the order of their keys.

func (d *Decided) addPair(task *site.Task, pair Pair) {
	d.pairs[pair] = true
	if task.Status.Open() {
		d.Open = append(d.Open, pair)
	} else {
		d.Closed = append(d.Closed, pair)
	}
}

func (d *Decided) addVote(task *site.Task, target site.PageID) {
	if d.votes[target] == nil {
		d.votes[target] = map[string]votes{}
	}
	anchor := phraseOf(task.Anchor)
	count := d.votes[target][anchor]
	if task.Status == site.TaskRejected {
		count.refused++
	} else {
		count.accepted++
	}
	d.votes[target][anchor] = count
}

// OpenLinksOn returns how many links the open tasks will put on words of a page.
func (d *Decided) OpenLinksOn(source site.PageID) int { return len(d.claims[source]) }

// Bars reports whether a link must not be offered: its pair has a task, an open task takes its words, or those words were
// refused for its target several times, and more often than they were accepted. The anchor may be empty.
func (d *Decided) Bars(from, to *site.Page, anchor string) bool {
	if d.pairs[Pair{from.ID, to.ID}] {
		return true
	}
	if anchor == "" || d.votes[to.ID] == nil && d.claims[from.ID] == nil {
		return false
	}
	if count := d.votes[to.ID][phraseOf(anchor)]; count.refused >= refusals && count.refused > count.accepted {
		return true
	}
	phrase := wordsOf(anchor)
	return slices.ContainsFunc(d.claims[from.ID], func(c claim) bool { return c.overlaps(phrase) })
}
