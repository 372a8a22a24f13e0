package analysis

import (
	"cmp"
	"context"
	"strings"

	"github.com/abadojack/whatlanggo"

	"sitegraph/internal/site"
)

// sampleBytes is how much text the detector gets. It takes about a millisecond, whatever the page's size.
const sampleBytes = 1000

// DetectedLangs returns the language of each page's text as an ISO 639 code, or "" where it is not clear.
func (s *Snapshot) DetectedLangs(ctx context.Context, pages []*site.Page) ([]string, error) {
	documents, err := s.Documents(ctx, pages)
	if err != nil {
		return nil, err
	}
	langs := make([]string, len(pages))
	for i, document := range documents {
		langs[i] = DetectLang(document)
	}
	return langs, nil
}

// DetectLang returns the language of a document's text as an ISO 639 code, or "" where it is not clear.
func DetectLang(document *site.Document) string {
	info := whatlanggo.Detect(proseSample(document))
	if !info.IsReliable() {
		return ""
	}
	return cmp.Or(info.Lang.Iso6391(), info.Lang.Iso6393())
}

// proseSample prefers the content's paragraphs, since menus are often in another language than an
// untranslated text, and short labels say little.
func proseSample(document *site.Document) string {
	for _, shortest := range []int{60, 1} {
		var sample strings.Builder
		for i, block := range document.Blocks {
			if text := document.BlockText(i); block.Region == site.Content && len(text) >= shortest {
				sample.WriteString(text + " ")
			}
			if sample.Len() >= sampleBytes {
				break
			}
		}
		if sample.Len() > 0 {
			return cut(sample.String())
		}
	}
	return cut(document.Text)
}

func cut(text string) string { return strings.ToValidUTF8(text[:min(len(text), sampleBytes)], "") }
