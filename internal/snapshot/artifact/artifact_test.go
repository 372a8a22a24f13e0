package artifact

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"sitegraph/internal/base/admit"
	"sitegraph/internal/base/progress"
	"sitegraph/internal/site"
)

var (
	finished   = site.CrawlInfo{State: site.CrawlFinished}
	shop, blog = site.Crawl{Key: "shop", Revision: 3, CrawlInfo: finished}, site.Crawl{Key: "../blog", Revision: 3, CrawlInfo: finished}
)

// newStore stands for a new process that uses the folder.
func newStore(dir string) *Store {
	return NewStore(dir, func(context.Context, site.Crawl) bool { return true })
}

// text describes an artifact whose build gives that text, which takes a byte of memory for each of its own.
func text(name, value string) Spec[string] {
	return Spec[string]{
		Name: name, Version: 1, Write: WriteGob[string], Read: ReadGob[string],
		Size:  func(value string) int64 { return int64(len(value)) },
		Build: func(context.Context) (string, error) { return value, nil },
	}
}

// slow describes an artifact whose build is half done until finish is closed.
func slow(name string, finish <-chan struct{}, builds *atomic.Int32) Spec[string] {
	spec := text(name, "")
	spec.Build = func(ctx context.Context) (string, error) {
		builds.Add(1)
		progress.Begin(ctx, "reading pages", 2).Add(1)
		select {
		case <-finish:
			return "slow", nil
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	return spec
}

func expect(t *testing.T, set *Set, spec Spec[string], want string) {
	t.Helper()
	if got, err := Get(t.Context(), set, spec); got != want || err != nil {
		t.Errorf("%s of %s is %q, %v; want %q", spec.Name, set.crawl.Key, got, err, want)
	}
}

// giveUp asks for an artifact, and stops waiting once its build is under way.
func giveUp(t *testing.T, set *Set, spec Spec[string]) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if _, err := Get(ctx, set, spec); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("the request ended with %v", err)
	}
	synctest.Wait()
}

func TestABuildOutlivesItsRequestAndServesLaterOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, finish, builds := newStore(""), make(chan struct{}), new(atomic.Int32)
		spec := slow("index", finish, builds)
		giveUp(t, store.Of(shop), spec)
		if got := store.Builds(shop); len(got) != 1 || got[0] != (Build{"index", "reading pages", 1, 2}) || len(store.Builds(blog)) > 0 {
			t.Errorf("the builds are %v", got)
		}
		var group sync.WaitGroup
		var meter progress.Meter
		group.Go(func() { _, _ = Get(progress.With(t.Context(), &meter), store.Of(shop), spec) })
		group.Go(func() { expect(t, store.Of(shop), spec, "slow") })
		if synctest.Wait(); meter.Step() == nil || meter.Step().Activity != "reading pages" {
			t.Errorf("a caller that joined sees %v", meter.Step())
		}
		close(finish)
		group.Wait()
		if builds.Load() != 1 || len(store.Builds(shop)) > 0 {
			t.Errorf("built %d times, and still building %v", builds.Load(), store.Builds(shop))
		}
	})
}

func TestABuildStopsWhenNobodyCanUseIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // it fails if a build is left blocked
		store, later := newStore(""), shop
		later.Revision++
		layout, index := slow("layout", nil, new(atomic.Int32)), slow("index", nil, new(atomic.Int32))
		layout.Write, layout.Read = nil, nil
		giveUp(t, store.Of(later), layout)
		expect(t, store.Of(later), text("layout", "new"), "new")
		giveUp(t, store.Of(shop), index)
		store.Of(later)
		for _, index.Params = range []string{"a", "b", "c"} {
			giveUp(t, store.Of(blog), index)
		}
		if builds := store.Builds(blog); len(builds) != 1 {
			t.Errorf("%d variants are being built for nobody", len(builds))
		}
		store.Delete(blog)
	})
}

func TestABuildWaitsForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, spec := newStore(""), text("index", "built")
		spec.Cost = 1 << 20
		release, _ := store.Queue().Admit(t.Context(), admit.Build, "other", DefaultBudget)
		giveUp(t, store.Of(shop), spec)
		release()
		synctest.Wait()
		expect(t, store.Of(shop), text("index", "again"), "built")
	})
}

func TestAFailedBuildIsNotKept(t *testing.T) {
	errBroken := errors.New("broken")
	for _, build := range []func(context.Context) (string, error){
		func(context.Context) (string, error) { return "half", errBroken },
		func(context.Context) (string, error) { panic("broken") },
	} {
		set, spec := newStore(t.TempDir()).Of(shop), text("a", "")
		spec.Build, spec.Cost = build, DefaultBudget
		if _, err := Get(t.Context(), set, spec); !errors.Is(err, errBroken) && !errors.Is(err, errPanic) {
			t.Errorf("the error is %v", err)
		}
		spec.Build = text("a", "sound").Build
		expect(t, set, spec, "sound")
	}
}

