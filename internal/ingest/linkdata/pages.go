package linkdata

import (
	"context"
	"net/http"
	"path"
	"slices"
	"strings"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

const noPage site.PageID = -1

// page is a URL of the file, and what the rows say of it. Its links are in Import.links.
type page struct {
	url                   string
	linkCount             int
	id                    site.PageID
	redirectTo, canonical site.PageID // the first that a row gives, or noPage
	sources               site.Sources
	answer                answer
	internal              bool
	refreshes             bool // it redirects by a refresh or a script, so its status is not 3xx
	asset                 bool
}

// downloads lists the extensions of files that are not HTML pages.
var downloads = strings.Fields(".pdf .jpg .jpeg .png .gif .webp .avif .svg .ico .css .zip .gz .tgz .rar .7z .exe .dmg " +
	".doc .docx .xls .xlsx .ppt .pptx .csv .txt .xml .mp3 .mp4 .webm .woff .woff2 .ttf")

// noteGaps notes what the file leaves unsaid.
func (im *Import) noteGaps() {
	answered, untraced := false, 0
	for _, p := range im.pages {
		answered = answered || p.answer != noStatus
		if p.internal && p.answer/100 == 3 && p.redirectTo == noPage {
			untraced++
		}
	}
	if !answered {
		im.info.Notes = append(im.info.Notes, site.NoStatusesNote)
	}
	if untraced > 0 {
		im.info.Notes = append(im.info.Notes, "The file gives no target for "+english.Count(untraced, "redirect")+
			", so the pages behind may pass for orphans.")
	}
}

// findAssets marks the URLs that are used only as images, scripts or styles, directly or through redirects.
func (im *Import) findAssets(ctx context.Context) error {
	shown, visited := make([]bool, len(im.pages)), make([]bool, len(im.pages))
	err := im.eachBatch(ctx, func(pages []page, links []pageLinks) error {
		for i, p := range pages {
			visited[p.id] = visited[p.id] || p.sources != 0
			for _, link := range links[i].links {
				if link.Kind.Asset() {
					im.markChain(shown, link.To)
				} else if link.Kind != site.Redirect {
					im.markChain(visited, link.To)
				}
			}
		}
		return nil
	})
	for id := range im.pages {
		im.pages[id].asset = shown[id] && !visited[id]
	}
	return err
}

func (im *Import) markChain(marked []bool, id site.PageID) {
	for ; id != noPage && !marked[id]; id = im.pages[id].redirectTo {
		marked[id] = true
	}
}

func (im *Import) urlOf(id site.PageID) string {
	if id == noPage {
		return ""
	}
	return im.pages[id].url
}

// infer returns the state and response that a crawl would have recorded for a page.
func (im *Import) infer(p page) (r site.Record) {
	r.Entry = site.Entry{ID: p.id, URL: p.url, Internal: p.internal, Sources: p.sources}
	r.RedirectTo, r.Canonical = im.urlOf(p.redirectTo), im.urlOf(p.canonical)
	read := p.linkCount > 0 // If it has links, the other tool read it, whatever status a row gives.
	switch {
	case p.answer > failed:
		p.answered(&r, int(p.answer))
	case r.RedirectTo != "" && !p.refreshes:
		p.answered(&r, http.StatusMovedPermanently)
	case p.answer == blocked && !read:
		r.State = site.Blocked
	case p.answer == failed && !read:
		r.State, r.Reason = site.Failed, "the file says that it gave no answer"
	case !p.internal:
		r.State, r.Cause, r.Reason = site.Skipped, site.CauseExternal, "on another site"
	case p.asset:
		r.State, r.Cause, r.Reason = site.Skipped, site.CauseAsset, "an image, script or style"
	case p.answer == notRequested && !read:
		r.State, r.Reason = site.Skipped, "the file gives no status for it"
	default:
		p.answered(&r, http.StatusOK)
	}
	return r
}

func (p page) answered(r *site.Record, status int) {
	r.Status, r.State = status, site.Fetched
	extension := strings.ToLower(path.Ext(weburl.Split(p.url).Path))
	if download := r.OK() && p.linkCount == 0 && slices.Contains(downloads, extension); download || p.asset || !p.internal {
		r.State = site.Checked
	} else if r.OK() {
		r.HTML, r.ContentType = true, "text/html"
	}
}
