package site

import "html/template"

// block is one thing on a page, drawn but not yet placed.
type block struct {
	kind      kind
	html      template.HTML
	level     int // of a heading
	title, id string
}

type kind int

const (
	prose   kind = iota
	figure       // code or a frame: it goes beside its prose
	wide         // a scene, a table or the chart
	heading      // starts a section or a column
	columns      // the subheadings that follow are columns
	rule         // ends the columns
)

// row is one band of the page.
type row struct {
	Prose   template.HTML
	Figures []template.HTML
	Wide    template.HTML
	Columns []column
}

// column is a subsection, or a section in one language.
type column struct {
	Lang, Protocol string
	Rows           []row
}

// sections cuts a page before each heading that does not head a column.
func sections(blocks []block) (sections [][]block) {
	for i := 0; i < len(blocks); {
		if blocks[i].kind == heading || i == 0 {
			sections = append(sections, nil)
		}
		n := 1
		if blocks[i].kind == columns {
			_, n = split(blocks[i:])
		}
		last := &sections[len(sections)-1]
		*last, i = append(*last, blocks[i:i+n]...), i+n
	}
	return sections
}

// split returns the columns that blocks starts with, and how many blocks they take.
func split(blocks []block) (groups [][]block, n int) {
	for n = 1; n < len(blocks); n++ {
		b := blocks[n]
		switch {
		case b.kind == heading && (groups == nil || b.level == groups[0][0].level):
			groups = append(groups, nil)
		case b.kind == rule:
			return groups, n + 1
		case groups == nil || b.kind == columns || b.kind == heading && b.level < groups[0][0].level:
			return groups, n
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], b)
	}
	return groups, n
}

// rows puts a section's figures beside the prose that leads up to them.
func rows(blocks []block) (bands []row) {
	var open row
	finish := func(next ...row) {
		if open.Prose != "" || open.Figures != nil {
			bands = append(bands, open)
		}
		bands, open = append(bands, next...), row{}
	}
	for i := 0; i < len(blocks); i++ {
		switch b := blocks[i]; b.kind {
		case figure:
			open.Figures = append(open.Figures, b.html)
		case prose:
			if open.Figures != nil {
				finish()
			}
			open.Prose += b.html
		case columns:
			groups, n := split(blocks[i:])
			var band row
			for _, group := range groups {
				band.Columns = append(band.Columns, column{Protocol: protocolOf(group[0].title), Rows: rows(group)})
			}
			finish(band)
			i += n - 1
		default:
			finish(row{Wide: b.html})
		}
	}
	finish()
	return bands
}
