package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestAServerLogsJSONAndNothingElse(t *testing.T) {
	newSession(t)
	t.Setenv("SITEGRAPH_ADMIN_NAME", "ada")
	t.Setenv("SITEGRAPH_ADMIN_PASSWORD", "a long password")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	log, stderr := io.Pipe()
	go func() {
		defer stderr.Close()
		args := "serve --addr 127.0.0.1:0 --metrics-addr 127.0.0.1:0 --log-format json --log-level debug"
		if status := Run(ctx, strings.Fields(args), nil, io.Discard, stderr); status != exitDone {
			t.Errorf("exit status %d", status)
		}
	}()
	var all, metrics string
	for lines := bufio.NewScanner(log); lines.Scan(); all += lines.Text() {
		var record struct{ Msg, URL string }
		if err := json.Unmarshal(lines.Bytes(), &record); err != nil {
			t.Errorf("%s: %v", lines.Text(), err)
		}
		if record.Msg == "serving metrics" {
			metrics = record.URL
		} else if rest, ready := strings.CutPrefix(record.Msg, "Serving at "); ready {
			go func() {
				defer stop()
				wantStatus(t, strings.Fields(rest)[0]+"/metrics?code=secret", http.StatusUnauthorized)
				wantStatus(t, metrics, http.StatusOK)
			}()
		}
	}
	wantAll(t, all, `"msg":"Added ada`, `"path":"/metrics","status":401`, `"msg":"stopping"`)
	if strings.Contains(all, "secret") {
		t.Errorf("a query is in the log: %s", all)
	}
}

func wantStatus(t *testing.T, url string, want int) {
	response, err := http.Get(url)
	if err != nil {
		t.Error(err)
		return
	}
	if response.Body.Close(); response.StatusCode != want {
		t.Errorf("%s: got %d, want %d", url, response.StatusCode, want)
	}
}
