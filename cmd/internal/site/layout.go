package site

import (
	"html/template"
	"slices"

	"example.com/protocols/cmd/internal/site/page"
)

// block is one top-level part of a page, such as a paragraph, a table or a scene.
type block struct {
	kind blockKind
	html template.HTML

	directive page.Part // if the block comes from a directive
	table     table     // if it is a table
	title     phrase    // of a heading or a fold
	level     int       // of a heading
	id        string    // of a heading
	variant   string    // "python" or "go", if it is code under that label
	isOutput  bool      // it is what a command prints
}

type blockKind int

const (
	proseBlock   blockKind = iota // a paragraph, a list, or code that is part of the text
	cardBlock                     // code, a frame or a figure, which can stand beside its prose
	wideBlock                     // a scene, a table or the chart, which takes the whole width
	headingBlock                  // starts a section or a column
	heroBlock                     // the scene on the home page's first screen
	columnsBlock                  // says that the subsections after it are columns
	ruleBlock                     // a horizontal rule, which also ends the columns
	foldStart                     // <details> with its <summary>
	foldEnd                       // </details>
)

// row is one horizontal band of a page. It has Wide, or Columns, or else Prose and Cards.
type row struct {
	Prose   template.HTML
	Cards   []template.HTML
	Wide    template.HTML
	Columns []column
}

// column is a subsection that stands beside others.
type column struct {
	Protocol string
	Rows     []row
}

func joinHTML(blocks []block) template.HTML {
	var html template.HTML
	for _, b := range blocks {
		html += b.html
	}
	return html
}

// joinFolds turns the blocks from each foldStart to its foldEnd into one block.
func joinFolds(blocks []block) []block {
	var joined []block
	for len(blocks) > 0 {
		first := blocks[0]
		blocks = blocks[1:]
		end := -1
		if first.kind == foldStart {
			end = slices.IndexFunc(blocks, func(b block) bool { return b.kind == foldEnd })
		}
		if end >= 0 {
			summary := "<summary>" + first.title.HTML() + "</summary>"
			first = block{kind: proseBlock, html: `<details class="fold">` + summary + joinHTML(blocks[:end]) + "</details>"}
			blocks = blocks[end+1:]
		}
		joined = append(joined, first)
	}
	return joined
}

// joinOutputs handles a command in Python and in Go where each has an output of
// its own. It makes each output a part of its command's card, to be hidden with it.
func joinOutputs(blocks []block) []block {
	var joined []block
	for len(blocks) > 0 {
		if !startsWithTwoOutputs(blocks) {
			joined = append(joined, blocks[0])
			blocks = blocks[1:]
			continue
		}
		for run := range slices.Chunk(blocks[:4], 2) {
			html := `<div data-variant="` + template.HTML(run[0].variant) + `">` + joinHTML(run) + "</div>"
			joined = append(joined, block{kind: cardBlock, html: html, variant: run[0].variant})
		}
		blocks = blocks[4:]
	}
	return joined
}

func startsWithTwoOutputs(b []block) bool {
	return len(b) >= 4 && b[0].variant != "" && b[1].isOutput && b[2].variant != "" && b[3].isOutput
}

// splitSections cuts a page before each heading, except the headings of columns.
func splitSections(blocks []block) [][]block {
	var sections [][]block
	for len(blocks) > 0 {
		if blocks[0].kind == headingBlock || sections == nil {
			sections = append(sections, nil)
		}
		count := 1
		if blocks[0].kind == columnsBlock {
			_, count = splitColumns(blocks)
		}
		last := len(sections) - 1
		sections[last] = append(sections[last], blocks[:count]...)
		blocks = blocks[count:]
	}
	return sections
}

// splitColumns reads the columns after blocks[0], which is a columnsBlock. It
// returns the blocks of each column, and how many blocks it has used in all.
func splitColumns(blocks []block) (columns [][]block, used int) {
	if len(blocks) < 2 || blocks[1].kind != headingBlock {
		return nil, 1
	}
	level := blocks[1].level
	for used = 1; used < len(blocks); used++ {
		b := blocks[used]
		isHeading := b.kind == headingBlock
		switch {
		case b.kind == ruleBlock:
			return columns, used + 1
		case b.kind == columnsBlock, isHeading && b.level < level:
			return columns, used
		case isHeading && b.level == level:
			columns = append(columns, nil)
		}
		last := len(columns) - 1
		columns[last] = append(columns[last], b)
	}
	return columns, used
}

// arrangeRows puts the cards of a section in one row with the prose that comes before them.
func arrangeRows(blocks []block) []row {
	var rows []row
	var current row
	endRow := func() {
		if current.Prose != "" || current.Cards != nil {
			rows = append(rows, current)
		}
		current = row{}
	}
	for len(blocks) > 0 {
		b := blocks[0]
		used := 1
		switch b.kind {
		case cardBlock:
			if b.variant == "python" && current.Cards != nil { // A new pair starts, Python first.
				endRow()
			}
			current.Cards = append(current.Cards, b.html)
		case proseBlock:
			if current.Cards != nil {
				endRow()
			}
			current.Prose += b.html
		case columnsBlock:
			var groups [][]block
			groups, used = splitColumns(blocks)
			var columns []column
			for _, group := range groups {
				columns = append(columns, column{Protocol: protocolOf(group[0].title), Rows: arrangeRows(group)})
			}
			endRow()
			rows = append(rows, row{Columns: columns})
		default:
			endRow()
			rows = append(rows, row{Wide: b.html})
		}
		blocks = blocks[used:]
	}
	endRow()
	return rows
}
