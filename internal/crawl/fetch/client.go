package fetch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpproxy"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/confine"
	"sitegraph/internal/crawl/extract"
)

// Client makes one request for each call of Fetch.
type Client struct {
	Transport http.RoundTripper
	Timeout   time.Duration // for the whole response
	UserAgent string
	Login     *Login // may be nil
}

// NewTransport returns a transport that honours the proxy variables and keeps that many connections to a host.
func NewTransport(connections int, insecure bool) *http.Transport {
	proxy := httpproxy.FromEnvironment().ProxyFunc()
	return &http.Transport{
		Proxy:                  func(req *http.Request) (*url.URL, error) { return proxy(req.URL) },
		DialContext:            (&net.Dialer{}).DialContext,
		TLSClientConfig:        tlsConfig(insecure),
		TLSHandshakeTimeout:    time.Minute,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true, // we decode more encodings than it does
		MaxIdleConns:           connections + 100,
		MaxIdleConnsPerHost:    connections,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
		ReadBufferSize:         32 << 10,
	}
}

// tlsConfig accepts the RSA key exchange, which browsers still do and Go no longer does unasked. It is chosen only
// if the server offers nothing better. Insecure also accepts the protocol versions that browsers have dropped.
func tlsConfig(insecure bool) *tls.Config {
	config := &tls.Config{InsecureSkipVerify: insecure, CipherSuites: []uint16{
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
		tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA,
	}}
	for _, suite := range tls.CipherSuites() {
		config.CipherSuites = append(config.CipherSuites, suite.ID)
	}
	if insecure {
		config.MinVersion = tls.VersionTLS10
	}
	return config
}

var (
	errTimeout = errors.New("timeout")
	errDropped = errors.New("dropped")
)

// Fetch implements Fetcher.
func (c *Client) Fetch(parent context.Context, req Request) *Result {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	defer time.AfterFunc(c.Timeout, func() { cancel(errTimeout) }).Stop()

	result := &Result{Started: time.Now()}
	err := c.exchange(limitReplays(ctx, cancel), func() { cancel(nil) }, req, result)
	result.Took = time.Since(result.Started)
	switch {
	case parent.Err() != nil:
		result.Err = parent.Err()
	case err != nil && ctx.Err() != nil:
		result.Err = c.describe(context.Cause(ctx), req, result)
	case err != nil:
		result.Err = c.describe(err, req, result)
	}
	return result
}

// limitReplays lets the transport repeat a request once, which it must do when an idle connection has just been closed.
// Without the limit, it would repeat a request that kills its connection on every connection in its pool.
func limitReplays(ctx context.Context, cancel context.CancelCauseFunc) context.Context {
	var sent atomic.Int32
	return httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		WroteHeaders: func() { sent.Add(1) },
		GetConn: func(string) {
			if sent.Load() >= 2 {
				cancel(errDropped)
			}
		},
	})
}

// exchange calls RoundTrip itself, since http.Client refuses a Location that a browser would follow.
func (c *Client) exchange(ctx context.Context, hangUp func(), req Request, result *Result) error {
	request := c.newRequest(ctx, req)
	response, err := c.Transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	result.Status, result.Header, result.Latency = response.StatusCode, response.Header, time.Since(result.Started)
	result.Size = max(int(response.ContentLength), 0)
	c.Login.remember(req.URL, response)
	if req.Mode == Page && result.Size >= largePage && extract.IsHTML(response.Header, nil) {
		req.claim.take(ctx, result.Size, c.Timeout)
	}
	return readBody(response, req, result, hangUp)
}

func (c *Client) newRequest(ctx context.Context, req Request) *http.Request {
	request := &http.Request{Method: http.MethodGet, URL: c.exactURL(req.URL), Header: http.Header{
		"User-Agent":      {c.UserAgent},
		"Accept":          {"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"},
		"Accept-Encoding": {"gzip, deflate, br, zstd"},
	}}
	if req.Head {
		request.Method = http.MethodHead
	}
	if req.Mode == Resource {
		req.addScriptParts(request)
	}
	req.Unless.addTo(request.Header)
	c.Login.sign(req.URL, request)
	return request.WithContext(ctx)
}

func (r Request) addScriptParts(request *http.Request) {
	request.Method = cmp.Or(r.Method, request.Method)
	request.Header.Set("Accept", "*/*")
	maps.Copy(request.Header, r.Header)
	if len(r.Body) > 0 {
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(r.Body)), int64(len(r.Body))
	}
}

// exactURL returns a URL that goes out byte for byte. net/url would refuse a stray % and escape more than a
// browser does, so the path travels in Opaque.
func (c *Client) exactURL(address string) *url.URL {
	parts := weburl.Split(address)
	u := &url.URL{
		Scheme: parts.Scheme, Host: parts.Host, Opaque: parts.Path,
		RawQuery: strings.TrimPrefix(parts.Query, "?"), ForceQuery: parts.Query == "?",
	}
	if strings.HasPrefix(parts.Path, "//") { // in Opaque, this would be read as a host
		u.Opaque, u.Path, u.RawPath = "", weburl.Unescape(parts.Path), parts.Path
	}
	if u.Opaque == "" && u.EscapedPath() != parts.Path || u.Scheme == "http" && c.proxied(u) {
		u.Opaque = "//" + parts.Host + parts.Path
	}
	return u
}

func (c *Client) proxied(u *url.URL) bool {
	transport, ok := c.Transport.(*http.Transport)
	if confined, is := c.Transport.(*confine.Transport); is {
		transport, ok = confined.Transport, true
	}
	if !ok || transport.Proxy == nil {
		return false
	}
	proxy, _ := transport.Proxy(&http.Request{URL: u}) // RoundTrip reports the error
	return proxy != nil && strings.HasPrefix(proxy.Scheme, "http")
}
