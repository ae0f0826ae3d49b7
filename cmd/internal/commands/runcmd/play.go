package runcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/scenario"
	"example.com/protocols/layers/wire"
)

// manyAgents is the number of agents above which starting them takes seconds.
const manyAgents = 100

func play(ctx context.Context, app *cli.App, selections []selection, o options) error {
	printer := view.NewPrinter(app.Out, app.Lang)
	printer.Wire = o.wire
	if o.step {
		printer.Pause = func(who string) error {
			_, err := app.Prompt(ctx, app.Text("run.predict", "who", who))
			if errors.Is(err, io.EOF) { // The input has ended, so play the rest without pauses.
				printer.Pause = nil
				return nil
			}
			return err
		}
	}
	for i, selected := range selections {
		if i > 0 {
			app.Printf("\n\n")
		}
		if err := playSection(ctx, app, printer, selected, o); err != nil {
			return err
		}
	}
	return nil
}

func playSection(ctx context.Context, app *cli.App, printer *view.Printer, selected selection, o options) error {
	section := selected.section
	printer.Open(section)
	var summary story.Scene
	for i, scene := range selected.scenes {
		if scene.UsesAgents && o.Agents > manyAgents {
			app.Say("run.many_agents", "agents", o.Agents)
		}
		transcript, playErr := scene.Play(ctx, o.Options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		told := section.Tell(transcript)
		if err := printer.Scene(told); err != nil {
			return err
		}
		if playErr != nil {
			return explainFailure(app, transcript, playErr)
		}
		if i == 0 || scene.ID == section.Diagram {
			summary = told
		}
	}

	printer.Rule(app.Text("run.summary", "scene", summary.ID))
	printer.Diagram(summary)
	app.Printf("\n")
	printNextSteps(app, printer, selected, summary.ID, o.wire)
	app.Printf("\n")
	printExercises(app, printer, section.ID)
	return nil
}

// printNextSteps says what to remember, and what else there is to read and run.
func printNextSteps(app *cli.App, printer *view.Printer, selected selection, sceneID string, wholeMessages bool) {
	section := selected.section
	rows := [][]string{
		{app.Text("run.remember"), section.Remember},
		{app.Text("run.lesson"), command("docs", section.ID)},
		{app.Text("run.source"), section.Source},
	}
	played := sceneIDs(selected.scenes)
	others := filter(section.Scenes, func(s scenario.Scene) bool { return !slices.Contains(played, s.ID) })
	if len(others) > 0 {
		more := command("run", section.ID, others[0].ID)
		if len(others) > 1 {
			more += app.Text("run.or", "scenes", strings.Join(sceneIDs(others[1:]), ", "))
		}
		rows = append(rows, []string{app.Text("run.more"), more})
	}
	if !wholeMessages {
		rows = append(rows, []string{app.Text("run.unfold"), command("run", section.ID, sceneID, "--wire")})
	}
	rows = append(rows, []string{app.Text("run.next"), commandAfter(section.ID)})
	printer.Table("", rows, false)
}

// printExercises gives the commands for a section's core exercises.
func printExercises(app *cli.App, printer *view.Printer, sectionID string) {
	printer.Paragraph("", term.Plain, app.Text("run.exercises", "section", sectionID))
	for _, exercise := range grade.All() {
		if exercise.Section == sectionID && exercise.Core {
			app.Printf("  %s\n", command("exercise", "check", exercise.Name()))
		}
	}
	app.Printf("%s\n", app.Text("run.no_folder"))
}

// explainFailure adds the next step to a scene's error. If the reader asked the
// question, the question is the likely cause.
func explainFailure(app *cli.App, transcript *scenario.Transcript, err error) error {
	switch {
	case transcript.Waiting != "":
		return cli.Hint(err, app.Text("run.reply"))
	case transcript.Asked:
		return cli.Hint(err, app.Text("run.try"))
	default:
		return fmt.Errorf("scene %s: %w", transcript.Scene, err)
	}
}

// commandAfter returns the command to run after a section.
func commandAfter(sectionID string) string {
	ids := sectionIDs()
	next := slices.Index(ids, sectionID) + 1
	if next < len(ids) {
		return command("run", ids[next])
	}
	return command("choose")
}

// printFrames plays the scenes, and prints each frame as a line of JSON.
func printFrames(ctx context.Context, app *cli.App, selections []selection, o options) error {
	type line struct {
		Section string `json:"section"`
		Scene   string `json:"scene"`
		wire.Frame
	}
	for _, selected := range selections {
		for _, scene := range selected.scenes {
			transcript, playErr := scene.Play(ctx, o.Options)
			for _, frame := range transcript.Frames {
				if err := app.JSON(line{Section: selected.section.ID, Scene: scene.ID, Frame: frame}); err != nil {
					return fmt.Errorf("write a frame: %w", err)
				}
			}
			if playErr != nil {
				return explainFailure(app, transcript, playErr)
			}
		}
	}
	return nil
}
