//go:build !race

package server

import (
	"bytes"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"testing"

	"sitegraph/internal/testkit/testdb"
	"sitegraph/internal/testkit/testtool"
	"sitegraph/internal/testkit/testwp"
)

// This browser test starts in Go, since that is where a WordPress can be had.
func TestTheAppAppliesLinksToWordPress(t *testing.T) {
	const project = "../.."
	node, chromium := testtool.Find(t, "node"), testtool.Chromium(t)
	if _, err := os.Stat(project + "/node_modules/playwright-core"); err != nil {
		testtool.Missing(t, "the browser tests' packages are not installed; run npm ci")
	}
	t.Cleanup(testwp.Stop)
	blog := testwp.New(t, testwp.Options{})
	post := blog.Add(testwp.Post{
		Title: "Boiling water", Content: "<p>For a slow and even boil we like iron kettles, which keep their heat all morning.</p>",
	})
	blog.Add(testwp.Post{Title: "Iron kettles", Content: "<p>Iron kettles are heavy, boil water slowly, and keep their heat.</p>"})
	password, _ := blog.Login("editor").Password()

	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})))
	store, _ := newAccounts(t)
	root, stop := serve(t, testdb.New(), Config{Accounts: store})

	browser := exec.CommandContext(t.Context(), node, "--test", "--test-reporter=spec", "webtest/wordpress.js")
	browser.Dir = project
	browser.Env = append(os.Environ(), "CHROMIUM="+chromium, "APP_URL="+root, "BLOG_URL="+blog.URL, "BLOG_PASSWORD="+password)
	if output, err := browser.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	stop()
	if content := blog.Content(post); content != post.Content {
		t.Errorf("after the undo, the post has %q", content)
	}
	if !strings.Contains(log.String(), "/graphql") || strings.Contains(log.String(), password) {
		t.Errorf("the log should have the requests, and not the password:\n%s", &log)
	}
}
