package wordpress

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sitegraph/internal/crawl/confine"
	"sitegraph/internal/publish"
	"sitegraph/internal/site"
	"sitegraph/internal/testkit/testwp"
)

func isAPI(r *http.Request) bool  { return strings.Contains(r.URL.Path, "/wp-json/") }
func isSave(r *http.Request) bool { return r.Method == http.MethodPost }
func isAny(*http.Request) bool    { return true }

func answer(status int, body string, header ...string) front {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func hangUp(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// after lets WordPress handle a request, and then answers in its place.
func after(then front) front {
	return func(w http.ResponseWriter, r *http.Request, wordpress http.Handler) {
		wordpress.ServeHTTP(httptest.NewRecorder(), r)
		then(w, r, wordpress)
	}
}

// A fault takes the place of WordPress for some requests, as long as it has turns left.
type fault struct {
	strikes func(*http.Request) bool
	instead front
	turns   atomic.Int32
}

func newFault(turns int32, strikes func(*http.Request) bool, instead front) *fault {
	f := &fault{strikes: strikes, instead: instead}
	f.turns.Store(turns)
	return f
}

func (f *fault) front(w http.ResponseWriter, r *http.Request, wordpress http.Handler) {
	if f.strikes(r) && f.turns.Add(-1) >= 0 {
		f.instead(w, r, wordpress)
	} else {
		wordpress.ServeHTTP(w, r)
	}
}

const always = 1000

func TestAFaultStopsTheRunAndTheNextOneFinishes(t *testing.T) {
	const challenge = `<!DOCTYPE html><title>Just a moment...</title><script>window._cf_chl_opt={"a":1}</script>`
	stripLogin := func(w http.ResponseWriter, r *http.Request, wordpress http.Handler) {
		r.Header.Del("Authorization")
		wordpress.ServeHTTP(w, r)
	}
	echoLogin := func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		_, password, _ := r.BasicAuth()
		answer(403, fmt.Sprintf(`{"code":"blocked","message":"%s %s"}`, password, r.Header.Get("Authorization")))(w, r, next)
	}
	for name, c := range map[string]struct {
		strikes func(*http.Request) bool
		instead front
		words   string
	}{
		"header stripped":        {isAPI, stripLogin, "drops the Authorization header"},
		"403 for the page":       {isAny, answer(403, "Forbidden"), "answered 403 in WordPress's place; have the site's firewall"},
		"403 for the API":        {isAPI, answer(403, `{"error":"blocked"}`), "firewall"},
		"403 for the save":       {isSave, answer(403, "<h1>Mod_Security</h1>"), "was not saved"},
		"challenge for the page": {isAny, answer(200, challenge), "challenge for browsers"},
		"challenge for the API":  {isAPI, answer(403, challenge), "challenge for browsers"},
		"challenge for the save": {isSave, answer(202, "", "Sg-Captcha", "challenge"), "challenge for browsers"},
		"server's login":         {isAny, answer(401, "Unauthorized"), "login of the web server's"},
		"API turned off":         {isAPI, answer(404, "Not found"), "may be turned off"},
		"plugin's refusal":       {isAPI, echoLogin, `"… Basic …" ("blocked")`},
		"other JSON":             {isAPI, answer(200, `{"ok":true}`), "other than WordPress's JSON"},
		"JSON cut short":         {isAPI, answer(200, `{"id":1,"content":{"raw":"a"}`), "other than WordPress's JSON"},
		"save swallowed":         {isSave, answer(200, `{"id":1}`), "has the old text"},
		"429":                    {isSave, answer(429, ""), "429 (too many requests); run this again later"},
		"429 for an hour":        {isAPI, answer(429, `{"code":"slow_down"}`, "Retry-After", "3600"), "again in 1 hour"},
		"500":                    {isSave, answer(500, `{"code":"internal_server_error"}`), "answered 500"},
		"lost before reading":    {isAPI, hangUp, "closed the connection"},
		"lost before the save":   {isSave, hangUp, "was not saved"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFault(always, c.strikes, c.instead)
			b := newBlog(t, testwp.Options{Front: f.front})
			b.config.Options.Retries = new(1)
			post := b.publish(testwp.Post{Content: sentence})
			b.stops(c.words)
			b.has(post, sentence)

			f.turns.Store(0)
			b.gives(write, publish.Linked, "")
			b.has(post, b.linked(sentence))
		})
	}
}

