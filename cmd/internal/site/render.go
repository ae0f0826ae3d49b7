package site

import (
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/site/figure"
	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/docs"
)

// renderer makes the HTML of one page in one view.
type renderer struct {
	site      *Site
	view      string
	languages []string // those of the view
	name      string   // such as "11.1" or "source/mcp/go.mod"
	root      string   // the path from the page to the site's root, such as "../"

	ids         idSet    // for scenes, frames, table rows and the chart
	sourcePages []string // the source pages that the page links to, so far
}

func (s *Site) newRenderer(view, name string) *renderer {
	return &renderer{
		site:      s,
		view:      view,
		languages: languagesOf(view),
		name:      name,
		root:      strings.Repeat("../", 1+strings.Count(name, "/")),
	}
}

// idSet gives out HTML ids that are unique within a page.
type idSet struct {
	prefix string
	uses   map[string]int
}

// add returns an id for name. A repeated name gets a number, as a repeated heading does on a git host.
func (ids *idSet) add(name string) string {
	if ids.uses == nil {
		ids.uses = map[string]int{}
	}
	earlier := ids.uses[name]
	ids.uses[name]++
	if earlier > 0 {
		name = fmt.Sprint(name, "-", earlier)
	}
	return ids.prefix + name
}

// markdownPage returns the whole HTML page of a lesson or a page of the manual.
func (r *renderer) markdownPage() (template.HTML, error) {
	var translations [][]block
	for _, lang := range r.languages {
		blocks, err := r.readBlocks(lang)
		if err != nil {
			return "", err
		}
		translations = append(translations, blocks)
	}
	blocks := pairBlocks(translations)
	for i := range blocks {
		if err := r.finishBlock(&blocks[i]); err != nil {
			return "", fmt.Errorf("%s.md: %s: %w", r.name, strings.TrimSpace(blocks[i].directive.Comment), err)
		}
	}
	blocks = r.addLegend(joinFolds(blocks))

	data := r.newPageData()
	heroAt := slices.IndexFunc(blocks, func(b block) bool { return b.kind == heroBlock })
	if heroAt >= 0 {
		data.Hero = &hero{Introduction: joinHTML(blocks[:heroAt]), Scene: blocks[heroAt].html}
		blocks = blocks[heroAt+1:]
	}
	for _, section := range splitSections(blocks) {
		data.Sections = append(data.Sections, arrangeRows(section))
		first := section[0]
		if first.level == 2 || first.level == 3 {
			data.Contents = append(data.Contents, link{Title: first.title, URL: "#" + first.id, Minor: first.level == 3})
		}
	}
	return execute(r.view, "page", data)
}

// addLegend explains the stars under the title of a page whose headings have any.
func (r *renderer) addLegend(blocks []block) []block {
	isStarred := func(b block) bool { return b.kind == headingBlock && strings.HasPrefix(b.title.String(), "★") }
	if !slices.ContainsFunc(blocks, isStarred) {
		return blocks
	}
	legend := `<p class="legend">` + message(r.view, "site.legend").HTML() + "</p>"
	return slices.Insert(blocks, 1, block{kind: proseBlock, html: legend})
}

// finishBlock writes the HTML of a table or a directive. These are drawn once
// for all the languages of the view, after the translations have been paired.
func (r *renderer) finishBlock(b *block) error {
	var err error
	if b.table != nil {
		for _, cells := range b.table[1:] {
			cells[0].RowID = r.ids.add("site:row")
		}
		b.html, err = execute(r.view, "table", b.table)
		return err
	}
	args := b.directive.Args
	switch b.directive.Directive {
	case "code":
		b.html, err = r.codeExcerpt(b.directive)
	case "frame":
		b.html, err = r.singleFrame(args)
	case "figure":
		b.html, err = r.figure(strings.Join(args, " "))
	case "scene", "hero":
		b.html, err = r.recordedScene(args)
	case "choose":
		b.html, err = execute(r.view, "chart", r.chartNode(nil))
	}
	return err
}

// codeCard is code under a caption.
type codeCard struct {
	Caption, URL   string
	Language, Code string
}

// Variant returns "go" or "python" if the card is for readers of that language, and otherwise "".
func (c codeCard) Variant() string {
	for _, name := range []string{strings.ToLower(c.Caption), c.Language} {
		if name == "go" || name == "python" {
			return name
		}
	}
	return ""
}

// codeExcerpt draws the code of a code directive, with its comments in each
// language of the view. Code that has none to translate is shown once.
func (r *renderer) codeExcerpt(directive page.Part) (template.HTML, error) {
	text, err := r.englishText(directive)
	if err != nil {
		return "", err
	}
	_, fenced, _ := strings.Cut(strings.TrimRight(text, "`\r\n"), "```")
	language, code, _ := strings.Cut(strings.TrimLeft(fenced, "`"), "\n")
	file := directive.Args[0]
	card := codeCard{Caption: file, URL: r.sourceURL(r.languages[0], file), Language: strings.TrimSpace(language)}

	// Link to the line where the excerpt starts.
	whole, err := fs.ReadFile(source.FS, file)
	if err == nil {
		firstLine, _, _ := strings.Cut(code, "\n")
		before, _, found := strings.Cut(string(whole), firstLine)
		if found && before != "" {
			card.URL += fmt.Sprint("#L", strings.Count(before, "\n")+1)
		}
	}

	var cards []template.HTML
	for _, lang := range r.languages {
		card.Code = docs.TranslateComments(lang, file, code)
		html, err := execute(r.view, "code", card)
		if err != nil {
			return "", err
		}
		cards = append(cards, html)
	}
	return sideBySide(slices.Compact(cards)), nil
}

// englishText returns what "make docs" wrote under a directive in the English
// page. Only there are the lines of an excerpt the same as in its file.
func (r *renderer) englishText(directive page.Part) (string, error) {
	markdown, _, err := r.readMarkdown("en")
	if err != nil {
		return "", err
	}
	for _, part := range page.Split(string(markdown)) {
		if part.Comment == directive.Comment {
			return part.Text, nil
		}
	}
	return directive.Text, nil
}

// figure returns a figure's image in each language of the view.
func (r *renderer) figure(name string) (template.HTML, error) {
	var images []template.HTML
	for _, lang := range r.languages {
		drawn, err := figure.Draw(lang, name)
		if err != nil {
			return "", err
		}
		drawn.Path = r.root + drawn.Path
		image, err := execute(lang, "figure", drawn)
		if err != nil {
			return "", err
		}
		images = append(images, image)
	}
	return sideBySide(images), nil
}
