package report

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/testkit/testcrawl"
	"sitegraph/internal/testkit/testsite"
)

func pngOf(width, height int) []byte {
	var file bytes.Buffer
	lo.Must0(png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
	return file.Bytes()
}

func TestALogoIsRedrawnWithinItsSize(t *testing.T) {
	var asJPEG, asGIF bytes.Buffer
	lo.Must0(jpeg.Encode(&asJPEG, image.NewGray(image.Rect(0, 0, 40, 600)), nil))
	lo.Must0(gif.Encode(&asGIF, image.NewGray(image.Rect(0, 0, 3, 2)), nil))
	for want, file := range map[image.Point][]byte{{900, 1}: pngOf(3000, 1), {20, 300}: asJPEG.Bytes(), {3, 2}: asGIF.Bytes()} {
		logo := lo.Must(redrawLogo(bytes.NewReader(append(file, "<script>"...))))
		if size := lo.Must(png.Decode(bytes.NewReader(logo))).Bounds().Size(); size != want || bytes.Contains(logo, []byte("script")) {
			t.Errorf("got %v, want %v and only pixels", size, want)
		}
	}
}

func TestABadLogoIsRefusedWithItsCause(t *testing.T) {
	huge := pngOf(1, 1) // whose header then claims 50,000 pixels each way
	binary.BigEndian.PutUint64(huge[16:], 50_000<<32|50_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "no PNG"},
		{[]byte(`<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>`), "no PNG"},
		{append(pngOf(1, 1), make([]byte, maxLogoBytes)...), "over 2 MB"},
		{huge, "16 million"},
		{pngOf(50, 50)[:45], "can't be read as PNG"},
	} {
		if _, err := redrawLogo(bytes.NewReader(c.file)); site.CodeOf(err) != site.Invalid || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestNamesStayTextAndARefusalChangesNothing(t *testing.T) {
	s := testcrawl.Site(t, "/", testsite.Routes{"/": testsite.Page()})
	lo.Must0(ChangeLetterhead(t.Context(), s.Site(), LetterheadChange{Author: new(`Lee"}</style><b id=x>`), Logo: bytes.NewReader(pngOf(2, 2))}))
	lo.Must0(ChangeLetterhead(t.Context(), s.Site(), LetterheadChange{Client: new(" Tea & Co ")}))
	for _, change := range []LetterheadChange{{Client: new("Other"), Logo: strings.NewReader("x")}, {Client: new("Other\nline")}} {
		if ChangeLetterhead(t.Context(), s.Site(), change) == nil {
			t.Errorf("%+v was taken", change)
		}
	}
	whole := written(t, s)
	requireAll(t, whole, "<bdi>Tea &amp; Co</bdi>", `<img class="logo" src="data:image/png;base64,`, "&lt;b id=x&gt;")
	if strings.Count(whole, "</style>") != 1 || strings.Contains(whole, `Lee"`) || strings.Contains(whole, "<b id") {
		t.Error("a name became markup")
	}
}
