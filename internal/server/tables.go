package server

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"

	"sitegraph/internal/export/spelling"
	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
)

// sendTable streams a question's rows as CSV, with the same columns as its command. The URL's query holds the parameters.
func (d downloads) sendTable(w http.ResponseWriter, r *http.Request, s *snapshot.Snapshot) error {
	call, err := readCall(r.PathValue("name"), r.URL.Query())
	if err != nil {
		return err
	}
	request := call.Request()
	request.Crawl = s
	request.Open = func(ctx context.Context, id string) (*snapshot.Snapshot, error) {
		other, err := d.open(ctx, id)
		if err != nil {
			return nil, err
		}
		return other.WithModel(s.Model())
	}
	table, err := call.Table(r.Context())
	if err != nil {
		return err
	}
	return sendCSV(w, r, table.Rows, request.Within(table.Rows.Total))
}

// readCall finds the question that a file's name stands for, and sets and checks its parameters.
func readCall(file string, query url.Values) (question.Call, error) {
	name, isCSV := strings.CutSuffix(file, ".csv")
	if !isCSV {
		return nil, site.Errorf(site.Invalid, "name the file after a question, such as orphans.csv")
	}
	entry, err := question.Find(name)
	if err != nil {
		return nil, err
	}
	call := entry.Begin()
	query.Del("model") // It has been applied to the crawl.
	if err := call.Parameters().SetAll(query); err != nil {
		return nil, err
	}
	return call, question.Precheck(call)
}

func sendCSV(w http.ResponseWriter, r *http.Request, rows question.Rows, n int) error {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", "attachment")
	w.Header().Set("Cache-Control", "no-store")
	if r.Method == http.MethodHead {
		return nil
	}
	if _, err := io.WriteString(w, "\uFEFF"); err != nil { // The byte order mark tells Excel that the file is UTF-8.
		return err
	}
	rows.Fields = spelling.Fields(rows.Fields, option.ForApp)
	return rows.Write(r.Context(), w, n, tablewrite.Options{Format: tablewrite.CSV})
}
