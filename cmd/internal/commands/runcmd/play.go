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
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/scenario"
	"example.com/protocols/layers/wire"
)

func play(ctx context.Context, app *cli.App, bills []bill, o options) error {
	printer := view.NewPrinter(app.Out, app.Lang)
	printer.Wire = o.wire
	if o.step {
		printer.Pause = func(who string) error {
			_, err := app.Prompt(ctx, app.Text("run.predict", "who", who))
			if errors.Is(err, io.EOF) { // Nobody is there: play on.
				printer.Pause, err = nil, nil
			}
			return err
		}
	}
	for i, b := range bills {
		if o.json {
			if err := printFrames(ctx, app, b, o); err != nil {
				return err
			}
			continue
		}
		if i > 0 {
			app.Printf("\n\n")
		}
		if err := playSection(ctx, app, printer, b, o); err != nil {
			return err
		}
	}
	return nil
}

func playSection(ctx context.Context, app *cli.App, printer *view.Printer, b bill, o options) error {
	section := story.Open(app.Lang, b.section)
	printer.Open(section)
	var summary story.Scene
	for i, scene := range b.scenes {
		if scene.ID == "network" && o.Agents > 100 { // That takes seconds.
			app.Say("run.crowd", "agents", o.Agents)
		}
		transcript, err := scene.Play(ctx, o.Options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		told := section.Tell(transcript)
		if err := errors.Join(printer.Scene(told), failed(app, transcript, err)); err != nil {
			return err
		}
		if i == 0 || scene.ID == section.Diagram {
			summary = told
		}
	}

	printer.Rule(app.Text("run.summary", "scene", summary.ID))
	printer.Diagram(summary)
	rows := [][]string{{app.Text("run.remember"), section.Remember}, {app.Text("run.open"), section.Source}}
	played := sceneIDs(b.scenes)
	if rest := where(section.Scenes, func(s scenario.Scene) bool { return !slices.Contains(played, s.ID) }); len(rest) > 0 {
		more := command("run", section.ID, rest[0].ID)
		if len(rest) > 1 {
			more += app.Text("run.or", "scenes", strings.Join(sceneIDs(rest[1:]), ", "))
		}
		rows = append(rows, []string{app.Text("run.more"), more})
	}
	if !o.wire {
		rows = append(rows, []string{app.Text("run.unfold"), command("run", section.ID, summary.ID, "--wire")})
	}
	app.Printf("\n")
	printer.Table("", append(rows, []string{app.Text("run.next"), after(section.ID)}), false)
	return nil
}

// failed words a scene's error. With the reader's own question, that is the likely cause.
func failed(app *cli.App, transcript *scenario.Transcript, err error) error {
	if err == nil || transcript.Asked {
		return cli.Hint(err, app.Text("run.try"))
	}
	return fmt.Errorf("scene %s: %w", transcript.Scene, err)
}

// after returns the command that follows a section.
func after(id string) string {
	ids := sectionIDs()
	if i := slices.Index(ids, id) + 1; i < len(ids) {
		return command("run", ids[i])
	}
	return command("exercise init my-exercises")
}

func printFrames(ctx context.Context, app *cli.App, b bill, o options) error {
	for _, scene := range b.scenes {
		transcript, failure := scene.Play(ctx, o.Options)
		for _, frame := range transcript.Frames {
			err := app.JSON(struct {
				Section string `json:"section"`
				Scene   string `json:"scene"`
				wire.Frame
			}{b.section.ID, scene.ID, frame})
			if err != nil {
				return fmt.Errorf("write a frame: %w", err)
			}
		}
		if failure != nil {
			return failed(app, transcript, failure)
		}
	}
	return nil
}
