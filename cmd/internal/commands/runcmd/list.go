package runcmd

import (
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/scenario"
)

// list prints every scene of the selected sections, and marks the core ones.
func list(app *cli.App, selections []selection, asJSON bool) error {
	printer := view.NewPrinter(app.Out, app.Lang)
	for _, selected := range selections {
		section := selected.section
		var rows [][]string
		for _, scene := range section.Scenes {
			title := section.SceneTitle(scene.ID)
			if asJSON {
				if err := app.JSON(map[string]any{"section": section.ID, "scene": scene.ID, "core": scene.Core, "title": title}); err != nil {
					return err
				}
				continue
			}
			mark := "  "
			if scene.Core {
				mark = "★ "
			}
			rows = append(rows, []string{mark + term.Pad(scene.ID, len("transports")), title})
		}
		if !asJSON {
			printer.Paragraph("", term.Bold, section.ID+"  "+section.Title)
			printer.Table("    ", rows, false)
			app.Printf("\n")
		}
	}
	if !asJSON {
		printer.Paragraph("", term.Plain, app.Text("run.legend"))
	}
	return nil
}

// Map prints an overview of the course, and the next command to type. progress,
// if not empty, says how far the reader is with the exercises.
func Map(app *cli.App, progress, next string) {
	printer := view.NewPrinter(app.Out, app.Lang)
	printer.Paragraph("", term.Bold, app.Text("run.map.title"))
	printer.Paragraph("", term.Plain, app.Text("run.map.picture")+"\n")
	var rows [][]string
	for _, section := range scenario.Sections {
		rows = append(rows, []string{command("run", section.ID), story.Open(app.Lang, section).Title})
	}
	printer.Table("  ", append(rows,
		[]string{"", ""},
		[]string{command("docs"), app.Text("run.map.docs")},
		[]string{command("example"), app.Text("run.map.example")},
		[]string{command("exercise"), app.Text("run.map.exercise")},
		[]string{command("check"), app.Text("run.map.check")},
		[]string{command("choose"), app.Text("run.map.choose")},
		[]string{command("--help"), app.Text("run.map.help")},
	), false)
	if progress != "" {
		printer.Paragraph("", term.Plain, "\n"+progress)
	}
	if next == "" {
		next = command("run", scenario.Sections[0].ID)
	}
	printer.Paragraph("", term.Bold, "\n"+app.Text("run.next")+"  "+next)
}
