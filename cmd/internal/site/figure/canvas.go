package figure

import (
	"fmt"
	"html"
	"strings"

	"example.com/protocols/docs"
)

// width is the same for every figure, and is narrow enough to read on a phone.
const width = 420

// The colours that a shape can have. Each is a class in [style].
const (
	plain = "plain"
	mcp   = "mcp"
	a2a   = "a2a"
	anp   = "anp"
	red   = "red"
)

// style follows the reader's light or dark theme.
const style = `svg { --paper: #ffffff; --ink: #22252b; --soft: #62666f; --mcp: #12763f; --a2a: #1d5bc9; --anp: #a8238c; --red: #b42b20 }
@media (prefers-color-scheme: dark) {
  svg { --paper: #20242d; --ink: #e1e3e8; --soft: #9ba1ad; --mcp: #5bd08d; --a2a: #7fb0ff; --anp: #ef8bda; --red: #ff9187 }
}
svg { font: 14px system-ui, "Segoe UI", Roboto, "Liberation Sans", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif }
.plain { color: var(--soft) } .mcp { color: var(--mcp) } .a2a { color: var(--a2a) } .anp { color: var(--anp) } .red { color: var(--red) }
.paper { fill: var(--paper) }
.box { fill: currentColor; fill-opacity: 0.09; stroke: currentColor; stroke-width: 1.3 }
.group { fill: none; stroke: currentColor; stroke-dasharray: 5 4 }
line { stroke: currentColor; stroke-width: 1.4 }
polygon { fill: currentColor }
text { fill: var(--ink); text-anchor: middle; dominant-baseline: central }
.title { font-size: 16px; font-weight: 700 }
.label { fill: currentColor; font-size: 13px }`

// point is a place on the canvas, in pixels from the top left corner.
type point struct{ x, y int }

func at(x, y int) point { return point{x: x, y: y} }

// canvas collects the shapes of one figure.
type canvas struct {
	lang, name string
	shapes     strings.Builder
}

// words returns one of the figure's labels in the canvas's language.
func (c *canvas) words(key string) string {
	return docs.Text(c.lang, "figure."+c.name+"."+key)
}

// text writes words centred on a point. A newline starts another line.
func (c *canvas) text(class string, centre point, words string) {
	const lineHeight = 18
	lines := strings.Split(words, "\n")
	y := centre.y - (len(lines)-1)*lineHeight/2
	for _, line := range lines {
		fmt.Fprintf(&c.shapes, "<text class=%q x=\"%d\" y=\"%d\">%s</text>\n", class, centre.x, y, html.EscapeString(line))
		y += lineHeight
	}
}

func (c *canvas) title(words string) { c.text("title", at(width/2, 26), words) }

func (c *canvas) label(colour string, centre point, words string) {
	c.text("label "+colour, centre, words)
}

func (c *canvas) rectangle(class string, centre point, width, height int) {
	fmt.Fprintf(&c.shapes, "<rect class=%q x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"8\"/>\n",
		class, centre.x-width/2, centre.y-height/2, width, height)
}

// box draws a filled rectangle with words in it.
func (c *canvas) box(colour string, centre point, width, height int, words string) {
	c.rectangle("box "+colour, centre, width, height)
	c.text(colour, centre, words)
}

// group draws a dashed outline around things that belong together, with their name at its top.
func (c *canvas) group(centre point, width, height int, name string) {
	c.rectangle("group "+plain, centre, width, height)
	c.label(plain, at(centre.x, centre.y-height/2+17), name)
}

func (c *canvas) line(colour string, from, to point) {
	fmt.Fprintf(&c.shapes, "<line class=%q x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\"/>\n", colour, from.x, from.y, to.x, to.y)
}

// arrow draws a horizontal or vertical line with a head at its end.
func (c *canvas) arrow(colour string, from, to point) {
	degrees := 0
	switch {
	case to.y > from.y:
		degrees = 90
	case to.x < from.x:
		degrees = 180
	case to.y < from.y:
		degrees = 270
	}
	c.line(colour, from, to)
	fmt.Fprintf(&c.shapes, "<polygon class=%q points=\"0,0 -9,-4 -9,4\" transform=\"translate(%d %d) rotate(%d)\"/>\n",
		colour, to.x, to.y, degrees)
}

// twoWayArrow draws an arrow with a head at each end.
func (c *canvas) twoWayArrow(colour string, a, b point) {
	c.arrow(colour, a, b)
	c.arrow(colour, b, a)
}

// svg returns the finished image.
func (c *canvas) svg(height int) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d" lang="%[3]s">
<!-- Made by protocols docs -->
<title>%[4]s</title>
<style>
%[5]s
</style>
<rect class="paper" width="%[1]d" height="%[2]d" rx="10"/>
%[6]s</svg>
`, width, height, c.lang, html.EscapeString(c.words("description")), style, c.shapes.String())
}
