package publish

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/publish/markup"
	"sitegraph/internal/site"
)

// Run applies or undoes tasks, page by page. With an error, the report has what was finished before it.
func Run(ctx context.Context, tasks Tasks, target Target, options Options) (*Report, error) {
	r := &run{Options: options, tasks: tasks, target: target, report: &Report{}, changes: map[string]*Change{}}
	steps, err := r.choose(ctx)
	if err != nil {
		return r.report, err
	}
	for _, page := range lo.PartitionBy(steps, func(s *step) string { return s.task.From }) {
		if err := ctx.Err(); err != nil {
			return r.report, err
		}
		err := r.editPage(ctx, page)
		for _, s := range page {
			if s.row.Result != "" {
				r.report.Rows = append(r.report.Rows, s.row)
			}
		}
		if err != nil {
			return r.report, err
		}
	}
	return r.report, nil
}

type run struct {
	Options
	tasks   Tasks
	target  Target
	report  *Report
	changes map[string]*Change // by locator
}

// A step is the work on one task. Its row has no result until that is settled.
type step struct {
	task  *site.Task
	row   *Row
	draft *draft
	edits []site.TaskEdit
}

func (s *step) skip(reason error) { s.row.Result, s.row.Reason = Skipped, reason.Error() }

// A draft is a text with the changes so far.
type draft struct {
	*Document
	edited markup.Source
}

// choose returns a step for each task that the run is about.
func (r *run) choose(ctx context.Context) ([]*step, error) {
	all, err := r.tasks.Tasks(ctx)
	if err != nil {
		return nil, err
	}
	unknown, _ := lo.Difference(r.IDs, lo.Map(all, func(task site.Task, _ int) site.TaskID { return task.ID }))
	if len(unknown) > 0 {
		return nil, site.Errorf(site.NotFound, "the site has no task %q", unknown[0])
	}
	named := lo.Keyify(r.IDs)
	var steps []*step
	for i := range all {
		task := &all[i]
		if _, isNamed := named[task.ID]; isNamed || len(named) == 0 && r.isDue(task) {
			s := &step{task: task, row: &Row{ID: task.ID, From: task.From, To: task.To}}
			if err := r.check(task); err != nil {
				s.skip(err)
			}
			steps = append(steps, s)
		}
	}
	return steps, nil
}

// Due returns the IDs of the tasks that a run would take, in a list for each page.
func Due(tasks []site.Task, options Options) [][]site.TaskID {
	due := lo.Filter(tasks, func(task site.Task, _ int) bool { return options.isDue(&task) })
	pages := lo.PartitionBy(due, func(task site.Task) string { return task.From })
	return lo.Map(pages, func(page []site.Task, _ int) []site.TaskID {
		return lo.Map(page, func(task site.Task, _ int) site.TaskID { return task.ID })
	})
}

// isDue reports whether a task is one to undo, or one to apply. A crawl may have seen a write that was never recorded
// as finished.
func (o Options) isDue(task *site.Task) bool {
	if o.Undo {
		return task.Write != nil
	}
	unfinished := task.Write != nil && task.Write.Stage == site.Writing && task.Status != site.TaskRejected
	return task.Status == site.TaskTodo || unfinished
}

// check returns the reason to skip a task without looking at its page.
func (r *run) check(task *site.Task) error {
	switch {
	case !r.isDue(task) && r.Undo:
		return markup.Skip("apply has not written it")
	case !r.isDue(task):
		return markup.Skipf("it is %s, not %s", task.Status, site.TaskTodo)
	case task.Write != nil && task.Write.Via != r.target.Name() && (r.Undo || task.Write.Stage != site.Written):
		return markup.Skipf("it was written to %s, and only the same way can finish or undo it", task.Write.Place)
	case r.Undo:
		return nil
	case task.IsMend() && task.Write != nil && slices.ContainsFunc(task.Write.Edits, func(edit site.TaskEdit) bool { return edit.Was == "" }):
		// A task remembers one write, so the mend would leave no way to undo the link that was added.
		return markup.Skip("apply has added a link between these pages; undo that first, or mend this one by hand")
	}
	return markup.Check(task)
}

func (r *run) editPage(ctx context.Context, page []*step) error {
	if page = unsettled(page); len(page) == 0 {
		return nil
	}
	drafts, err := r.open(ctx, page)
	if err != nil {
		return skipAll(page, err)
	}
	if r.Undo {
		// A link that was added and then mended must be led back first.
		slices.SortStableFunc(page, func(a, b *step) int { return b.task.AppliedAt.Compare(a.task.AppliedAt) })
	}
	for _, s := range page {
		if err := r.edit(s, drafts); err != nil {
			s.skip(err)
		}
	}
	for _, steps := range lo.PartitionBy(unsettled(page), func(s *step) *draft { return s.draft }) {
		if err := r.finish(ctx, steps[0].draft, steps); err != nil {
			return err
		}
	}
	return nil
}

func unsettled(steps []*step) []*step {
	return lo.Filter(steps, func(s *step, _ int) bool { return s.row.Result == "" })
}

