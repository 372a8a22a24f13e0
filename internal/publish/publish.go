// Package publish puts the links of a site's tasks into the texts that its pages are made from, and takes them out again.
//
// A write has three steps: the task records what is about to change, the target saves the text, and the task records
// that it was saved. A run that finds the first record without the second looks at the text to see how far the last one
// came, so a run may be killed at any point and repeated.
package publish

import (
	"context"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/publish/markup"
	"sitegraph/internal/site"
)

// Target is where a site's texts are kept, such as a folder or WordPress.
//
// An error of the type markup.Skip skips the tasks of one page, and any other ends the run.
type Target interface {
	// Name is stored with each write, and only a target of the same name undoes it. It is the name of its flag.
	Name() string

	// Find returns the texts that may be the source of a page. Known has the locators that earlier runs recorded for it.
	Find(ctx context.Context, url string, known []string) ([]*Document, error)

	// Save replaces a text, unless it is no longer doc.Content. It returns a Skip only if it wrote nothing.
	Save(ctx context.Context, doc *Document, content []byte) error
}

// Document is a text as a target found it.
type Document struct {
	markup.Source
	Place   string // for people: the file, or the post's edit URL
	Locator string // identifies it within its target
	Path    string // names it in a diff

	Shown []byte // the HTML of its page, if the target has that; it explains words that the text lacks

	// CheckSave returns the error that saving some content can be told to end in, without writing. It is for previews.
	CheckSave func(content []byte) error
}

// Tasks is where a site's tasks are kept. sitedata.Site is one.
type Tasks interface {
	Tasks(ctx context.Context) ([]site.Task, error)
	UpdateTasks(ctx context.Context, ids []site.TaskID, change func(*site.Task) error) ([]site.Task, error)
}

// Options say what a run does.
type Options struct {
	Write bool          // without it, nothing changes
	Undo  bool          // take links out
	IDs   []site.TaskID // the tasks to take; empty for all

	// Recorded is RecordedBy of the site's crawl. Without it, links count only as they are written.
	Recorded func(url string) string
}

// IDs returns the task IDs that a user typed.
func IDs(typed []string) []site.TaskID {
	return lo.Map(typed, func(id string, _ int) site.TaskID { return site.TaskID(strings.ToLower(strings.TrimSpace(id))) })
}

// Result says what became of a task, or would have. Its values are the names in the GraphQL schema.
type Result string

// The results.
const (
	Linked   Result = "LINKED"
	Unlinked Result = "UNLINKED"
	Skipped  Result = "SKIPPED"
)

// Row is the outcome for one task.
type Row struct {
	ID       site.TaskID
	From, To string
	Result   Result
	Reason   string // why it was skipped
	Place    string // empty if no text was found
}

// Report is the outcome of a run.
type Report struct {
	Rows    []*Row
	Changes []*Change
}

// Change is a text before and after a run.
type Change struct {
	Path, Place   string // as its Document has them
	Before, After []byte
}

// Count returns how many rows have a result.
func (r *Report) Count(result Result) int {
	return lo.CountBy(r.Rows, func(row *Row) bool { return row.Result == result })
}
