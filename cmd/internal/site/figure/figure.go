// Package figure draws the figures of the lessons as SVG images.
//
// Each figure is one function in this file. Its words are in
// docs/LANG/messages/figure.yaml, so one drawing serves both languages. A page
// asks for a figure with <!-- figure NAME -->.
package figure

import (
	"fmt"
	"maps"
	"slices"
)

// drawing is a figure's height in pixels, and the function that draws it.
type drawing struct {
	height int
	draw   func(*canvas)
}

var drawings = map[string]drawing{
	"n-times-m":  {height: 250, draw: drawNTimesM},
	"n-plus-m":   {height: 250, draw: drawNPlusM},
	"host":       {height: 320, draw: drawHost},
	"agent":      {height: 130, draw: drawAgent},
	"task":       {height: 270, draw: drawTask},
	"layers":     {height: 300, draw: drawLayers},
	"federation": {height: 290, draw: drawFederation},
}

// Figure is one drawing in one language.
type Figure struct {
	Path          string // within the docs folder, and within the site
	Description   string // what it shows, for a reader who cannot see it
	Width, Height int
	SVG           string
}

// Names lists the figures.
func Names() []string { return slices.Sorted(maps.Keys(drawings)) }

// Path returns where a figure's image is, within the docs folder and within the site.
func Path(lang, name string) string { return lang + "/figures/" + name + ".svg" }

// Draw returns the figure with this name, with its words in lang.
func Draw(lang, name string) (Figure, error) {
	drawing, ok := drawings[name]
	if !ok {
		return Figure{}, fmt.Errorf("no figure %q; the figures are %q", name, Names())
	}
	c := &canvas{lang: lang, name: name}
	drawing.draw(c)
	return Figure{
		Path:        Path(lang, name),
		Description: c.words("description"),
		Width:       width,
		Height:      drawing.height,
		SVG:         c.svg(drawing.height),
	}, nil
}

// rows are the heights of the three tools and the three applications.
var rows = []int{76, 130, 184}

func drawToolsAndApplications(c *canvas) {
	c.title(c.words("title"))
	tools := []string{c.words("weather"), c.words("files"), "GitHub"}
	applications := []string{"Claude", "Cursor", c.words("yours")}
	for i, y := range rows {
		c.box(plain, at(66, y), 96, 36, tools[i])
		c.box(plain, at(354, y), 96, 36, applications[i])
	}
	c.label(plain, at(width/2, 226), c.words("count"))
}

func drawNTimesM(c *canvas) {
	drawToolsAndApplications(c)
	for _, tool := range rows {
		for _, application := range rows {
			c.line(red, at(114, tool), at(306, application))
		}
	}
}

func drawNPlusM(c *canvas) {
	drawToolsAndApplications(c)
	c.box(mcp, at(210, 130), 64, 144, "MCP")
	for _, y := range rows {
		c.line(mcp, at(114, y), at(178, y))
		c.line(mcp, at(242, y), at(306, y))
	}
}

func drawHost(c *canvas) {
	c.box(plain, at(210, 34), 120, 36, c.words("model"))
	c.twoWayArrow(plain, at(210, 52), at(210, 104))
	c.label(plain, at(274, 78), c.words("function_calling"))
	c.group(at(210, 152), 372, 96, c.words("host"))
	servers := []string{c.words("weather"), c.words("calculator")}
	for i, x := range []int{120, 300} {
		c.box(mcp, at(x, 164), 130, 36, c.words("client"))
		c.twoWayArrow(mcp, at(x, 182), at(x, 264))
		c.label(mcp, at(x+26, 230), "MCP")
		c.box(mcp, at(x, 282), 150, 36, servers[i])
	}
}

func drawAgent(c *canvas) {
	c.box(plain, at(42, 52), 56, 44, c.words("you"))
	c.twoWayArrow(a2a, at(70, 52), at(144, 52))
	c.label(a2a, at(107, 36), "A2A")
	c.box(a2a, at(194, 52), 100, 44, c.words("agent"))
	c.label(plain, at(194, 100), c.words("agent_does"))
	c.twoWayArrow(mcp, at(244, 52), at(318, 52))
	c.label(mcp, at(281, 36), "MCP")
	c.box(mcp, at(362, 52), 88, 44, c.words("calculator"))
	c.label(plain, at(362, 100), c.words("calculator_does"))
}

func drawTask(c *canvas) {
	c.box(a2a, at(60, 90), 88, 36, "submitted")
	c.arrow(a2a, at(104, 90), at(140, 90))
	c.box(a2a, at(184, 90), 88, 36, "working")
	c.arrow(a2a, at(228, 90), at(284, 90))

	c.group(at(346, 112), 124, 196, c.words("ended"))
	c.box(mcp, at(346, 64), 100, 32, "completed")
	c.box(red, at(346, 104), 100, 32, "failed")
	c.box(red, at(346, 144), 100, 32, "canceled")
	c.box(red, at(346, 184), 100, 32, "rejected")

	c.arrow(a2a, at(166, 108), at(166, 176))
	c.label(plain, at(122, 142), c.words("asks"))
	c.arrow(a2a, at(200, 176), at(200, 108))
	c.label(plain, at(238, 142), c.words("reply"))
	c.group(at(142, 216), 256, 80, c.words("paused"))
	c.box(a2a, at(81, 228), 114, 32, "input-required")
	c.box(a2a, at(203, 228), 114, 32, "auth-required")
}

func drawLayers(c *canvas) {
	for i, layer := range []string{anp, a2a, mcp} {
		y := 52 + 98*i
		c.rectangle("box "+layer, at(width/2, y), 388, 68)
		c.text("title", at(width/2, y-13), c.words(layer+".name"))
		c.text(layer, at(width/2, y+14), c.words(layer+".job"))
		if layer != mcp {
			c.arrow(plain, at(width/2, y+34), at(width/2, y+64))
		}
	}
}

func drawFederation(c *canvas) {
	domains := []string{c.words("first"), c.words("second")}
	agents := []string{c.words("sender"), c.words("recipient")}
	for i, x := range []int{86, 334} {
		c.group(at(x, 126), 144, 224, domains[i])
		c.box(anp, at(x, 76), 116, 36, agents[i])
		c.box(anp, at(x, 200), 116, 36, "hub")
	}
	c.arrow(anp, at(50, 94), at(50, 182))
	c.label(plain, at(104, 138), c.words("signs"))
	c.arrow(anp, at(144, 200), at(276, 200))
	c.label(plain, at(210, 168), c.words("forwards"))
	c.arrow(anp, at(370, 182), at(370, 94))
	c.label(plain, at(316, 138), c.words("checks"))
	c.label(plain, at(width/2, 264), c.words("no_centre"))
}
