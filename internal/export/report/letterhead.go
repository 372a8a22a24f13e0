package report

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	_ "image/gif"  // a format of logos
	_ "image/jpeg" // likewise
	"image/png"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"
	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // likewise

	"sitegraph/internal/site"
	"sitegraph/internal/site/sitedata"
)

// Limits on a letterhead. A small file may unpack to a huge image, so the pixels are limited too.
const (
	maxLogoBytes  = 2 << 20
	maxLogoPixels = 16_000_000
	maxNameLength = 100 // characters
)

// A logo is stored within these pixels, which print sharply at the size that the report gives it.
const logoWidth, logoHeight = 900, 300

// LetterheadChange is an edit of a site's letterhead. A nil part stays as it is.
type LetterheadChange struct {
	Author, Client *string
	Logo           io.Reader
	RemoveLogo     bool
}

// ChangeLetterhead saves an edit. If any part of it is refused, nothing changes.
func ChangeLetterhead(ctx context.Context, data sitedata.Site, change LetterheadChange) (err error) {
	for _, name := range []*string{change.Author, change.Client} {
		if name != nil && !isName(strings.TrimSpace(*name)) {
			return site.Errorf(site.Invalid, "a name on the report has at most %d characters, on one line", maxNameLength)
		}
	}
	var logo []byte
	if change.Logo != nil {
		if logo, err = redrawLogo(change.Logo); err != nil {
			return err
		}
	}
	return data.EditLetterhead(ctx, func(l *site.Letterhead) {
		if change.Author != nil {
			l.Author = strings.TrimSpace(*change.Author)
		}
		if change.Client != nil {
			l.Client = strings.TrimSpace(*change.Client)
		}
		if logo != nil || change.RemoveLogo {
			l.Logo = logo
		}
	})
}

func isName(text string) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= maxNameLength && !strings.ContainsFunc(text, unicode.IsControl)
}

// redrawLogo returns a new PNG with an image's pixels. Nothing else of the user's file reaches a report, so it can carry
// neither a script nor metadata. That is also why SVG is not taken.
func redrawLogo(file io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(file, maxLogoBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxLogoBytes {
		return nil, site.Errorf(site.Invalid, "the logo is over %d MB; choose a smaller file", maxLogoBytes>>20)
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || size.Width < 1 || size.Height < 1 {
		return nil, site.Errorf(site.Invalid, "the logo is no PNG, JPEG, GIF or WebP image; save it as one of those")
	}
	if size.Width > maxLogoPixels/size.Height {
		return nil, site.Errorf(site.Invalid, "the logo has %d × %d pixels, which is over %d million; make it smaller",
			size.Width, size.Height, maxLogoPixels/1_000_000)
	}
	original, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, site.Errorf(site.Invalid, "the logo can't be read as %s (%v); save it again as a PNG", strings.ToUpper(format), err)
	}
	var redrawn bytes.Buffer
	err = png.Encode(&redrawn, shrink(original))
	return redrawn.Bytes(), err
}

func shrink(original image.Image) image.Image {
	size := original.Bounds().Size()
	factor := min(1, logoWidth/float64(max(1, size.X)), logoHeight/float64(max(1, size.Y)))
	width, height := max(1, int(factor*float64(size.X)+0.5)), max(1, int(factor*float64(size.Y)+0.5))
	shrunk := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.CatmullRom.Scale(shrunk, shrunk.Bounds(), original, original.Bounds(), draw.Src, nil)
	return shrunk
}

// Footer returns the line at the foot of each printed page, as a CSS string. Every character is escaped, so none can end it.
func (c *content) Footer() template.CSS {
	var escaped strings.Builder
	for _, r := range strings.Join(lo.Compact([]string{c.Letterhead.Author, siteName(c.Home), day(c.Crawl.StartedAt)}), " · ") {
		fmt.Fprintf(&escaped, `\%06x`, r)
	}
	return template.CSS(`"` + escaped.String() + `"`)
}

// LogoURL returns a letterhead's logo as a data URL, or "".
func LogoURL(l site.Letterhead) template.URL {
	if len(l.Logo) == 0 {
		return ""
	}
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(l.Logo))
}
