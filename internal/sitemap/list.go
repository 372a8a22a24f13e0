package sitemap

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"sitegraph/internal/textfile"
)

const maxListSize = 1 << 30

var (
	errNoURLs = errors.New("the file holds no URLs; give one URL or path a line")
	errIndex  = errors.New("the file is a sitemap index, which lists sitemaps, not pages; " +
		"give one of those, or pass the URL of the index to --sitemap")
)

// ReadList returns the entries of a user's list of URLs, as written: anything
// that Read takes but an index, or text with a URL, path or host on each line.
func ReadList(r io.Reader) ([]string, error) {
	urls, err := readList(r)
	switch {
	case errors.Is(err, ErrNotSitemap):
		return nil, fmt.Errorf("the file is no list of URLs and %w; save it as text with one URL a line", err)
	case err != nil:
		return nil, err
	case !slices.ContainsFunc(urls, looksLikeURL):
		return nil, errNoURLs
	}
	return urls, nil
}

func readList(r io.Reader) (urls []string, err error) {
	text, isXML, err := open(r, maxListSize)
	if err != nil {
		return nil, err
	}
	if !isXML {
		return readLines(text)
	}
	isIndex := false
	err = readXML(text, func(e Entry) { urls = append(urls, e.URL) }, func(string) { isIndex = true })
	if isIndex {
		return nil, errIndex
	}
	return urls, err
}

func readLines(r io.Reader) (urls []string, err error) {
	separator := '\t'
	for line, err := range textfile.Lines(r) {
		if err != nil {
			return nil, err
		}
		line = strings.Trim(line, " \t\u00a0\ufeff\x1a")
		if line == "" || line[0] == '#' || strings.HasPrefix(line, "```") {
			continue
		}
		url := urlIn(line, separator)
		switch {
		case looksLikeURL(url):
			urls = append(urls, url)
		case len(urls) == 0:
			separator = separatorOf(line)
		case url != "" && !strings.ContainsRune(line, separator): // a table's row without a URL is a total or a note
			urls = append(urls, url)
		}
	}
	return urls, nil
}

// separatorOf reads a title or header row. Commas are common in URLs, so only a header shows that they separate cells.
func separatorOf(header string) rune {
	if i := strings.IndexAny(header, "\t;,"); i >= 0 {
		return rune(header[i])
	}
	return '\t'
}

// urlIn returns the cell of a line that holds its URL, without quotes or comment.
func urlIn(line string, separator rune) string {
	cells := []string{line}
	if strings.ContainsRune(line, separator) {
		cells = splitCells(line, separator)
	}
	for i := range cells {
		cells[i] = unwrap(strings.TrimSpace(cells[i]))
	}
	if i := slices.IndexFunc(cells, isRooted); i >= 0 {
		return cells[i]
	}
	return cells[max(0, slices.IndexFunc(cells, looksLikeURL))]
}

func splitCells(line string, separator rune) []string {
	row := csv.NewReader(strings.NewReader(line))
	row.Comma, row.LazyQuotes = separator, true
	cells, err := row.Read()
	if err != nil {
		return []string{line}
	}
	return cells
}

func unwrap(cell string) string {
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"<", ">"}} {
		inner, opens := strings.CutPrefix(cell, pair[0])
		if !opens {
			continue
		}
		end := strings.Index(inner, pair[1])
		if pair[1] == "'" { // a URL may have apostrophes of its own
			end = strings.LastIndex(inner, "'")
		}
		if end >= 0 {
			return strings.TrimSpace(inner[:end])
		}
	}
	cell, _, _ = strings.Cut(cell, " # ")
	return strings.TrimSpace(cell)
}

func isRooted(s string) bool { return strings.HasPrefix(s, "/") || absolute.MatchString(s) }

// looksLikeURL tells a URL, path or host from a heading or a figure.
func looksLikeURL(s string) bool {
	if isRooted(s) {
		return true
	}
	first, _, hasPath := strings.Cut(s, "/")
	first = strings.TrimSuffix(first, ":")
	isFigure := strings.Trim(s, "0123456789.,%") == "" && strings.Count(s, ".") != 3
	return !isFigure && !strings.Contains(first, " ") && (hasPath || strings.ContainsAny(first, ".:"))
}