func TestAPassingFaultIsOvercome(t *testing.T) {
	for name, c := range map[string]struct {
		instead front
		saves   int32
	}{
		"429":                  {answer(429, "", "Retry-After", "1"), 2},
		"lost before the save": {hangUp, 2},
		"lost after the save":  {after(hangUp), 1},
		"504 after the save":   {after(answer(504, "")), 1},
		"blank after the save": {after(answer(200, "")), 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBlog(t, testwp.Options{Front: newFault(1, isSave, c.instead).front})
			post := b.publish(testwp.Post{Content: sentence})
			b.gives(write, publish.Linked, "")
			b.has(post, b.linked(sentence))
			if b.saves.Load() != c.saves {
				t.Errorf("made %d saves, want %d", b.saves.Load(), c.saves)
			}
		})
	}
}

// The network fails for good at each request in turn, just before WordPress gets it or just after.
func TestARunThatIsCutOffAnywhereCanBeRepeated(t *testing.T) {
	const requests = 6 // robots.txt, the page, the post, the post again, the save, and the post once more
	for cut := range int32(2 * requests) {
		t.Run(fmt.Sprint(cut), func(t *testing.T) {
			t.Parallel()
			var left atomic.Int32
			b := newBlog(t, testwp.Options{Front: func(w http.ResponseWriter, r *http.Request, wordpress http.Handler) {
				switch n := left.Add(-2); {
				case n >= 0:
					wordpress.ServeHTTP(w, r)
				case n == -1:
					after(hangUp)(w, r, wordpress)
				default:
					hangUp(w, r, wordpress)
				}
			}})
			b.config.Options.Retries = new(0)
			post := b.publish(testwp.Post{Content: sentence})
			cutAndRepeat := func(options publish.Options, result publish.Result, content string, status site.TaskStatus) {
				left.Store(cut)
				if _, err := b.run(options); err == nil {
					t.Fatal("the run was not cut off")
				}
				left.Store(always)
				b.gives(options, result, "")
				b.has(post, content)
				if b.tasks[0].Status != status {
					t.Errorf("the task is %s, want %s", b.tasks[0].Status, status)
				}
			}
			cutAndRepeat(write, publish.Linked, b.linked(sentence), site.TaskApplied)
			cutAndRepeat(undo, publish.Unlinked, sentence, site.TaskRejected)
		})
	}
}

func TestABadLoginIsExplained(t *testing.T) {
	b := newBlog(t, testwp.Options{})
	b.publish(testwp.Post{Content: sentence})
	b.config.Login = url.UserPassword("editor", "mistyped")
	b.stops("Check the user's name")

	b = newBlog(t, testwp.Options{Plugin: `add_filter('wp_is_application_passwords_available', '__return_false');`})
	b.publish(testwp.Post{Content: sentence})
	b.stops("application passwords are turned off")
}

func TestWarningsAroundTheJSONArePassedOver(t *testing.T) {
	const noisy = `add_action('rest_api_init', function () {
		ini_set('display_errors', '1');
		echo "\u{feff}", $undefined;
		add_action('shutdown', fn() => print('<!-- {"cached": true} -->'));
	});`
	b := newBlog(t, testwp.Options{Plugin: noisy})
	post := b.publish(testwp.Post{Content: sentence})
	b.config.Login = url.UserPassword("editor", "mistyped")
	b.stops("did not accept the login")
	b.config.Login = b.Login("author")
	b.skips("may not edit it")

	b.config.Login, b.warnings = b.Login("editor"), nil
	b.gives(write, publish.Linked, "")
	b.has(post, b.linked(sentence))
	if len(b.warnings) != 1 || !strings.Contains(b.warnings[0], "PHP's warnings") {
		t.Errorf("warned %q", b.warnings)
	}
}

func TestAnEditDuringTheRunIsNotLost(t *testing.T) {
	const edited = sentence + " And an edit."
	// editedAt returns a blog whose post someone saves just before WordPress gets the nth request to its API.
	editedAt := func(n int32) (b *blog, post testwp.Post) {
		var count atomic.Int32
		b = newBlog(t, testwp.Options{Front: func(w http.ResponseWriter, r *http.Request, wordpress http.Handler) {
			if isAPI(r) && count.Add(1) == n {
				b.PHP(`wp_update_post(['ID' => $input[0], 'post_content' => $input[1]]);`, []any{post.ID, edited}, new(any))
			}
			wordpress.ServeHTTP(w, r)
		}})
		post = b.publish(testwp.Post{Content: sentence})
		return b, post
	}

	b, post := editedAt(2)
	b.gives(write, publish.Skipped, "edited during the run")
	b.gives(write, publish.Linked, "")
	b.has(post, b.linked(edited))

	b, post = editedAt(3)
	_, err := b.run(write)
	var revision int
	b.PHP(`return array_keys(wp_get_post_revisions($input))[1];`, post.ID, &revision)
	b.has(testwp.Post{ID: revision}, edited)
	if want := fmt.Sprintf("Restore revision %d ", revision); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the run ended with %v, want %q", err, want)
	}
}

