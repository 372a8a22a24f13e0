package model

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/files/tableread"
	"sitegraph/internal/ingest/pagedata"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/site"
)

// FileInput is a file that a client sends. It never names one on the server.
type FileInput struct {
	Name         string
	Text, Base64 *string
}

func (f *FileInput) source() (tableread.Source, error) {
	if f.Text != nil && f.Base64 == nil {
		return tableread.Stream(f.Name, strings.NewReader(*f.Text)), nil
	}
	data, err := f.content()
	return tableread.Bytes(f.Name, data), err
}

func (f *FileInput) content() ([]byte, error) {
	if (f.Text == nil) == (f.Base64 == nil) {
		return nil, site.Errorf(site.Invalid, "the file %q needs either `text` or `base64`", f.Name)
	} else if f.Text != nil {
		return []byte(*f.Text), nil
	}
	data, err := base64.StdEncoding.DecodeString(*f.Base64)
	if err != nil {
		return nil, site.Errorf(site.Invalid, "the file %q is not in base64: %v", f.Name, err)
	}
	return data, nil
}

// Import says what an import did.
type Import struct {
	Crawl                   *Crawl
	Files                   []ImportedFile
	PageCount, NewPageCount int
	Warnings                []string
}

// ImportedFile says how a file, sheet or member of an archive was read.
type ImportedFile struct {
	Name, Kind, Format  string
	RowCount, UsedCount int
	Unused              []UnusedRows
	Warnings            []string
}

// UnusedRows is a reason why rows were left out.
type UnusedRows struct {
	Reason  string
	Count   int
	Example *string
}

// ImportJob is an import that a server runs.
type ImportJob struct {
	Names            []string
	State, StartedAt string
	Done, Queued     int
	EndedAt, Reason  *string

	crawl   site.CrawlID
	summary *pagedata.Summary
}

// ImportFiles adds the pages and figures in those files to a crawl. It reads them within the request, which has waited
// for the memory.
func (c *Catalog) ImportFiles(ctx context.Context, inputs []*FileInput, crawl *string, noFetch *bool) (*Import, error) {
	spec, err := c.importSpec(ctx, inputs, crawl, orZero(noFetch))
	if err != nil {
		return nil, err
	}
	files, err := spec.Read(ctx)
	if err != nil {
		return nil, err
	}
	summary, err := c.applyImport(ctx, spec, files)
	if err != nil {
		return nil, err
	}
	return c.newImport(ctx, spec.Crawl.ID, summary)
}

func (c *Catalog) applyImport(ctx context.Context, spec jobs.ImportSpec, files []*pagedata.File) (*pagedata.Summary, error) {
	if c.service.Jobs == nil {
		result, err := pagedata.Apply(ctx, c.library, files, spec.Options)
		if err != nil {
			return nil, err
		}
		return result.Summary(), nil
	}
	spec.Read, spec.Memory = func(context.Context) ([]*pagedata.File, error) { return files, nil }, 0
	job, err := c.service.Jobs.StartImport(ctx, spec)
	if err != nil {
		return nil, err
	}
	return job.Wait(ctx)
}

// StartImport begins an import as a job.
func (c *Catalog) StartImport(ctx context.Context, inputs []*FileInput, crawl *string, noFetch *bool) (*ImportJob, error) {
	if c.service.Jobs == nil {
		return nil, site.Errorf(site.Conflict, "only a server runs an import in the background; use `importFiles`")
	}
	spec, err := c.importSpec(ctx, inputs, crawl, orZero(noFetch))
	if err != nil {
		return nil, err
	}
	job, err := c.service.Jobs.StartImport(ctx, spec)
	return newImportJob(spec.Crawl.ID, job), err
}

// StopImport ends the import into a crawl.
func (c *Catalog) StopImport(ctx context.Context, id *string) (*ImportJob, error) {
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	crawl, err := view.Crawl(id)
	if err == nil {
		err = c.service.Jobs.StopImport(ctx, crawl.ID)
	}
	if err != nil {
		return nil, err
	}
	return newImportJob(crawl.ID, c.service.Jobs.LastImport(crawl.ID)), nil
}

// ImportJob returns the server's latest import into the crawl, or nil.
func (c *Crawl) ImportJob(ctx context.Context) *ImportJob {
	return newImportJob(c.stored.ID, CatalogOf(ctx).service.Jobs.LastImport(c.stored.ID))
}

func newImportJob(crawl site.CrawlID, job *jobs.Import) *ImportJob {
	if job == nil {
		return nil
	}
	status := job.Status()
	shown := &ImportJob{
		Names: status.Names, State: string(status.State), StartedAt: site.Timestamp(status.StartedAt), Done: status.Done,
		Queued: status.Queued, Reason: unlessZero(status.Failure), crawl: crawl, summary: status.Summary,
	}
	if !status.EndedAt.IsZero() {
		shown.EndedAt = new(site.Timestamp(status.EndedAt))
	}
	return shown
}

// Result says what the import did, or returns nil.
func (j *ImportJob) Result(ctx context.Context) (*Import, error) {
	if j.summary == nil {
		return nil, nil
	}
	return CatalogOf(ctx).newImport(ctx, j.crawl, j.summary)
}

// newImport finds the crawl anew, since the request may have listed it before the import ended.
func (c *Catalog) newImport(ctx context.Context, id site.CrawlID, summary *pagedata.Summary) (*Import, error) {
	crawl, err := c.library.Find(ctx, fmt.Sprint(id))
	if err != nil {
		return nil, err
	}
	return &Import{
		Crawl: c.newCrawl(ctx, crawl), Files: lo.Map(summary.Files, newImportedFile),
		PageCount: summary.PageCount, NewPageCount: summary.NewPageCount, Warnings: summary.Warnings,
	}, nil
}

// importSpec always names the crawl, since the store's newest may not be the caller's.
func (c *Catalog) importSpec(ctx context.Context, inputs []*FileInput, id *string, noFetch bool) (spec jobs.ImportSpec, err error) {
	if len(inputs) == 0 {
		return spec, site.Errorf(site.Invalid, "`files` is empty; send one at least")
	}
	sources, err := mapAll(ctx, inputs, (*FileInput).source)
	if err != nil {
		return spec, err
	}
	spec.Read = func(ctx context.Context) ([]*pagedata.File, error) { return pagedata.Read(ctx, sources) }
	for _, input := range inputs {
		spec.Names = append(spec.Names, input.Name)
		spec.Memory += jobs.BytesPerUploadByte * int64(len(orZero(input.Text))+len(orZero(input.Base64)))
	}
	view, err := c.View()
	if err != nil {
		return spec, err
	}
	if spec.Crawl, err = view.Crawl(id); err != nil {
		return spec, err
	}
	spec.Options = pagedata.Options{Crawl: fmt.Sprint(spec.Crawl.ID), NoFetch: noFetch, Confine: c.service.Jobs.Confinement(ctx), Unattended: true}
	if view.ProjectOf(spec.Crawl) != nil {
		err = c.service.Limit(ctx, spec.Crawl, &spec.Options)
	}
	return spec, err
}

func newImportedFile(f pagedata.FileSummary, _ int) ImportedFile {
	file := ImportedFile{f.Name, string(f.Kind), f.Format, f.RowCount, f.UsedCount, nil, f.Warnings}
	for _, omission := range f.Unused {
		file.Unused = append(file.Unused, UnusedRows{omission.Reason, omission.Count, unlessZero(omission.Example)})
	}
	return file
}