func TestFilesBelongToOneCommitVersionAndParameters(t *testing.T) {
	dir := t.TempDir()
	expect(t, newStore(dir).Of(shop), text("a", "one"), "one")
	expect(t, newStore(dir).Of(blog), text("a", "two"), "two")
	diverged, later, raised, other := shop, shop, text("a", "raised"), text("a", "other")
	diverged.Mark, later.Revision, raised.Version, other.Params = "of a copy", 4, 2, "90"
	expect(t, newStore(dir).Of(diverged), text("a", "diverged"), "diverged")
	expect(t, newStore(dir).Of(shop), raised, "raised")
	expect(t, newStore(dir).Of(shop), other, "other")
	expect(t, newStore(dir).Of(shop), text("a", "again"), "one")

	store := newStore(dir)
	expect(t, store.Of(later), text("a", "later"), "later")
	if left := store.folder.files(); len(left) != 2 {
		t.Errorf("a later commit left %v", left)
	}
	store.Delete(shop)
	if left := store.folder.files(); len(left) != 1 || store.Held() > 0 {
		t.Errorf("deleting left %v, and %d bytes in memory", left, store.Held())
	}
	expect(t, store.Of(blog), text("a", "again"), "two")
}

func TestWhatIsBuiltAcrossACommitIsNotKept(t *testing.T) {
	dir, current := t.TempDir(), true
	store, spec := NewStore(dir, func(context.Context, site.Crawl) bool { return current }), text("a", "")
	spec.Build = func(context.Context) (string, error) {
		current = false
		return "mixed", nil
	}
	expect(t, store.Of(shop), spec, "mixed")
	expect(t, store.Of(shop), text("a", "in memory"), "in memory")
	expect(t, newStore(dir).Of(shop), text("a", "on disk"), "on disk")
}

func TestADamagedFileIsBuiltAgain(t *testing.T) {
	dir := t.TempDir()
	expect(t, newStore(dir).Of(shop), text("a", "data"), "data")
	path := filepath.Join(dir, newStore(dir).folder.files()[0].name)
	whole, _ := os.ReadFile(path)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			if err := os.WriteFile(path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			expect(t, newStore(dir).Of(shop), text("a", "again"), "again")
		}
	}
}

func TestAnUnusableFolderLeavesMemory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	store := newStore(path)
	expect(t, store.Of(shop), text("a", "data"), "data")
	expect(t, store.Of(shop), text("a", "again"), "data")
	store.Delete(shop)
}

func TestMemoryKeepsTheLastUsedThatFit(t *testing.T) {
	store, pinned := newStore(""), text("snapshot", "12")
	pinned.Pinned = true
	for _, crawl := range []site.Crawl{blog, shop} {
		expect(t, store.Of(crawl), pinned, "12")
		expect(t, store.Of(crawl), text("a", "1234"), "1234")
		expect(t, store.Of(crawl), text("b", "12345678"), "12345678")
	}
	expect(t, store.Of(shop), text("a", "again"), "1234")
	for _, c := range []struct{ budget, held int64 }{{28, 28}, {27, 20}, {19, 16}, {15, 14}, {13, 6}, {1, 6}} {
		if store.SetBudget(c.budget); store.Held() != c.held {
			t.Errorf("a budget of %d holds %d bytes, want %d", c.budget, store.Held(), c.held)
		}
	}
}

func TestAnIndexOverTheBudgetStaysBesideSmallArtifacts(t *testing.T) {
	store, large := newStore(""), strings.Repeat("x", 200)
	store.SetBudget(100)
	expect(t, store.Of(shop), text("index", large), large)
	expect(t, store.Of(shop), text("list", "small"), "small")
	expect(t, store.Of(shop), text("index", "again"), large)
	expect(t, store.Of(shop), text("other index", large), large)
	expect(t, store.Of(shop), text("list", "again"), "small")
	expect(t, store.Of(shop), text("index", "again"), "again")
}

func TestClientsCannotMakeEndlessVariants(t *testing.T) {
	set := Detached()
	for i := range 2 * maxVariants {
		Memo(set, "list", i, 1, func() int { return i })
	}
	if held := set.store.Held(); held != maxVariants {
		t.Errorf("%d are kept", held)
	}
}

func TestTheFolderKeepsTheLastUsedAndLargeFiles(t *testing.T) {
	dir := t.TempDir()
	foreign := filepath.Join(dir, "notes.txt")
	if err := os.WriteFile(foreign, make([]byte, 1000), 0o600); err != nil {
		t.Fatal(err)
	}
	open := func() *Set {
		store := newStore(dir)
		store.folder.limit = 1
		return store.Of(shop)
	}
	for i := range 2 * largestFiles {
		spec := text(fmt.Sprint(i), "data")
		expect(t, open(), spec, "data")
		if err := os.Chtimes(filepath.Join(dir, spec.fileName(open())), time.Time{}, time.Unix(int64(1e9+i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, open(), text("0", "anew"), "data")
	expect(t, open(), text("more", "data"), "data")
	expect(t, open(), text("0", "anew"), "data")
	expect(t, open(), text("1", "anew"), "anew")

	large := strings.Repeat("x", 1000)
	expect(t, open(), text("large", large), large)
	expect(t, open(), text("next", "data"), "data")
	expect(t, open(), text("large", "anew"), large)
	if _, err := os.Stat(foreign); err != nil {
		t.Error(err)
	}
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	store := newStore(filepath.Join(t.TempDir(), "new"))
	expect(t, store.Of(shop), text("a", "data"), "data")
	for _, name := range []string{"", store.folder.files()[0].name} {
		if info, err := os.Stat(filepath.Join(store.folder.dir, name)); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%q: %v, %v", name, info, err)
		}
	}
}
