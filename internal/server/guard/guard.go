// Package guard keeps the web pages that a user visits away from a server on the user's own machine.
// It is no login: a program that can reach the port can send any header.
package guard

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// admitted marks a request that has passed a guard, so that an inner one, which may not know the bound host,
// lets it through.
type admitted struct{}

// Wrap refuses requests from other origins, and those whose Host is neither a loopback name nor boundHost,
// which may be empty. Checking Host defeats a site that points its own name at this machine (DNS rebinding).
func Wrap(next http.Handler, boundHost string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Context().Value(admitted{}) != nil:
			next.ServeHTTP(w, r)
		case !ownHost(r.Host, boundHost):
			http.Error(w, "this server doesn't answer to that Host; use localhost, or the address that it listens on",
				http.StatusForbidden)
		case !ownOrigin(r):
			http.Error(w, "this server doesn't answer requests from another Origin", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), admitted{}, true)))
		}
	})
}

// ownHost ignores the port, which Docker or a tunnel may have changed.
func ownHost(hostPort, boundHost string) bool {
	host := strings.ToLower(strings.TrimSuffix((&url.URL{Host: hostPort}).Hostname(), "."))
	if address, err := netip.ParseAddr(host); err == nil {
		bound, _ := netip.ParseAddr(boundHost)
		return address.IsLoopback() || address == bound
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || host != "" && strings.EqualFold(host, boundHost)
}

func ownOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
	}
	// Images, scripts and frames are requested without an Origin. A link that the user follows is fine.
	from := r.Header.Get("Sec-Fetch-Site")
	return from != "cross-site" && from != "same-site" || r.Header.Get("Sec-Fetch-Dest") == "document"
}
