// Package fleet hands jobs from a crawl to workers on other machines, through NATS. It knows jobs only as bytes.
//
// What waits in the JetStream work queue is a ticket. A worker that is given one claims the job from the crawl, does
// it, delivers the result, and only then acknowledges the ticket, so JetStream gives a dead worker's tickets to
// another. The claim keeps workers from doing what a dead crawl left, or what is done already.
package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

const (
	streamName = "SITEGRAPH"
	bucketName = "sitegraph"

	jobsSubject    = "sitegraph.jobs."    // and a queue
	workersSubject = "sitegraph.workers." // and a queue
	crawlsSubject  = "sitegraph.crawls."  // and a coordinator's name

	apiTimeout = 5 * time.Second
)

// Queue is a kind of job.
type Queue string

// The queues are separate because not every worker has a browser, and because a render waits for fetches.
const (
	Fetch  Queue = "fetch"
	Render Queue = "render"
)

var queues = []Queue{Fetch, Render}

// Public returns a broker's URLs without their passwords and tokens.
func Public(urls string) string {
	urls = logins.ReplaceAllString(urls, "$1")
	return urls[strings.LastIndexByte(urls, '@')+1:] // for a password with slashes
}

// logins matches up to the last @ of each URL in a list, also where a password has a comma that should be escaped.
var logins = regexp.MustCompile(`(^\w+://|,\s*\w+://|^)(?:[^/]|/[^/])*@`)

// connectOptions takes what is not given from the variables that NATS's own tools read.
func connectOptions(b site.NATS) []nats.Option {
	options := []nats.Option{
		nats.Name("sitegraph"), nats.Timeout(apiTimeout), nats.PingInterval(10 * time.Second),
		nats.MaxReconnects(-1), nats.ReconnectWait(500 * time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.NoEcho(), // or lock would hear its own question
	}
	if user := os.Getenv("NATS_USER"); user != "" {
		options = append(options, nats.UserInfo(user, os.Getenv("NATS_PASSWORD")))
	}
	if token := os.Getenv("NATS_TOKEN"); token != "" && !strings.Contains(b.URL, "@") {
		options = append(options, nats.Token(token))
	}
	if creds := cmp.Or(b.Creds, os.Getenv("NATS_CREDS")); creds != "" {
		options = append(options, nats.UserCredentials(creds))
	}
	if ca := cmp.Or(b.CA, os.Getenv("NATS_CA")); ca != "" {
		options = append(options, nats.RootCAs(ca))
	}
	if cert := cmp.Or(b.Cert, os.Getenv("NATS_CERT")); cert != "" {
		options = append(options, nats.ClientCert(cert, cmp.Or(b.Key, os.Getenv("NATS_KEY"), cert)))
	}
	return options
}

// Conn is a connection to NATS that reconnects by itself. It is safe for concurrent use.
type Conn struct {
	nats *nats.Conn
	js   jetstream.JetStream
	name string // its Public URL
	tell func(string)
}

// Connect connects to a broker that has JetStream. It calls tell when the connection later fails or recovers.
func Connect(ctx context.Context, broker site.NATS, tell func(string)) (*Conn, error) {
	c := &Conn{name: Public(broker.URL), tell: tell}
	if strings.Contains(broker.URL, "@") && strings.Count(broker.URL, ",") > strings.Count(c.name, ",") {
		return nil, errors.New(option.NATS + ": write a comma in a password as %2C, and the scheme before each URL of a list")
	}
	var err error
	c.nats, err = nats.Connect(broker.URL, append(connectOptions(broker),
		nats.DisconnectErrHandler(func(conn *nats.Conn, _ error) {
			if !conn.IsClosed() {
				tell("Lost NATS at " + c.name + "; waiting for it to come back.")
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { tell("NATS is back.") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { tell("NATS says: " + err.Error()) }),
	)...)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %s", c.name, explain(err))
	}
	if c.js, err = jetstream.New(c.nats, jetstream.WithDefaultTimeout(apiTimeout)); err == nil {
		err = c.probe(ctx)
	}
	if err != nil {
		c.Close()
		return nil, c.unusable(err)
	}
	return c, nil
}

// probe checks that JetStream answers. It asks again after silence, since a NATS 2.9 that has just started may
// drop its replies to the first requests that reach it together.
func (c *Conn) probe(ctx context.Context) error {
	_, err := c.js.Stream(ctx, streamName)
	if errors.Is(err, context.DeadlineExceeded) {
		_, err = c.js.Stream(ctx, streamName)
	}
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	}
	return err
}

// Connected reports whether the broker is connected now.
func (c *Conn) Connected() bool { return c.nats.IsConnected() }

// Check returns an error unless the broker is connected and its JetStream answers.
func (c *Conn) Check(ctx context.Context) error {
	if !c.Connected() {
		return errors.New("the connection to NATS at " + c.name + " is lost")
	}
	if err := c.probe(ctx); err != nil {
		return c.unusable(err)
	}
	return nil
}

func (c *Conn) unusable(err error) error {
	return fmt.Errorf("cannot use the work queue of NATS at %s: %s", c.name, explain(err))
}

// explain puts an error of NATS in plain words. It never quotes a URL that can't be parsed, since that may hold a
// password.
func explain(err error) string {
	switch text := err.Error(); {
	case errors.Is(err, nats.ErrNoServers):
		return "no server answers there"
	case strings.Contains(strings.ToLower(text), "authorization"):
		return "it refused the login; give one in the URL, or with " + option.NATSCreds
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return "JetStream is off; start nats-server with -js"
	case hasCode(err, codeNoStorage, codeSizeTooLarge):
		return "the account has no JetStream storage left; raise its limit, or delete streams that it doesn't need"
	case hasCode(err, codeTooManyStreams):
		return "the account may have no more streams, and a crawl needs two; raise its limit"
	case strings.Contains(text, "x509"):
		return text + "; name the authority that signed it with " + option.NATSCA
	case strings.HasPrefix(text, "parse "):
		return "that is no valid URL; percent-encode special characters in a password"
	}
	return err.Error()
}

// Close sends what is waiting, if it can, and disconnects.
func (c *Conn) Close() { c.nats.Close() }
