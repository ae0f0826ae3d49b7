package site

import (
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"example.com/protocols/docs"
)

// searchIndexFile is a script rather than JSON, because a page that was opened
// from disk may load a script but may not fetch a file.
const searchIndexFile = "assets/search-index.js"

// searchEntry is one thing that a search can find: a section, or a row of a table.
type searchEntry struct {
	Lang   string `json:"lang"`
	Page   string `json:"page"`
	Anchor string `json:"anchor"`
	Within string `json:"within"` // the title of the page, and of the section if this is a row
	Title  string `json:"title"`
	Text   string `json:"text"`
	// Names are what a row explains: a term, or an error's code or words.
	Names []string `json:"names,omitempty"`
}

func (s *Site) buildSearchIndex() ([]byte, error) {
	var entries []searchEntry
	for _, lang := range docs.Languages {
		for _, name := range s.Pages() {
			blocks, err := s.newRenderer(lang, name).readBlocks(lang)
			if err != nil {
				return nil, err
			}
			entries = append(entries, searchEntries(searchEntry{Lang: lang, Page: name, Within: s.title(lang, name)}, blocks)...)
		}
	}
	index, err := json.Marshal(entries)
	return fmt.Appendf(nil, "/* %s */\nwindow.searchIndex = %s;\n", mark, index), err
}

// searchEntries returns an entry for each section and table row of one page.
// The entries are copies of base, which says which page that is.
func searchEntries(base searchEntry, blocks []block) []searchEntry {
	var sections, rows []searchEntry
	for _, b := range blocks {
		if b.kind == headingBlock || sections == nil {
			section := base
			section.Anchor = b.id
			section.Title = b.title.String()
			sections = append(sections, section)
			continue
		}
		section := &sections[len(sections)-1]
		section.Text += visibleText(b.html) + " " + generatedText(b.directive.Text) + " "
		for i, cells := range b.table {
			if i == 0 {
				continue // the column headings
			}
			row := base
			row.Names = rowNames(base.Page, cells)
			row.Anchor = cells[0].ID
			row.Title = cells[0].Text
			if row.Title == "" && len(rows) > 0 { // The row continues the one above.
				row.Title = rows[len(rows)-1].Title
			}
			if section.Title != base.Within {
				row.Within += " › " + section.Title
			}
			var texts []string
			for _, c := range cells[1:] {
				if c.Text != "" {
					texts = append(texts, c.Text)
				}
			}
			row.Text = strings.Join(texts, " · ")
			rows = append(rows, row)
		}
	}
	for i := range sections {
		sections[i].Text = strings.Join(strings.Fields(sections[i].Text), " ")
	}
	return append(sections, rows...)
}

// rowNames returns what a row explains, if its page is one for looking things up.
func rowNames(page string, cells []cell) []string {
	var names []string
	switch page {
	case "manual/glossary": // the term in each language, and its fields on the wire
		for _, c := range []cell{cells[0], cells[1], cells[3]} {
			names = append(names, strings.Split(strings.ReplaceAll(c.Text, "、", ", "), ", ")...)
		}
	case "manual/errors": // the code and its name
		names = []string{cells[0].Text}
		if !strings.HasPrefix(cells[1].Text, "HTTP ") { // Some tables have a status there, which many codes share.
			names = append(names, cells[1].Text)
		}
	case "manual/troubleshooting": // the symptom, and the messages that it quotes
		names = []string{cells[0].Text}
		for _, quoted := range quotation.FindAllString(string(cells[0].HTML), -1) {
			names = append(names, visibleText(template.HTML(quoted)))
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

var (
	quotation = regexp.MustCompile(`<code>.*?</code>|&quot;.*?&quot;|“[^”]*”`)
	htmlTag   = regexp.MustCompile(`<[^>]*>`)
	// decoration matches what is not words in the text under a directive: code
	// fences, link targets, emphasis, and the lines and arrows of diagrams.
	decoration = regexp.MustCompile("```\\w*|\\]\\([^)]*\\)|!?\\[`?|\\*\\*|[`\\\\│─╌▶◀←↑]")
)

func visibleText(markup template.HTML) string {
	return html.UnescapeString(htmlTag.ReplaceAllString(string(markup), ""))
}

// generatedText returns the words and field names of a scene, a frame or a code excerpt.
func generatedText(markdown string) string {
	return decoration.ReplaceAllString(markdown, "")
}
