package wordpress

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/extract"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site/option"
)

// An apiError is WordPress's own answer to a request that it would not do.
type apiError struct {
	Code    string
	Message string
	Data    struct{ Status int }

	quoted string // the message and the code, safe to show
}

func (e *apiError) Error() string { return e.quoted }

// A failure says why a request did not get to WordPress, or its answer not to us.
type failure struct {
	error
	transient bool // another try may succeed soon
	refused   bool // the request was turned away, and so changed nothing
}

func (f *failure) Unwrap() error { return f.error }

var jsonStart = regexp.MustCompile(`\[?\s*\{\s*"`)

// decode reads the JSON of a response, or returns an *apiError or a *failure. Themes and plugins print PHP's warnings
// before the JSON and comments after it. Once they have, WordPress can't set the status, so an error is told by its body.
func (c *client) decode(request fetch.Request, result *fetch.Result, into any) error {
	start := jsonStart.FindIndex(result.Body)
	var value json.RawMessage
	if result.Err != nil || start == nil || json.NewDecoder(bytes.NewReader(result.Body[start[0]:])).Decode(&value) != nil {
		return c.explain(request, result)
	}
	var refusal apiError
	_ = json.Unmarshal(value, &refusal) // Any other answer leaves it without a code.
	switch status := max(refusal.Data.Status, result.Status); {
	case refusal.Code != "" && status/100 == 4 && status != http.StatusTooManyRequests:
		refusal.Data.Status = status
		refusal.quoted = fmt.Sprintf("%.200q (%.60q)", c.redact(refusal.Message), c.redact(refusal.Code))
		return &refusal
	case status != http.StatusOK:
		result.Status = status
		return c.explain(request, result)
	case json.Unmarshal(value, into) != nil:
		return c.explain(request, result)
	}
	if len(bytes.Trim(result.Body[:start[0]], " \t\r\n\ufeff")) > 0 {
		c.warnOnce("WordPress prints text before its answers, probably PHP's warnings. It was passed over, " +
			"but the site should have display_errors turned off.")
	}
	return nil
}

// redact takes the password out of a text from the server, which may repeat a request's headers.
func (c *client) redact(text string) string {
	password, _ := c.login.Password()
	encoded := base64.StdEncoding.EncodeToString([]byte(c.login.Username() + ":" + password))
	return strings.NewReplacer(encoded, "…", password, "…", strings.ReplaceAll(password, " ", ""), "…").Replace(text)
}

// explain says why a response is not the one that was asked for. It quotes nothing of the body.
func (c *client) explain(request fetch.Request, result *fetch.Result) *failure {
	f := &failure{transient: result.Transient() && result.LongWait() == 0, refused: result.Status/100 == 4}
	parts := weburl.Split(request.URL)
	what := parts.Origin() + parts.Path
	switch status := result.Status; {
	case result.Err != nil:
		reason, _, _ := strings.Cut(result.Err.Error(), "; use "+option.Insecure)
		f.error = failf("%s", c.redact(reason))
	case isChallenge(request, result):
		f.transient = false
		f.error = failf("a firewall answered %s with a challenge for browsers; have it let this machine through", what)
	case status == http.StatusTooManyRequests:
		f.error = failf("%s answered 429 (too many requests); %s, or crawl with a lower %s, which apply keeps to",
			parts.Host, waitAdvice(result), option.Rate)
	case status == http.StatusUnauthorized:
		f.error = failf("%s asks for a login of the web server's (401), which can't be sent beside WordPress's; "+
			"have the server let this machine through", what)
	case status == http.StatusNotFound:
		f.error = failf("%s answered 404 in WordPress's place; the REST API may be turned off or blocked", what)
	case status/100 == 4:
		f.error = failf("%s answered %d in WordPress's place; have the site's firewall or security plugin let this machine through",
			what, status)
	case status/100 == 3:
		to, _ := weburl.Resolve(request.URL, c.redact(result.Header.Get("Location")))
		f.error = failf("%s redirects to %.200s, and the password follows no redirect; if the site has moved, crawl it there",
			what, weburl.Split(to).Origin()+weburl.Split(to).Path)
	case status/100 == 5:
		f.error = failf("%s answered %d; %s, or look into the site's error log", what, status, waitAdvice(result))
	default:
		f.error = failf("%s answered with something other than WordPress's JSON; a cache, firewall or plugin may be in the way", what)
	}
	return f
}

func isChallenge(request fetch.Request, result *fetch.Result) bool {
	copied := *result // Parsing uses up the body.
	copied.Body = bytes.Clone(result.Body)
	if status := copied.Status; status/100 != 3 {
		copied.Status = http.StatusOK // Only then is the body read.
	}
	return fetch.NewParser(extract.Options{}, false).Parse(request, &copied).Barrier == fetch.Challenge
}

func waitAdvice(result *fetch.Result) string {
	if wait := result.LongWait(); wait > 0 {
		return fmt.Sprintf("run this again in %s, as it asks", english.Duration(wait))
	}
	return "run this again later"
}

// explainLogin says why WordPress took a request for a visitor's. It gives the same answer to a wrong password, to one
// that never arrives, and where it takes none. Only the last can be told, from the API's index.
func (c *client) explainLogin(ctx context.Context, at address, refusal *apiError) error {
	var index struct{ Authentication json.RawMessage }
	request := fetch.Request{URL: at.url("/", url.Values{"_fields": {"authentication"}}), Mode: fetch.Resource}
	err := c.decode(request, c.visitor.Fetch(ctx, request), &index)
	if err == nil && index.Authentication != nil && !bytes.Contains(index.Authentication, []byte(`"application-passwords"`)) {
		return failf("application passwords are turned off on %s; a security plugin may do that, "+
			"and WordPress does where it doesn't see that it is reached by https", c.origin)
	}
	said := ""
	if refusal.Code != "rest_forbidden_context" { // That one speaks of rights to the post, which would mislead.
		said = fmt.Sprintf(", and said %v", refusal)
	}
	return failf("WordPress did not accept the login%s. Check the user's name, and that the password is an "+
		"application password from their profile page. If both are right, the host drops the Authorization header, "+
		"which Tools > Site Health reports", said)
}
