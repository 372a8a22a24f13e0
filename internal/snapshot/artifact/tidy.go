package artifact

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/samber/lo"

	"sitegraph/internal/site"
)

// The files of all other crawls than the one in use may take folderLimit bytes together, or largestFiles times the size
// of the largest if that is more. Those of the crawl in use are counted apart, so no other crawl can push them out, and may
// take twice that many times their largest. All its indexes fit in that. It has a limit at all since clients choose the
// parameters of some artifacts, and each choice is a file.
const (
	folderLimit  = 2 << 30
	largestFiles = 4
)

// The folder is listed again once this part of its limit has been written.
const listingsPerLimit = 16

// file is an artifact's file, or the temporary one that is to become it.
type file struct {
	name     string
	crawl    string // the digest of its key
	revision int64
	size     int64
	used     time.Time
}

var filePattern = regexp.MustCompile(`^([0-9a-f]{20})-(\d+)-[0-9a-f]{20}(\.\d+)?$`)

// files lists only what this package wrote, since other things may share the folder. The last used comes first.
func (f *folder) files() (found []file) {
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		parts := filePattern.FindStringSubmatch(entry.Name())
		if info, err := entry.Info(); parts != nil && err == nil {
			revision, _ := strconv.ParseInt(parts[2], 10, 64)
			found = append(found, file{entry.Name(), parts[1], revision, info.Size(), info.ModTime()})
		}
	}
	slices.SortFunc(found, func(a, b file) int { return b.used.Compare(a.used) })
	return found
}

func (f *folder) removeAllOf(crawl site.Crawl) {
	key := digest(crawl.Key)
	for _, file := range f.files() {
		if file.crawl == key {
			f.remove(file.name)
		}
	}
}

// makeRoom is called after a file of that size has been saved for a crawl. Listing a full folder takes longer than
// saving most artifacts, so it tidies only after the first file of a commit, and when much has been written since.
func (f *folder) makeRoom(crawl site.Crawl, size int64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.written += size; f.written > f.limit/listingsPerLimit || f.tidied == nil {
		f.written, f.tidied = 0, map[string]bool{}
	}
	if commit := Commit(crawl); !f.tidied[commit] {
		f.tidied[commit] = true
		f.tidy(crawl)
	}
}

// tidy removes the files of a crawl's earlier revisions. Of its own files, and of the others, it removes those that
// were used longest ago until the rest fit their limit.
func (f *folder) tidy(inUse site.Crawl) {
	var own, others []file
	key := digest(inUse.Key)
	for _, file := range f.files() {
		switch {
		case file.crawl != key:
			others = append(others, file)
		case file.revision < inUse.Revision:
			f.remove(file.name)
		default:
			own = append(own, file)
		}
	}
	f.keepWithin(own, 2*largestFiles)
	f.keepWithin(others, largestFiles)
}

// keepWithin allows some files the folder's limit, or that many times the largest of them if that is more.
func (f *folder) keepWithin(files []file, times int64) {
	limit := max(f.limit, times*lo.Max(lo.Map(files, func(f file, _ int) int64 { return f.size })))
	for _, file := range files {
		if limit -= file.size; limit < 0 {
			f.remove(file.name)
		}
	}
}
