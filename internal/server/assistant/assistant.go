// Package assistant answers AI assistants over the Model Context Protocol. Each question of package question is a tool,
// so a new question needs no code here. No tool writes to a site, starts a crawl or deletes anything.
package assistant

import (
	"context"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sitegraph/internal/service/accounts"
	"sitegraph/internal/snapshot/library"
)

// timeLimit is how long a call to a server may take, as for a GraphQL query.
const timeLimit = 2 * time.Minute

const instructions = `sitegraph has crawled websites, and answers questions about their pages and internal links.
A tool asks about the newest crawl unless it is given another; crawls lists them. A URL may be a path, such as /about/.

Begin with priorities. To improve a site's links:
1. suggest gives links on words that a page has already. Read each row's context, and the target with page or text.
   Would a reader who clicks those words expect that page?
2. Save the good rows with addTasks, and the poor ones with rejectTasks, so that they are not offered again.
3. Where no page has the words, suggest with places gives the paragraphs that a link would suit. Write one sentence in the
   page's own voice and language, and give it to addTasks as context, with the words to link as anchor.
The user then reviews the tasks, and puts them on the site. No tool changes the site.

` + dataNotice

// Service says where the answers come from.
type Service struct {
	// Library returns the crawls. It is called for each use of a tool, since the database may be made after the start.
	Library  func(context.Context) (*library.Library, error)
	Accounts *accounts.Store // nil outside a server
	Crawl    string          // the ID of the crawl that is meant where a call names none; "" for the newest
	Version  string
}

// Serve answers one assistant on this machine until its input ends. A server's bounds on work don't hold for it.
func (s Service) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	return s.server(ctx, true).Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// Handler answers over HTTP, as the account in each request's context. It keeps no sessions, so a revoked token or a
// changed role holds from the next call.
func (s Service) Handler() http.Handler {
	protocol := mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server { return s.server(r.Context(), false) },
		&mcp.StreamableHTTPOptions{
			Stateless: true, JSONResponse: true,
			DisableLocalhostProtection: true, // The server's gate checks Host, and knows the public one behind a proxy.
		})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		protocol.ServeHTTP(w, r)
	})
}

var tools = sync.OnceValue(func() []tool { return slices.Concat(catalogueTools(), questionTools(), taskTools()) })

// server returns a server whose tools run in the caller's context, which has the account, and not in the SDK's.
func (s Service) server(caller context.Context, local bool) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "sitegraph", Version: s.Version}, &mcp.ServerOptions{
		Instructions: instructions, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	for _, t := range tools() {
		server.AddTool(t.Tool, func(call context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			ctx, cancel := context.WithCancel(caller)
			defer cancel()
			defer context.AfterFunc(call, cancel)()
			return t.call(ctx, &session{Service: s, local: local}, request.Params.Arguments), nil
		})
	}
	return server
}
