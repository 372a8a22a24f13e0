package server

import (
	"cmp"
	"context"
	"log/slog"
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"sitegraph/internal/base/admit"
	"sitegraph/internal/export"
	"sitegraph/internal/service/access"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/library"
)

// stallLimit is how long one write of a download may take. The whole download has no limit.
const stallLimit = time.Minute

// plainName matches the names that are safe in a header, in a ZIP and on any disk.
var plainName = regexp.MustCompile(`^\w[\w.-]{0,199}$`)

// downloads serves the routes under /export/{crawl}.
type downloads struct {
	library  *library.Library
	accounts *accounts.Store
}

// A sender writes a file about a crawl, with its headers.
type sender func(http.ResponseWriter, *http.Request, *snapshot.Snapshot) error

// handler serves the files that send writes, and answers for it if it fails.
func (d downloads) handler(send sender) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body := &download{ResponseWriter: w}
		err := d.serve(body, r, send)
		if err == nil {
			return
		}
		status, message := statuses[site.CodeOf(err)], err.Error()
		if status == 0 {
			status, message = http.StatusInternalServerError, "the export failed; the cause is in the server's log"
		}
		if status == http.StatusInternalServerError && r.Context().Err() == nil {
			slog.Error("a download failed", "path", r.URL.Path, "error", err)
		}
		if body.begun {
			panic(http.ErrAbortHandler) // This breaks the connection, so that half a file doesn't pass for a whole one.
		}
		w.Header().Del("Content-Disposition")
		http.Error(body, message, status)
	}
}

// serve opens the request's crawl, waits for memory to work on it, and calls send with it under the request's model.
func (d downloads) serve(w http.ResponseWriter, r *http.Request, send sender) error {
	ctx, modelName := r.Context(), cmp.Or(r.URL.Query().Get("model"), snapshot.DefaultModel.String())
	model := slices.Index(snapshot.ModelNames, strings.ToUpper(modelName))
	if model < 0 {
		return site.Errorf(site.Invalid, "the model must be one of %s", strings.Join(snapshot.ModelNames, ", "))
	}
	s, err := d.open(ctx, r.PathValue("crawl"))
	if err != nil {
		return err
	}
	release, err := d.library.Queue().Admit(ctx, admit.Download, accounts.CallerName(ctx), question.TableMemory(s))
	if err != nil {
		return err
	}
	defer release()
	if s, err = s.WithModel(snapshot.Model(model)); err != nil {
		return err
	}
	return send(w, r, s)
}

// open loads a crawl that the caller may see.
func (d downloads) open(ctx context.Context, id string) (*snapshot.Snapshot, error) {
	view, err := access.Load(ctx, d.library.Store(), d.accounts)
	if err != nil {
		return nil, err
	}
	crawl, err := view.Crawl(&id)
	if err != nil {
		return nil, err
	}
	return d.library.Load(ctx, crawl)
}

// sendExport writes the export whose format the file's name tells.
func (d downloads) sendExport(w http.ResponseWriter, r *http.Request, s *snapshot.Snapshot) error {
	if !plainName.MatchString(r.PathValue("name")) {
		return site.Errorf(site.Invalid, "name the file with letters, digits, dots and hyphens, such as site.gexf")
	}
	planned, err := d.plan(r, s, r.PathValue("name"))
	if err != nil {
		return err
	}
	name, mediaType := planned.Attachment()
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	w.Header().Set("Cache-Control", "no-store")
	if r.Method == http.MethodHead {
		return nil
	}
	return planned.Stream(r.Context(), w)
}

// plan prepares the export with that name, under the options in the request's query.
func (d downloads) plan(r *http.Request, s *snapshot.Snapshot, name string) (*export.Export, error) {
	options := export.Options{Spell: option.ForApp, Load: d.library.Load}
	if err := question.ReadOptions(r.URL.Query(), &options); err != nil {
		return nil, err
	}
	return export.Plan(r.Context(), s, name, options)
}

// statuses holds the response to each kind of error that is written for users.
var statuses = map[site.Code]int{
	site.Invalid: http.StatusBadRequest, site.NotFound: http.StatusNotFound, site.Conflict: http.StatusConflict,
}

// download is a response that may last for as long as its client keeps reading.
type download struct {
	http.ResponseWriter
	begun bool
}

func (d *download) Write(data []byte) (int, error) {
	d.begun = true
	// If the writer can't move its deadline, the server's own applies.
	_ = http.NewResponseController(d.ResponseWriter).SetWriteDeadline(time.Now().Add(stallLimit))
	return d.ResponseWriter.Write(data)
}
