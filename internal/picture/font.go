package picture

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/gonum/spatial/r2"
)

const (
	haloWidth = 1.5
	em        = fixed.Int26_6(1024 << 6) // glyphs are read at this size, and then scaled
)

var regularFont, boldFont = lazyFont(goregular.TTF), lazyFont(gobold.TTF)

func lazyFont(file []byte) func() *sfnt.Font {
	return sync.OnceValue(func() *sfnt.Font {
		parsed, err := sfnt.Parse(file)
		if err != nil {
			panic(err) // the file is compiled in
		}
		return parsed
	})
}

// glyph returns a character's glyph and its width in ems. One that the font lacks is given the room of the widest
// scripts, since the viewer of an SVG may have it.
func glyph(f *sfnt.Font, buffer *sfnt.Buffer, r rune) (sfnt.GlyphIndex, float64) {
	index, err := f.GlyphIndex(buffer, r)
	if err != nil || index == 0 {
		return 0, 1
	}
	advance, err := f.GlyphAdvance(buffer, index, em, font.HintingNone)
	if err != nil {
		return 0, 1
	}
	return index, float64(advance) / float64(em)
}

// textWidth returns the room to keep for a text. It allows for an SVG's viewer having a slightly wider font.
func textWidth(content string, size float64) (ems float64) {
	var buffer sfnt.Buffer
	for _, r := range content {
		_, advance := glyph(regularFont(), &buffer, r)
		ems += advance
	}
	return 1.05 * ems * size
}

// fitted shortens a label to that room. It returns "" if too little of it would be left.
func fitted(content string, room float64) string {
	const fewest = 7
	for most := len([]rune(content)); textWidth(shorten(content, most), labelSize) > room; most-- {
		if most <= fewest {
			return ""
		}
		content = shorten(content, most-1)
	}
	return content
}

// outlines returns the shapes of a text's letters, as polygons.
func (t text) outlines() (polygons [][]r2.Vec) {
	f, pen := regularFont(), 0.0
	if t.bold {
		f = boldFont()
	}
	var buffer sfnt.Buffer
	for _, r := range t.content {
		index, advance := glyph(f, &buffer, r)
		if segments, err := f.LoadGlyph(&buffer, index, em, nil); err == nil {
			polygons = append(polygons, flatten(segments, pen)...)
		}
		pen += advance
	}
	turn, shift := r2.NewRotation(t.angle, r2.Vec{}), r2.Vec{X: -t.align * pen * t.size, Y: t.baseline()}
	for _, polygon := range polygons {
		for i, p := range polygon {
			polygon[i] = r2.Add(t.at, turn.Rotate(r2.Add(shift, r2.Scale(t.size, p))))
		}
	}
	return polygons
}

// flatten turns a TrueType glyph, whose curves are all quadratic, into polygons measured in ems.
func flatten(segments sfnt.Segments, pen float64) (polygons [][]r2.Vec) {
	point := func(p fixed.Point26_6) r2.Vec {
		return r2.Vec{X: pen + float64(p.X)/float64(em), Y: float64(p.Y) / float64(em)}
	}
	for _, segment := range segments {
		if segment.Op == sfnt.SegmentOpMoveTo {
			polygons = append(polygons, nil)
		}
		last := &polygons[len(polygons)-1]
		if segment.Op != sfnt.SegmentOpQuadTo {
			*last = append(*last, point(segment.Args[0]))
			continue
		}
		from, via, to := (*last)[len(*last)-1], point(segment.Args[0]), point(segment.Args[1])
		for _, part := range []float64{0.25, 0.5, 0.75, 1} {
			*last = append(*last, between(between(from, via, part), between(via, to, part), part))
		}
	}
	return polygons
}

func between(a, b r2.Vec, part float64) r2.Vec { return r2.Add(a, r2.Scale(part, r2.Sub(b, a))) }
