package assistant

import (
	"context"
	"strings"

	"sitegraph/internal/base/admit"
	"sitegraph/internal/service/access"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/question"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/library"
)

// session is what one call of a tool may see.
type session struct {
	Service
	local bool // the caller is at this machine

	library *library.Library
	view    *access.View
	ticket  *admit.Ticket
}

// begin loads the caller's view. If it succeeds, the caller must call end.
func (s *session) begin(ctx context.Context) (err error) {
	if s.library, err = s.Library(ctx); err != nil {
		return err
	}
	s.ticket = s.library.Queue().Ticket(admit.Heavy, accounts.CallerName(ctx))
	s.view, err = access.Load(ctx, s.library.Store(), s.Accounts)
	return err
}

func (s *session) end() { s.ticket.Release() }

// crawlID returns the crawl that a call means, or nil for the newest.
func (s *session) crawlID(given string) *string {
	for _, id := range []string{given, s.Crawl} {
		if strings.TrimSpace(id) != "" {
			return &id
		}
	}
	return nil
}

// open loads a crawl that the caller may see, and waits for memory to work on it.
func (s *session) open(ctx context.Context, id *string, model snapshot.Model) (*snapshot.Snapshot, error) {
	crawl, err := s.view.Crawl(id)
	if err != nil {
		return nil, err
	}
	loaded, err := s.library.Load(ctx, crawl)
	if err != nil {
		return nil, err
	}
	if err := s.ticket.Reserve(ctx, question.TableMemory(loaded)); err != nil {
		return nil, err
	}
	return loaded.WithModel(model)
}

// opener returns the function with which a question opens a second crawl.
func (s *session) opener(model snapshot.Model) func(context.Context, string) (*snapshot.Snapshot, error) {
	return func(ctx context.Context, id string) (*snapshot.Snapshot, error) { return s.open(ctx, &id, model) }
}
