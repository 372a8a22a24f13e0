package server

import (
	"context"
	"encoding/json"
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

// maxSheetBytes bounds the links that a client sends to be made into a sheet.
const maxSheetBytes = 4 << 20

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

// sheetLink is a link that a user ticked in the app.
type sheetLink struct {
	From, To        string
	Anchor, Context *string
	Gain, Relevance *float64
}

// sheetFields make the sheet a file for whatif.
var sheetFields = site.Fields[sheetLink]{
	{Name: "action", Get: func(sheetLink) any { return "add" }},
	{Name: "from", Get: func(l sheetLink) any { return l.From }},
	{Name: "to", Get: func(l sheetLink) any { return l.To }},
	{Name: "anchor", Get: func(l sheetLink) any { return site.Deref(l.Anchor) }},
	{Name: "context", Get: func(l sheetLink) any { return site.Deref(l.Context) }},
	{Name: "gain", Type: site.Float, Get: func(l sheetLink) any { return site.Deref(l.Gain) }},
	{Name: "relevance", Type: site.Float, Get: func(l sheetLink) any { return site.Deref(l.Relevance) }},
}

// sendSheet writes the links in the request's body as CSV. No question gives these rows, since a user may tick
// them in the answers to several.
func sendSheet(w http.ResponseWriter, r *http.Request, _ *snapshot.Snapshot) error {
	var links []sheetLink
	if json.NewDecoder(io.LimitReader(r.Body, maxSheetBytes)).Decode(&links) != nil {
		return site.Errorf(site.Invalid, "send the links as a list in JSON, of at most %d bytes", maxSheetBytes)
	}
	return sendCSV(w, r, question.InOrder(sheetFields, links), len(links))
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
