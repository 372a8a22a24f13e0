package pagedata

// Summary says what an import did. Unlike a Result, it holds neither rows nor a crawl, so a server can keep it.
type Summary struct {
	Files                   []FileSummary
	PageCount, NewPageCount int
	Warnings                []string
}

// FileSummary says how a file, a sheet or a member of an archive was read.
type FileSummary struct {
	Name, Format        string
	Kind                Kind
	RowCount, UsedCount int
	Unused              []*Omission
	Warnings            []string
}

// Summary returns the result's figures and messages.
func (r *Result) Summary() *Summary {
	summary := &Summary{PageCount: r.PageCount, NewPageCount: r.NewPageCount, Warnings: r.Warnings}
	for _, f := range r.Files {
		summary.Files = append(summary.Files, FileSummary{
			Name: f.Name, Format: f.Format, Kind: f.Kind, RowCount: f.RowCount(), UsedCount: f.Used, Unused: f.Unused(), Warnings: f.Warnings,
		})
	}
	return summary
}
