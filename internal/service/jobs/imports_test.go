package jobs

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"sitegraph/crawler"
	"sitegraph/internal/files/tableread"
	"sitegraph/internal/ingest/pagedata"
	"sitegraph/internal/site"
	"sitegraph/internal/testkit/testsite"
)

// finished returns a crawl of the home page alone. No link leads to /slow, so only an import requests it.
func (b *bench) finished() site.CrawlID {
	b.site.Set("/", testsite.Page())
	crawl, err := b.Start(b.t.Context(), Spec{URL: b.site.URL, Options: crawler.Options{}})
	if err != nil {
		b.t.Fatal(err)
	}
	b.watch(crawl.ID, site.CrawlFinished)
	return crawl.ID
}

func (b *bench) importList(ctx context.Context, id site.CrawlID, list string) (*Import, error) {
	return b.StartImport(ctx, ImportSpec{
		Crawl: site.Crawl{ID: id}, Memory: 1, Options: pagedata.Options{Crawl: fmt.Sprint(id), Unattended: true},
		Read: func(ctx context.Context) ([]*pagedata.File, error) {
			return pagedata.Read(ctx, []tableread.Source{tableread.Bytes("list.txt", []byte(list))})
		},
	})
}

// slowImport returns an import that waits for /slow.
func (b *bench) slowImport(ctx context.Context, id site.CrawlID) *Import {
	job, err := b.importList(ctx, id, "/slow")
	if err != nil {
		b.t.Fatal(err)
	}
	for job.Status().State == ImportReading {
		time.Sleep(time.Millisecond)
	}
	return job
}

func (b *bench) wantPage(id site.CrawlID, path string, want site.PageState) {
	b.t.Helper()
	s, err := b.library.Open(b.t.Context(), fmt.Sprint(id))
	if err != nil {
		b.t.Fatal(err)
	}
	if page := s.Lookup(b.site.URL + path); s.Crawl.State != site.CrawlFinished || s.Crawl.Plan.Served || page == nil || page.State() != want {
		b.t.Errorf("the crawl is %v, and %s is not %v", s.Crawl.State, path, want)
	}
}

func TestAnImportOutlivesItsClient(t *testing.T) {
	t.Parallel()
	b := newBench(t, Limits{})
	id := b.finished()
	client, leave := context.WithCancel(t.Context())
	job := b.slowImport(client, id)
	leave()
	if _, err := job.Wait(client); err == nil {
		t.Error("a client that left got a result")
	}
	if _, err := b.importList(t.Context(), id, "/a"); site.CodeOf(err) != site.Conflict {
		t.Errorf("a second import: got %v", err)
	}
	b.release()
	if summary, err := b.LastImport(id).Wait(t.Context()); err != nil || summary.NewPageCount != 1 || job.Status().State != ImportFinished {
		t.Fatalf("got %+v, %v", summary, err)
	}
	b.wantPage(id, "/slow", site.Fetched)
}

func TestAStoppedImportLeavesTheCrawlFinishedAndCanBeRepeated(t *testing.T) {
	t.Parallel()
	b := newBench(t, Limits{})
	id := b.finished()
	job := b.slowImport(t.Context(), id)
	b.want(site.CrawlFinished)(b.Pause(t.Context(), id))
	if state := job.Status().State; state != ImportStopped {
		t.Errorf("the import is %s", state)
	}
	b.wantPage(id, "/slow", site.Queued)
	b.release()
	if _, err := b.slowImport(t.Context(), id).Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	b.wantPage(id, "/slow", site.Fetched)
}

func TestTheNextServerGoesOnWithAnImport(t *testing.T) {
	t.Parallel()
	b := newBench(t, Limits{})
	id := b.finished()
	b.slowImport(t.Context(), id)
	b.restart(Hooks{})
	b.release()
	b.watch(id, site.CrawlFinished)
	b.wantPage(id, "/slow", site.Fetched)
}

func TestASiteThatClosesFailsTheImportAndNotTheCrawl(t *testing.T) {
	t.Parallel()
	b := newBench(t, Limits{})
	id := b.finished()
	closed := testsite.Reply(http.StatusTooManyRequests, "", "Retry-After", "3600")
	b.site.Set("/a", func(w http.ResponseWriter, r *http.Request) {
		b.site.Set("/", closed)
		closed(w, r)
	})
	job, _ := b.importList(t.Context(), id, "/a")
	if _, err := job.Wait(t.Context()); err == nil || !strings.Contains(job.Status().Failure, "import the files again") {
		t.Errorf("got %+v, %v", job.Status(), err)
	}
	b.wantPage(id, "/a", site.Queued)
}

func TestAFileThatCannotBeReadIsNamed(t *testing.T) {
	t.Parallel()
	b := newBench(t, Limits{})
	job, _ := b.importList(t.Context(), b.finished(), "no address here")
	if _, err := job.Wait(t.Context()); err == nil || job.Status().State != ImportFailed || !strings.Contains(job.Status().Failure, "list.txt") {
		t.Errorf("got %+v, %v", job.Status(), err)
	}
}
