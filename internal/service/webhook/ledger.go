package webhook

import (
	"context"
	"fmt"
	"net/http"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// A ledger records what a webhook has been told, or what was there before it came. It is stored in CBOR. A nil map
// means that no crawl has looked for that kind of problem yet, and the first to do so only fills it.
type ledger struct {
	StartURL string          `cbor:"1,keyasint"` // of the crawls that the maps are from
	Trouble  Event           `cbor:"2,keyasint"` // the failure or pause that was told since a crawl last finished
	Errors   map[cause]bool  `cbor:"3,keyasint"` // false for one that a second crawl has yet to confirm
	Orphans  map[string]bool `cbor:"4,keyasint"`
	Losses   map[string]bool `cbor:"5,keyasint"`
}

// A cause is an error at its source. A dead URL that a thousand pages link to is one, and stays the same when a new
// page links to it too.
type cause struct {
	_          struct{} `cbor:",toarray"`
	Check, URL string
}

func causeOf(f audit.Finding) cause {
	return cause{Check: f.Check.Name, URL: lo.CoalesceOrEmpty(f.Target, f.Page.URL())}
}

// update brings the ledger up to date with a finished crawl, and adds what is new to the message.
func (l *ledger) update(ctx context.Context, s *snapshot.Snapshot, news *Message) error {
	if l.StartURL != s.Crawl.StartURL {
		*l = ledger{StartURL: s.Crawl.StartURL, Trouble: l.Trouble}
	}
	if err := l.updateErrors(ctx, s, &news.Errors); err != nil {
		return err
	}
	if err := l.updateLosses(ctx, s, &news.LostTasks); err != nil {
		return err
	}
	if !s.Completeness.Complete() {
		news.Reason = fmt.Sprintf("The crawl is incomplete (%s), so it was not checked for orphans.", s.Completeness.Why())
		return nil
	}
	return l.updateOrphans(s, &news.Orphans)
}

func (l *ledger) updateErrors(ctx context.Context, s *snapshot.Snapshot, news *List[Error]) error {
	checks, err := audit.Settings{}.CatalogueOf(ctx, s.Site())
	if err != nil {
		return err
	}
	errorChecks := lo.Filter(checks, func(check *audit.Check, _ int) bool { return check.Severity == audit.Error })
	results, err := audit.Run(ctx, s, errorChecks)
	if err != nil {
		return err
	}
	present := l.unverifiedErrors(s)
	for _, alike := range lo.PartitionBy(audit.Findings(results), causeOf) {
		first, cause := alike[0], causeOf(alike[0])
		told, seenBefore := l.Errors[cause]
		confirmed := seenBefore || l.Errors == nil || !mayPass(s, cause.URL)
		if present[cause] = confirmed; confirmed && !told && l.Errors != nil {
			news.add(Error{cause.Check, first.Page.URL(), first.Target, first.Detail, len(alike)})
		}
	}
	l.Errors = present
	return nil
}

// unverifiedErrors returns the told errors that an incomplete crawl may only have missed. They stay in the ledger, or
// the next crawl would find them new.
func (l *ledger) unverifiedErrors(s *snapshot.Snapshot) map[cause]bool {
	return lo.PickBy(l.Errors, func(cause cause, told bool) bool {
		page := s.Lookup(cause.URL)
		return told && !s.Completeness.Complete() && (page == nil || !page.Live())
	})
}

// mayPass reports whether a URL's fault may be a moment's: it gave no answer, or said that it is busy. A 500 is the
// page's own fault.
func mayPass(s *snapshot.Snapshot, url string) bool {
	page := s.Lookup(url)
	if page == nil {
		return false
	}
	page = s.RedirectEnd(page)
	return page.State() == site.Failed || page.TurnedAway() && page.Status() != http.StatusInternalServerError
}

func (l *ledger) updateOrphans(s *snapshot.Snapshot, news *List[Orphan]) error {
	orphans, err := query.Orphans(s, false, query.Order{})
	if err != nil {
		return err
	}
	present := map[string]bool{}
	for _, page := range orphans.Pages {
		if present[page.URL()] = true; l.Orphans != nil && !l.Orphans[page.URL()] {
			news.add(Orphan{page.URL()})
		}
	}
	l.Orphans = present
	return nil
}

// updateLosses also finds the links that a crawl by hand was the first to miss.
func (l *ledger) updateLosses(ctx context.Context, s *snapshot.Snapshot, news *List[LostTask]) error {
	tasks, err := s.Site().Tasks(ctx)
	if err != nil {
		return err
	}
	lost := lo.Filter(tasks, func(task site.Task, _ int) bool { return task.Status == site.TaskLost })
	untold := lo.Reject(lost, func(task site.Task, _ int) bool { return l.Losses[lossOf(task)] })
	if l.Losses == nil {
		if untold, err = s.NewlyLostTasks(ctx); err != nil {
			return err
		}
	}
	for _, task := range untold {
		news.add(LostTask{task.ID, task.From, task.To})
	}
	l.Losses = lo.SliceToMap(lost, func(task site.Task) (string, bool) { return lossOf(task), true })
	return nil
}

// lossOf identifies one loss of a task's link, which may come back and be lost again.
func lossOf(task site.Task) string { return fmt.Sprint(task.ID, " ", task.LostIn) }
