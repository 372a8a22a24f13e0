package fetch

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sitegraph/internal/crawl/extract"
)

// stallingSite answers with a page of that size, whose body comes after the time that its path names.
type stallingSite struct{ size int }

func (s stallingSite) RoundTrip(request *http.Request) (*http.Response, error) {
	delay := must(time.ParseDuration(strings.TrimPrefix(request.URL.Opaque, "/")))
	body := io.MultiReader(stall(delay), strings.NewReader(strings.Repeat(" ", s.size)))
	return &http.Response{
		StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"text/html"}}, ContentLength: int64(s.size), Body: io.NopCloser(body),
	}, nil
}

type stall time.Duration

func (s stall) Read([]byte) (int, error) {
	time.Sleep(time.Duration(s))
	return 0, io.EOF
}

func TestALargePageWaitsForRoomButNotForLong(t *testing.T) {
	for _, c := range []struct {
		size  int
		ahead string
		wait  time.Duration
	}{
		{largePage - 1, "10s", 0},
		{roomBytes / 2, "10s", 0},
		{roomBytes + 1, "300ms", 300 * time.Millisecond},
		{roomBytes + 1, "10s", time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			parser := NewParser(extract.Options{}, false)
			pages := parser.Wrap(&Client{Transport: stallingSite{c.size}, Timeout: 30 * time.Second})
			first := make(chan *Result)
			go func() { first <- pages.Fetch(t.Context(), Request{URL: "http://shop.test/" + c.ahead}) }()
			synctest.Wait()
			second := pages.Fetch(t.Context(), Request{URL: "http://shop.test/0s"})
			if second.Err != nil || second.Size != c.size || second.Took != c.wait {
				t.Errorf("%d bytes behind %s: got %d after %v, %v", c.size, c.ahead, second.Size, second.Took, second.Err)
			}
			if (<-first).Err != nil || !parser.room.TryAcquire(roomBytes) {
				t.Errorf("%d bytes behind %s: the first failed, or the room is still held", c.size, c.ahead)
			}
		})
	}
}
