package option

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEachSurfaceSpellsAMessageItsOwnWay(t *testing.T) {
	for _, c := range []struct{ message, graphQL, goAPI string }{
		{"use " + IgnoreRobots + " if the site is yours", "use `ignoreRobots` if the site is yours", "use Options.IgnoreRobots if the site is yours"},
		{RenderAllow + " is for " + Render + ".", "`renderAllow` is for `render`.", "Options.RenderAllow is for Options.Render."},
		{"(" + Timeout + " 5s)", "(`timeoutSeconds` 5s)", "(Options.Timeout 5s)"},
		{"name it with " + Chromium, "name it with the command line's chromium option", "name it with Options.Chromium"},
		{"give " + Auth + ", " + Header + " or " + CookieFile + ".", "give `auth` or `headers`.",
			"give Options.Login.User, Options.Login.Header or Options.Login.CookieFile."},
		{"with " + Header + " or " + CookieFile, "with `headers`", "with Options.Login.Header or Options.Login.CookieFile"},
		{"it goes on with: " + ResumeCommand + " 12", "it goes on with: `resumeCrawl`", "it goes on with: crawler.Resume"},
		{"`" + CrawlsCommand + "` lists them", "`crawls` lists them", "`sitegraph crawls` lists them"},
		{"use: " + RetryCommand, "use: `resumeCrawl(retry: true)`", "use: sitegraph resume --retry"},
	} {
		if got := ForGraphQL(c.message); got != c.graphQL {
			t.Errorf("GraphQL says %q, want %q", got, c.graphQL)
		}
		if got := ForGo(c.message); got != c.goAPI {
			t.Errorf("Go says %q, want %q", got, c.goAPI)
		}
	}
}

func TestWhatOnlyResemblesANameIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"https://shop.test/a--render", "/tea?x=--rate", "--renderer", "--rate-limit", "--unknown", "the sitegraph crawler", WorkerCommand + " nats://a",
	} {
		if got := ForGraphQL(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestNoNameIsDeclaredTwice(t *testing.T) {
	if len(byFlag()) != len(All()) {
		t.Errorf("%d declarations have %d names", len(All()), len(byFlag()))
	}
}

func TestNoCodeBelowTheCommandLineSpellsAFlag(t *testing.T) {
	flag := regexp.MustCompile("[\"` (]--[a-z]{2}")
	exempt := []string{"internal/cli", "internal/site/option", "internal/testkit", "graphql/internal/generated", "cmd", "bench", "node_modules"}
	root := os.DirFS("../../..")
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if slices.Contains(exempt, path) {
			return fs.SkipDir
		} else if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		lines := strings.Split(string(source), "\n")
		var s scanner.Scanner
		file := token.NewFileSet().AddFile(path, -1, len(source))
		s.Init(file, source, nil, 0)
		for at, kind, text := s.Scan(); kind != token.EOF; at, kind, text = s.Scan() {
			if kind == token.STRING && (flag.MatchString(text) || ForGraphQL(" "+text[1:]) != " "+text[1:]) &&
				!isForCommandLine(path, lines[file.Line(at)-1]) {
				t.Errorf("%s: %s spells a flag or command; use its variable in package option", file.Position(at), text)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// isForCommandLine reports whether only the command line, or its manual, shows the text on a line of a file. That goes
// for the generators of docs, and for a question's help and the notes under its table, but not for its errors.
func isForCommandLine(path, line string) bool {
	return strings.HasSuffix(path, "/main.go") ||
		strings.HasPrefix(path, "internal/service/question/") && !strings.Contains(line, "Errorf(")
}
