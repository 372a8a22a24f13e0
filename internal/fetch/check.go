package fetch

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"sitegraph/internal/weburl"
)

// HeadFirst asks for a status by HEAD. Servers refuse HEAD with all sorts of errors, 404 among them, and some
// hang up or never answer; so only GET's word is taken for a failure.
func HeadFirst(next Fetcher) Fetcher {
	return Func(func(ctx context.Context, req Request) *Result {
		if req.Mode != Status || req.previous != nil {
			return next.Fetch(ctx, req)
		}
		head := req
		head.head = true
		result := next.Fetch(ctx, head)
		if result.Status >= 400 && result.Status != http.StatusTooManyRequests || result.failure().transient {
			return next.Fetch(ctx, req)
		}
		return result
	})
}

// ErrGivenUp says that a status check was not made.
var ErrGivenUp = errors.New("its host kept refusing or ignoring status checks")

// patience is how many checks in a row a host may refuse or ignore.
const patience = 3

// GiveUp stops checking links to another site once it keeps answering 429, or not at all. A thousand links to it
// would otherwise pester it for hours, and tell us nothing.
func GiveUp(next Fetcher) Fetcher {
	var mu sync.Mutex
	rebuffs := map[string]int{}
	return Func(func(ctx context.Context, req Request) *Result {
		if !req.Courtesy {
			return next.Fetch(ctx, req)
		}
		host := weburl.Split(req.URL).Host
		mu.Lock()
		hopeless := rebuffs[host] >= patience
		mu.Unlock()
		if hopeless {
			return &Result{Err: ErrGivenUp}
		}
		result := next.Fetch(ctx, req)
		mu.Lock()
		defer mu.Unlock()
		if result.Status == http.StatusTooManyRequests || result.failure().timeout {
			rebuffs[host]++
		} else {
			delete(rebuffs, host)
		}
		return result
	})
}
