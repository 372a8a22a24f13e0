package picture

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/export/layout"
)

// SVG writes the picture as one svg element. It has no ids, styles, scripts or outside fonts, so a page can hold
// several, under a strict content security policy.
func (p *Picture) SVG(w io.Writer) error {
	return p.writeSVG(w, r2.Vec{X: width, Y: p.height()}, p.paint)
}

func (p *Picture) writeSVG(w io.Writer, size r2.Vec, paint func(canvas)) error {
	c := svgCanvas{bufio.NewWriter(w), p.theme.paper}
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]v" height="%[2]v" viewBox="0 0 %[1]v %[2]v" role="img"`+
		` aria-label="%[3]s" font-family="Helvetica, Arial, sans-serif">`+"\n",
		num(size.X), num(size.Y), html.EscapeString(p.title+". "+p.subtitle))
	paint(c)
	c.printf("</svg>\n")
	return c.out.Flush()
}

type svgCanvas struct {
	out   *bufio.Writer
	paper Color
}

// printf leaves any error for Flush to report.
func (c svgCanvas) printf(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format, args...) }

// num prints with two decimals at most.
type num float64

func (n num) String() string { return strconv.FormatFloat(rounded(float64(n))+0, 'f', -1, 64) }

func pair(p r2.Vec) string { return num(p.X).String() + " " + num(p.Y).String() }

func (c svgCanvas) boxes(boxes []r2.Box, fill Color) {
	c.printf(`<path fill="%v" shape-rendering="crispEdges" d="`, fill)
	for _, b := range boxes {
		c.printf("M%sH%vV%vH%vz", pair(b.Min), num(b.Max.X), num(b.Max.Y), num(b.Min.X))
	}
	c.printf("\"/>\n")
}

func (c svgCanvas) disc(center r2.Vec, radius float64, fill Color) {
	c.printf(`<circle cx="%v" cy="%v" r="%v" fill="%v"/>`+"\n", num(center.X), num(center.Y), num(radius), fill)
}

func (c svgCanvas) ring(center r2.Vec, radius, thickness float64, stroke Color) {
	c.printf(`<circle cx="%v" cy="%v" r="%v" fill="none" stroke="%v" stroke-width="%v"/>`+"\n",
		num(center.X), num(center.Y), num(radius), stroke, num(thickness))
}

func (c svgCanvas) wedge(w wedge, fill Color) {
	c.printf(`<path fill="%v" d="%s"/>`+"\n", fill, w.path())
}

// path returns the wedge as path data. It draws each arc in two halves, since one arc can't make a full circle.
func (w wedge) path() string {
	at := func(radius, angle float64) string { return pair(r2.Add(w.center, layout.Polar(radius, angle))) }
	half := (w.from + w.to) / 2
	outer := fmt.Sprintf("A%[1]v %[1]v 0 0 1 %[2]sA%[1]v %[1]v 0 0 1 %[3]s", num(w.outer), at(w.outer, half), at(w.outer, w.to))
	inner := fmt.Sprintf("A%[1]v %[1]v 0 0 0 %[2]sA%[1]v %[1]v 0 0 0 %[3]s", num(w.inner), at(w.inner, half), at(w.inner, w.from))
	return "M" + at(w.outer, w.from) + outer + "L" + at(w.inner, w.to) + inner + "z"
}

func (c svgCanvas) lines(lines []line, thickness float64, stroke Color, alpha float64) {
	c.printf(`<path fill="none" stroke="%v" stroke-width="%v" stroke-opacity="%v" d="`, stroke, num(thickness), num(alpha))
	for _, l := range lines {
		c.printf("M%sL%s", pair(l.from), pair(l.to))
	}
	c.printf("\"/>\n")
}

func (c svgCanvas) text(t text) {
	c.printf(`<text x="%v" y="%v" font-size="%v" fill="%v"`, num(t.at.X), num(t.at.Y+t.baseline()), num(t.size), t.color)
	if t.align > 0 {
		c.printf(` text-anchor="%s"`, map[float64]string{0.5: "middle", 1: "end"}[t.align])
	}
	if t.angle != 0 {
		c.printf(` transform="rotate(%v %s)"`, num(t.angle*180/math.Pi), pair(t.at))
	}
	if t.bold {
		c.printf(` font-weight="bold"`)
	}
	if t.halo {
		c.printf(` stroke="%v" stroke-width="%v" stroke-linejoin="round" paint-order="stroke"`, c.paper, 2*haloWidth)
	}
	c.printf(">%s</text>\n", html.EscapeString(t.content))
}
