// Package docgen is "make docs": it keeps the pages true to the code and the wire.
//
// [Record] plays a scene and says whether its stored transcript still holds.
// [Refresh] writes a page's generated blocks from the real files and those
// transcripts. TestDocsAreFresh in cmd/protocols runs both.
package docgen

import (
	"fmt"
	"io/fs"
	"path"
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

func generate(repo fs.FS, name string, part page.Part) (string, error) {
	lang := "en"
	if strings.HasPrefix(name, "docs/zh/") {
		lang = "zh"
	}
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
		file, root := part.Args[0], strings.Repeat("../", strings.Count(name, "/"))
		return fmt.Sprintf("[`%s`](%s)\n\n%s", file, root+file, fenced(language(file), code)), nil
	case "scene":
		scene, err := page.Scene(folder, lang, part.Args)
		return narrate(lang, part.Args, scene), err
	case "hero":
		scene, err := page.Scene(folder, lang, part.Args)
		return summarize(lang, part.Args, scene), err
	case "figure":
		drawn, err := figure.Draw(lang, strings.Join(part.Args, " "))
		root := strings.Repeat("../", strings.Count(name, "/"))
		return fmt.Sprintf("![%s](%sdocs/%s)", escape(drawn.Description), root, drawn.Path), err
	case "frame":
		message, err := page.Frame(folder, lang, part.Args)
		return traffic(lang, story.Step{Messages: []story.Message{message}}), err
	default:
		return chart(lang), nil
	}
}

func language(file string) string {
	if path.Ext(file) == ".py" {
		return "python"
	}
	return strings.TrimPrefix(path.Ext(file), ".")
}

// opening returns a scene's title, the command that plays it, and its sequence diagram.
func opening(lang string, args []string, scene story.Scene) string {
	diagram := drawing(lang, func(p *view.Printer) { p.Diagram(scene) })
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
	return drawing(lang, func(b *view.Printer) { _ = b.Traffic(step) }) // Only a pause can fail.
}

// drawing returns what draw puts on the terminal's printer, as a code block.
func drawing(lang string, draw func(*view.Printer)) string {
	var out strings.Builder
	draw(view.NewPrinter(&out, lang))
	if out.Len() == 0 {
		return ""
	}
	return fenced("text", dedent(out.String()))
}

// chart lists each question with where a yes and a no lead.
func chart(lang string) string {
	text := func(id string) string { return docs.Text(lang, id) }
	rows := [][]string{{text("site.question"), text("site.yes"), text("site.no")}}
	for _, q := range []struct {
		question choose.Question
		given    choose.Answers
		layer    int
	}{{choose.Tools, choose.Answers{}, 0}, {choose.Shared, choose.Answers{choose.Tools: true}, 0},
		{choose.Agents, choose.Answers{}, 1}, {choose.Strangers, choose.Answers{}, 2}} {
		row := []string{text("choose.question." + string(q.question))}
		for _, yes := range []bool{true, false} {
			q.given[q.question] = yes
			advice := q.given.Advise()[q.layer]
			cell := text("choose.reason." + advice.Reason)
			if next, _ := q.given.Next(); q.question == choose.Tools && next == choose.Shared {
				cell = text("site.next_question")
			} else if advice.Needed {
				cell = "✓ " + strings.ToUpper(advice.Layer) + " · " + cell
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return table(rows)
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
