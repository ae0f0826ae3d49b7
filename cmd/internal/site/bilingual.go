package site

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"example.com/protocols/docs"
)

// phrase is one piece of plain text in each language of a view.
type phrase []translation

type translation struct {
	Lang, Text string
}

// translate makes a phrase by calling text for each language of a view, in order.
func translate(view string, text func(i int, lang string) string) phrase {
	var p phrase
	for i, lang := range languagesOf(view) {
		p = p.with(translation{Lang: lang, Text: text(i, lang)})
	}
	return p
}

// message returns a message of the catalogue in each language of a view.
func message(view, id string, values ...any) phrase {
	return translate(view, func(_ int, lang string) string { return docs.Text(lang, id, values...) })
}

// with adds a translation, unless it is empty or the phrase already has the same words.
func (p phrase) with(t translation) phrase {
	sameWords := func(other translation) bool { return other.Text == t.Text }
	if t.Text == "" || slices.ContainsFunc(p, sameWords) {
		return p
	}
	return append(p, t)
}

// String joins the translations, for places where HTML is not allowed.
func (p phrase) String() string {
	var texts []string
	for _, t := range p {
		texts = append(texts, t.Text)
	}
	return strings.Join(texts, " · ")
}

// HTML returns the escaped text. Several translations each get an element of their own.
func (p phrase) HTML() template.HTML {
	if len(p) <= 1 {
		return template.HTML(template.HTMLEscapeString(p.String()))
	}
	var spans strings.Builder
	for _, t := range p {
		fmt.Fprintf(&spans, `<span lang="%s">%s</span> `, t.Lang, template.HTMLEscapeString(t.Text))
	}
	return template.HTML(`<span class="translations">` + spans.String() + "</span>")
}

// pairBlocks merges the blocks of a page in one or two languages into one list,
// in which each block stands beside its translation.
//
// Both languages have the same headings and directives. If one has more
// paragraphs between two of those, the extra paragraphs stand alone.
func pairBlocks(translations [][]block) []block {
	if len(translations) == 1 {
		return translations[0]
	}
	left := translations[0]
	right := translations[1]
	var paired []block
	for len(left) > 0 || len(right) > 0 {
		switch {
		case len(left) > 0 && len(right) > 0 && left[0].matches(right[0]):
			paired = append(paired, pair(left[0], right[0]))
			left = left[1:]
			right = right[1:]
		case len(right) == 0, len(left) > 0 && !left[0].isStructure():
			paired = append(paired, pair(left[0], block{}))
			left = left[1:]
		default:
			alone := right[0]
			alone.html = sideBySide([]template.HTML{"", alone.html})
			paired = append(paired, alone)
			right = right[1:]
		}
	}
	return paired
}

// matches reports whether other can be the translation of b.
func (b block) matches(other block) bool {
	return b.kind == other.kind && b.directive.Directive == other.directive.Directive
}

// isStructure reports whether a block is one that every translation is sure to have.
func (b block) isStructure() bool {
	return b.kind == headingBlock || b.directive.Directive != ""
}

// pair returns a block that shows both left and its translation.
func pair(left, right block) block {
	paired := left
	for _, t := range right.title {
		paired.title = paired.title.with(t)
	}
	if left.html != right.html { // Code is the same in both languages, and is shown once.
		paired.html = sideBySide([]template.HTML{left.html, right.html})
	}
	for i := range min(len(left.table), len(right.table)) {
		paired.table[i] = append(paired.table[i], right.table[i]...)
	}
	if len(right.table) > len(left.table) {
		paired.table = append(paired.table, right.table[len(left.table):]...)
	}
	return paired
}

// sideBySide puts one piece of HTML for each language in a row. A single piece is returned as it is.
func sideBySide(pieces []template.HTML) template.HTML {
	if len(pieces) == 1 {
		return pieces[0]
	}
	var halves strings.Builder
	for i, piece := range pieces {
		fmt.Fprintf(&halves, `<div lang="%s">%s</div>`, docs.Languages[i], piece)
	}
	return template.HTML(`<div class="pair">` + halves.String() + "</div>")
}