func TestACacheOfTheAPIIsNotRead(t *testing.T) {
	cache := map[string]*httptest.ResponseRecorder{}
	b := newBlog(t, testwp.Options{Front: newFault(always, isAPI, func(w http.ResponseWriter, r *http.Request, wordpress http.Handler) {
		key := r.URL.String()
		if cache[key] == nil || isSave(r) {
			cache[key] = httptest.NewRecorder()
			r.Header.Del("Accept-Encoding")
			wordpress.ServeHTTP(cache[key], r)
		}
		answer(cache[key].Code, cache[key].Body.String())(w, r, wordpress)
	}).front})
	post := b.publish(testwp.Post{Content: sentence})
	b.gives(preview, publish.Linked, "")
	b.Set(post, "post_content", sentence+" Later.")
	b.gives(write, publish.Linked, "")
	b.has(post, b.linked(sentence)+" Later.")
}

func TestThePasswordStaysOnItsHost(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the other host got %s %s", r.Method, r.URL)
	}))
	defer other.Close()

	b := newBlog(t, testwp.Options{Plugin: `add_filter('rest_url', fn($url) => str_replace(WP_HOME, '` + other.URL + `', $url));`})
	b.publish(testwp.Post{Content: sentence})
	b.skips("the password goes to no other host")

	b = newBlog(t, testwp.Options{})
	b.accept(other.URL + "/notes/")
	b.skips("the password goes only to")

	for _, strikes := range []func(*http.Request) bool{isAPI, isSave} {
		b = newBlog(t, testwp.Options{Front: newFault(always, strikes, answer(307, "", "Location", other.URL+"/api")).front})
		b.publish(testwp.Post{Content: sentence})
		b.stops("the password follows no redirect")
	}
}

func TestOnlyTheAPIGetsThePassword(t *testing.T) {
	b := newBlog(t, testwp.Options{Front: func(w http.ResponseWriter, r *http.Request, wordpress http.Handler) {
		if user, _, _ := r.BasicAuth(); (user == "editor") != isAPI(r) || r.Header.Get("X-Key") != "open" || r.UserAgent() != "ours" {
			t.Errorf("%s came with %v", r.URL, r.Header)
		}
		wordpress.ServeHTTP(w, r)
	}})
	b.config.Options.UserAgent = "ours"
	b.config.Gate.Header = http.Header{"X-Key": {"open"}, "Authorization": {"Bearer gate"}}
	b.publish(testwp.Post{Content: sentence})
	b.gives(write, publish.Linked, "")
}

// New makes no request, so none of these hosts is asked.
func TestThePasswordGoesOnlyByHTTPSOrToLoopback(t *testing.T) {
	for address, allowed := range map[string]bool{
		"https://blog.test/": true, "http://localhost:8080/": true, "http://127.0.0.2/": true, "http://[::1]:8080/": true,
		"http://blog.test/": false, "http://192.168.1.2/": false, "http://localhost.blog.test/": false, "http://blog.localhost/": false,
	} {
		target, err := New(Config{Site: address, Options: site.Options{Insecure: true}})
		if (err == nil) != allowed {
			t.Errorf("%s: %v", address, err)
		}
		if address == "https://blog.test/" && target.client.transport.TLSClientConfig.InsecureSkipVerify {
			t.Errorf("%s may have any certificate", address)
		}
	}
}

func TestAServersNetworkRulesHold(t *testing.T) {
	b := newBlog(t, testwp.Options{})
	b.publish(testwp.Post{Content: sentence})
	b.config.Rule = &confine.Rule{}
	b.stops("which this server may not reach")
	b.config.Rule.Networks = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	b.gives(write, publish.Linked, "")
}

// A busy machine only makes a run longer, so a least time is safe to test.
func TestTheCrawlsPaceIsKept(t *testing.T) {
	const gaps, gap = 4, 300 * time.Millisecond
	isRobots := func(r *http.Request) bool { return r.URL.Path == "/robots.txt" }
	for name, c := range map[string]struct {
		rate   float64
		robots string
	}{
		"rate":        {rate: 1 / gap.Seconds()},
		"Crawl-delay": {robots: "User-agent: *\nCrawl-delay: 0.3\nDisallow: /wp-json/"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBlog(t, testwp.Options{Front: newFault(always, isRobots, answer(200, c.robots)).front})
			b.config.Options.Rate = c.rate
			b.publish(testwp.Post{Content: sentence})
			start := time.Now()
			b.gives(write, publish.Linked, "")
			if took := time.Since(start); took < gaps*gap {
				t.Errorf("the run took only %s", took)
			}
		})
	}
}
