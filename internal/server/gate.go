package server

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"sitegraph/internal/base/wait"
	"sitegraph/internal/server/web"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/guard"
)

// gate decides who may reach the routes. It reads the accounts for each request, because commands can change them
// while the server runs.
type gate struct {
	store   *accounts.Store
	exposed bool // other machines can reach the server
	routes  http.Handler

	onAccounts   func()        // is called for each request that finds accounts
	recheckEvery time.Duration // how long a subscription can outlast the login that it began with
	local, team  http.Handler  // for a server without accounts, and for one with them
}

func newGate(config Config, exposed bool, routes http.Handler) *gate {
	g := &gate{store: config.Accounts, exposed: exposed, routes: routes, recheckEvery: 10 * time.Second, onAccounts: func() {}}
	boundHost, _, _ := net.SplitHostPort(config.Addr)

	local := http.NewServeMux()
	local.HandleFunc("GET /healthz", healthy)
	local.Handle("/login", http.RedirectHandler("/", http.StatusSeeOther))
	local.Handle("/logout", http.RedirectHandler("/", http.StatusSeeOther))
	local.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { g.serveAs(w, r, nil) })
	g.local = guard.Wrap(local, boundHost)

	team := http.NewServeMux()
	signIn{config}.addTo(team)
	for _, name := range []string{"base.css", "components.css", "icon.svg", "signin.js"} {
		team.Handle("GET /app/"+name, web.Handler())
	}
	team.HandleFunc("/", g.requireLogin)
	g.team = guard.BehindLogin(team, config.PublicURL)
	return g
}

func healthy(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") }

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	hasAccounts, err := g.store.Any(r.Context())
	switch {
	case err == nil && !hasAccounts && !g.exposed:
		g.local.ServeHTTP(w, r)
	case r.URL.Path == "/healthz": // Any Host will do, because a container's health check doesn't use the public one.
		healthy(w, r)
	case err != nil:
		unavailable(w, r, err)
	case !hasAccounts:
		refuse(w, r, http.StatusServiceUnavailable, "this server is closed until its operator runs: sitegraph accounts add NAME")
	default:
		g.onAccounts()
		g.team.ServeHTTP(w, r)
	}
}

func (g *gate) requireLogin(w http.ResponseWriter, r *http.Request) {
	account, err := g.identify(r)
	switch {
	case err != nil:
		unavailable(w, r, err)
	case account != nil:
		g.serveAs(w, r, account)
	case r.Method == http.MethodGet && r.URL.Path == "/" && strings.Contains(r.Header.Get("Accept"), "text/html"):
		http.Redirect(w, r, "/login", http.StatusSeeOther)
	default:
		w.Header().Set("WWW-Authenticate", `Bearer realm="sitegraph"`)
		refuse(w, r, http.StatusUnauthorized, "sign in at /login, or send a valid token as Authorization: Bearer TOKEN")
	}
}

// identify returns the account of a request's token or session, or nil if there is none. It ignores Authorization
// schemes other than Bearer, which may be meant for a proxy.
func (g *gate) identify(r *http.Request) (*accounts.Account, error) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return g.store.ByToken(r.Context(), strings.TrimSpace(token))
	}
	return g.store.BySession(r.Context(), cookieValue(r, sessionCookie))
}

func (g *gate) serveAs(w http.ResponseWriter, r *http.Request, account *accounts.Account) {
	ctx := accounts.WithSession(accounts.With(r.Context(), account), cookieValue(r, sessionCookie))
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r = r.WithContext(ctx)
	if strings.Contains(strings.ToLower(strings.Join(r.Header.Values("Accept"), ",")), "text/event-stream") {
		go g.watch(r.Clone(ctx), account, cancel)
	}
	g.routes.ServeHTTP(w, r)
}

// watch ends a subscription once its caller is no longer allowed in.
func (g *gate) watch(r *http.Request, account *accounts.Account, end func()) {
	defer end()
	for wait.Sleep(r.Context(), g.recheckEvery) {
		if !g.stillAllowed(r, account) {
			return
		}
	}
}

func (g *gate) stillAllowed(r *http.Request, account *accounts.Account) bool {
	if account == nil {
		hasAccounts, err := g.store.Any(r.Context())
		return err == nil && !hasAccounts
	}
	present, _ := g.identify(r)
	return present != nil
}

func unavailable(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() == nil {
		slog.Error("the accounts can't be read", "error", err)
	}
	refuse(w, r, http.StatusServiceUnavailable, "the accounts can't be read; the cause is in the server's log")
}

// refuse writes an error, as JSON for a GraphQL client and as text otherwise. The message must be plain ASCII.
func refuse(w http.ResponseWriter, r *http.Request, status int, message string) {
	w.Header().Set("Cache-Control", "no-store")
	if r.URL.Path != "/graphql" {
		http.Error(w, message, status)
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"errors":[{"message":%q}]}`+"\n", message)
}
