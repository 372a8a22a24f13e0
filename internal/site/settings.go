package site

import "time"

// CheckChange is what a site has saved for one check. Package audit gives it its meaning.
type CheckChange struct {
	Check    string   `cbor:"1,keyasint,omitempty"` // empty for the patterns that every check ignores
	Off      bool     `cbor:"2,keyasint,omitempty"`
	Severity string   `cbor:"3,keyasint,omitempty"` // its name; empty for the default
	Limit    *int     `cbor:"4,keyasint,omitempty"`
	Ignore   []string `cbor:"5,keyasint,omitempty"`
}

// IsDefault reports whether it changes nothing.
func (c CheckChange) IsDefault() bool {
	return !c.Off && c.Severity == "" && c.Limit == nil && len(c.Ignore) == 0
}

// Letterhead says who a site's reports are from and for. Each part may be empty.
type Letterhead struct {
	Author string `cbor:"1,keyasint,omitempty"`
	Client string `cbor:"2,keyasint,omitempty"`
	Logo   []byte `cbor:"3,keyasint,omitempty"` // a PNG
}

// Handover records that a report was given to its reader. It holds the report's figures, since its crawl may be
// deleted before the next report is due.
type Handover struct {
	At        time.Time   `cbor:"1,keyasint,omitzero"`
	CrawledAt time.Time   `cbor:"2,keyasint,omitzero"`  // when its crawl started, which names that crawl in a copy too
	Rule      string      `cbor:"3,keyasint,omitempty"` // that chose its pages; empty for the whole site
	Figures   *KeyFigures `cbor:"4,keyasint,omitempty"` // nil if the crawl saw too little to be compared
}

// ID names a handover within its site. IDs sort by time.
func (h Handover) ID() string { return h.At.UTC().Format("20060102T150405.000000000") }

// KeyFigures are the counts that one report compares with the next.
type KeyFigures struct {
	Live        int `cbor:"1,keyasint,omitempty"`
	Orphans     int `cbor:"2,keyasint,omitempty"`
	Deep        int `cbor:"3,keyasint,omitempty"`
	BrokenLinks int `cbor:"4,keyasint,omitempty"`
}
