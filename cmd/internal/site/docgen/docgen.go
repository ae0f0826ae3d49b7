// Package docgen is "make docs": it keeps the pages in step with the code and the traffic.
//
// [Record] plays a scene and says whether its stored transcript still matches.
// [Refresh] writes a page's generated blocks from the real files and those
// transcripts. TestDocsAreFresh in cmd/protocols runs both.
package docgen

import (
	"fmt"
	"io/fs"
	"maps"
	"strings"

	"example.com/protocols/cmd/internal/site/figure"
	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/docs"
	"example.com/protocols/layers/choose"
)

// Refresh returns the Markdown file called name with its generated blocks up to date.
func Refresh(repo fs.FS, name string) (string, error) {
	markdown, err := fs.ReadFile(repo, name)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for _, part := range page.Split(string(markdown)) {
		if !part.Generated() {
			out.WriteString(part.Comment + part.Text)
			continue
		}
		text, err := generate(repo, name, part)
		comment := strings.TrimSpace(part.Comment)
		if err != nil {
			return "", fmt.Errorf("%s: %s: %w", name, comment, err)
		}
		fmt.Fprintf(&out, "%s\n\n%s\n\n%s\n", comment, strings.TrimSpace(text), page.End)
	}
	return out.String(), nil
}

// generate returns the text that belongs under a directive in the file called name.
func generate(repo fs.FS, name string, part page.Part) (string, error) {
	lang := "en"
	if strings.HasPrefix(name, "docs/zh/") {
		lang = "zh"
	}
	root := strings.Repeat("../", strings.Count(name, "/")) // from the file to the repository's root
	folder, err := fs.Sub(repo, "docs")
	if err != nil {
		return "", err
	}
	switch part.Directive {
	case "code":
		code, err := excerpt(repo, part.Args)
		if err != nil {
			return "", err
		}
		file := part.Args[0]
		code = docs.TranslateComments(lang, file, code)
		return fmt.Sprintf("[`%s`](%s)\n\n%s", file, root+file, fenced(page.Language(file), code)), nil
	case "scene":
		scene, err := page.Scene(folder, lang, part.Args)
		return narrate(lang, part.Args, scene), err
	case "hero":
		scene, err := page.Scene(folder, lang, part.Args)
		return summarize(lang, part.Args, scene), err
	case "figure":
		drawn, err := figure.Draw(lang, strings.Join(part.Args, " "))
		return fmt.Sprintf("![%s](%sdocs/%s)", escape(drawn.Description), root, drawn.Path), err
	case "frame":
		message, err := page.Frame(folder, lang, part.Args)
		return traffic(lang, story.Step{Messages: []story.Message{message}}), err
	default:
		return chart(lang), nil
	}
}

// opening returns a scene's title, the command that plays it, and its sequence diagram.
func opening(lang string, args []string, scene story.Scene) string {
	diagram := printed(lang, func(p *view.Printer) { p.Diagram(scene) })
	return strings.TrimSpace(fmt.Sprintf("**%s** · `protocols run %s`\n\n%s", escape(scene.Title), strings.Join(args, " "), diagram))
}

// summarize returns a scene without its steps.
func summarize(lang string, args []string, scene story.Scene) string {
	return opening(lang, args, scene) + "\n\n✓ **" + escape(scene.Outcome) + "**"
}

// narrate returns a whole scene, step by step.
func narrate(lang string, args []string, scene story.Scene) string {
	blocks := []string{opening(lang, args, scene)}
	for i, step := range scene.Steps {
		blocks = append(blocks, fmt.Sprintf("**%d.** %s", i+1, escape(step.Say)), traffic(lang, step), table(step.Table))
	}
	var out strings.Builder
	for _, block := range append(blocks, "✓ **"+escape(scene.Outcome)+"**") {
		if block != "" {
			out.WriteString(block + "\n\n")
		}
	}
	return out.String()
}

func traffic(lang string, step story.Step) string {
	return printed(lang, func(p *view.Printer) {
		_ = p.Traffic(step) // It fails only while it waits for a key, which it never does here.
	})
}

// printed returns what draw prints for a terminal, as a code block.
func printed(lang string, draw func(*view.Printer)) string {
	var out strings.Builder
	draw(view.NewPrinter(&out, lang))
	if out.Len() == 0 {
		return ""
	}
	return fenced("text", dedent(out.String()))
}

// chartRow is one question of the decision chart.
type chartRow struct {
	question choose.Question
	earlier  choose.Answers // the answers that lead to this question
	layer    int            // which of the three pieces of advice the question decides
}

// chart returns the decision chart as a table: each question, and where a yes and a no lead.
func chart(lang string) string {
	rows := [][]string{{docs.Text(lang, "site.question"), docs.Text(lang, "site.yes"), docs.Text(lang, "site.no")}}
	for _, row := range []chartRow{
		{question: choose.Tools, layer: 0},
		{question: choose.Shared, layer: 0, earlier: choose.Answers{choose.Tools: true}},
		{question: choose.Agents, layer: 1},
		{question: choose.Strangers, layer: 2},
	} {
		question := docs.Text(lang, "choose.question."+string(row.question))
		rows = append(rows, []string{question, row.cell(lang, true), row.cell(lang, false)})
	}
	return table(rows)
}

// cell says where one answer to the row's question leads.
func (row chartRow) cell(lang string, answer bool) string {
	answers := choose.Answers{row.question: answer}
	maps.Copy(answers, row.earlier)
	next, _ := answers.Next()
	if row.question == choose.Tools && next == choose.Shared {
		return docs.Text(lang, "site.next_question")
	}
	advice := answers.Advise()[row.layer]
	reason := docs.Text(lang, "choose.reason."+advice.Reason)
	if !advice.Needed {
		return reason
	}
	return "✓ " + strings.ToUpper(advice.Layer) + " · " + reason
}

func table(rows [][]string) string {
	var lines []string
	for i, row := range rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, escape(cell))
		}
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
		if i == 0 {
			lines = append(lines, "|"+strings.Repeat("---|", len(row)))
		}
	}
	return strings.Join(lines, "\n")
}

func fenced(language, code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.Trim(code, "\n") + "\n" + fence
}

// escape keeps plain text from being read as Markdown.
var escape = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "<", `\<`, "|", `\|`, "[", `\[`, "\n", " ").Replace