// skipAll skips steps if err is a Skip, and otherwise returns it.
func skipAll(steps []*step, err error) error {
	reason, ok := errors.AsType[markup.Skip](err)
	if !ok {
		return err
	}
	for _, s := range steps {
		s.skip(reason)
	}
	return nil
}

// open returns the texts that may be a page's source.
func (r *run) open(ctx context.Context, page []*step) ([]*draft, error) {
	var known []string
	for _, s := range page {
		if s.task.Write != nil {
			known = append(known, s.task.Write.Locator)
		}
	}
	docs, err := r.target.Find(ctx, page[0].task.From, lo.Uniq(known))
	if err != nil {
		return nil, err
	}
	if len(docs) == 0 {
		return nil, markup.Skip("the page's source was not found")
	}
	return lo.Map(docs, func(doc *Document, _ int) *draft {
		d := &draft{doc, doc.Source}
		d.edited.Recorded = r.Recorded
		if earlier := r.changes[doc.Locator]; earlier != nil && !r.Write { // Two URLs may have one source.
			d.edited.Content = earlier.After
		}
		return d
	}), nil
}

// edit makes a step's change in the draft that it belongs to. Any error is the reason to skip it.
func (r *run) edit(s *step, drafts []*draft) error {
	written, err := findWritten(s.task.Write, drafts)
	switch {
	case err != nil:
		return err
	case r.Undo:
		return s.undo(written, drafts)
	case written != nil:
		s.use(written)
		s.edits = s.task.Write.Edits
		return nil
	}
	return s.apply(drafts)
}

func (s *step) use(d *draft) { s.draft, s.row.Place = d, d.Place }

// findWritten returns the draft that has the links of an earlier write, or nil.
func findWritten(write *site.TaskWrite, drafts []*draft) (*draft, error) {
	if write == nil {
		return nil, nil
	}
	if recorded := withLocator(drafts, write.Locator); recorded != nil {
		drafts = []*draft{recorded}
	}
	return only(drafts, func(d *draft) bool { return markup.Has(d.edited, write.Edits) })
}

func withLocator(drafts []*draft, locator string) *draft {
	found, _ := lo.Find(drafts, func(d *draft) bool { return d.Locator == locator })
	return found
}

// only returns the one draft that passes a test, or nil if none does.
func only(drafts []*draft, passes func(*draft) bool) (*draft, error) {
	passed := lo.Filter(drafts, func(d *draft, _ int) bool { return passes(d) })
	if len(passed) > 1 {
		return nil, markup.Skipf("its source can't be told from another: %s", listPlaces(passed))
	}
	return lo.FirstOrEmpty(passed), nil
}

func listPlaces(drafts []*draft) string {
	return strings.Join(lo.Map(drafts, func(d *draft, _ int) string { return d.Place }), ", ")
}

func (s *step) apply(drafts []*draft) error {
	source, err := only(drafts, func(d *draft) bool { return len(drafts) == 1 || markup.Holds(d.edited, s.task) })
	if err != nil {
		return err
	}
	if source == nil {
		return markup.Skipf("what the task names is in none of %s", listPlaces(drafts))
	}
	s.use(source)
	content, edits, err := markup.Apply(source.edited, s.task)
	if err != nil && source.isOnlyShown(s.task) {
		return markup.Skip("what the task names is on the page, but not in its own text; it comes from a synced pattern, " +
			"a shortcode, a page builder or the theme")
	} else if err != nil {
		return err
	}
	source.edited.Content, s.edits = content, edits
	return nil
}

func (d *draft) isOnlyShown(task *site.Task) bool {
	return d.Shown != nil && !markup.Holds(d.edited, task) && markup.Holds(markup.Source{Content: d.Shown, Recorded: d.edited.Recorded}, task)
}

// undo takes a step's links out of the draft that has them, if any does.
func (s *step) undo(written *draft, drafts []*draft) error {
	write := s.task.Write
	if written == nil {
		recorded := withLocator(drafts, write.Locator)
		if recorded == nil {
			return markup.Skipf("the link was written to %s, which was not found", write.Place)
		}
		s.use(recorded)
		if write.Stage == site.Undoing { // The last run took it out.
			return nil
		}
		return markup.Gone
	}
	s.use(written)
	content, err := markup.Undo(written.edited, write.Edits)
	if err != nil {
		return err
	}
	written.edited.Content = content
	return nil
}

// finish saves a draft if the run writes, and settles its steps.
func (r *run) finish(ctx context.Context, d *draft, steps []*step) error {
	var err error
	if r.Write {
		err = r.save(ctx, d, steps)
	} else if !bytes.Equal(d.Content, d.edited.Content) {
		err = d.CheckSave(d.edited.Content)
	}
	if err != nil {
		return skipAll(steps, err)
	}
	for _, s := range steps {
		s.row.Result = lo.Ternary(r.Undo, Unlinked, Linked)
	}
	if bytes.Equal(d.Content, d.edited.Content) {
		return nil
	}
	if r.changes[d.Locator] == nil {
		r.changes[d.Locator] = &Change{Path: d.Path, Place: d.Place, Before: d.Content}
		r.report.Changes = append(r.report.Changes, r.changes[d.Locator])
	}
	r.changes[d.Locator].After = d.edited.Content
	return nil
}
