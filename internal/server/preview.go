package server

import (
	"net/http"

	"sitegraph/internal/snapshot"
)

// previewPolicy lets the app frame the report, which runs no script and loads nothing.
const previewPolicy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'; " +
	"frame-ancestors 'self'"

// sendPreview writes the report for the browser to show, where its download would be saved.
func (d downloads) sendPreview(w http.ResponseWriter, r *http.Request, s *snapshot.Snapshot) error {
	w.Header().Set("Content-Security-Policy", previewPolicy)
	planned, err := d.plan(r, s, "report.html")
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	return planned.Stream(r.Context(), w)
}
