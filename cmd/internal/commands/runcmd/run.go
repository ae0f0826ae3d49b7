// Package runcmd is "protocols run", which plays the course, and the overview
// that "protocols" prints with no arguments. Start with [New]; play.go plays the scenes.
package runcmd

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/layers/scenario"
)

type options struct {
	list, step, wire, json bool
	asked                  bool // --ask was given, even if it is empty
	scenario.Options
}

// New returns the run command.
func New(app *cli.App) *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "run SECTION [SCENE] | all",
		Short: "Play a section of the course on real, annotated traffic",
		Long: `Play a section of the course on real, annotated traffic.

A section alone plays its core scenes. Each scene starts real servers on this
machine, records their messages, checks the outcome and stops them again.`,
		Example: `  protocols run 11.1
  protocols run 11.1 errors --wire
  protocols run 11.2 --ask "(1 + 2) / 3" --step
  protocols run 11.2 --ask "12 /" --reply 4
  protocols run 11.3 network --agents 1000
  protocols run all --lang zh`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: complete,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.asked = cmd.Flags().Changed("ask")
			return run(cmd.Context(), app, args, o)
		},
	}
	cmd.Flags().BoolVar(&o.list, "list", false, "list the scenes instead of playing them")
	cmd.Flags().BoolVar(&o.step, "step", false, "pause before each reply, so that you can predict it")
	cmd.Flags().BoolVar(&o.wire, "wire", false, "show every message whole")
	cmd.Flags().StringVar(&o.Question, "ask", "", "ask your own arithmetic `question`")
	cmd.Flags().StringArrayVar(&o.Replies, "reply", nil, "send this `text` when the agent asks for input (can be repeated)")
	cmd.Flags().IntVar(&o.Agents, "agents", 0, "how many workers join in the network scene")
	cli.JSONFlag(cmd, &o.json)
	cmd.MarkFlagsMutuallyExclusive("json", "step")
	return cmd
}

func run(ctx context.Context, app *cli.App, args []string, o options) error {
	if len(args) == 0 {
		o.list = true
		args = []string{"all"}
	}
	selections, err := selectScenes(app, args, o.Agents != 0)
	if err != nil {
		return err
	}
	if o.list {
		return list(app, selections, o.json)
	}
	if o.asked {
		selections, err = keepAskable(app, selections, o.Question)
		if err != nil {
			return err
		}
	} else if len(o.Replies) > 0 {
		return cli.Usagef("--reply needs --ask, as in: --ask %q --reply 4", "12 /")
	}
	if o.Agents != 0 && (o.Agents < scenario.MinAgents || o.Agents > scenario.MaxAgents) {
		return cli.Usagef("--agents takes %d to %d, not %d", scenario.MinAgents, scenario.MaxAgents, o.Agents)
	}
	o.Calculator, err = cli.Calculator()
	if err != nil {
		return err
	}
	if o.json {
		return printFrames(ctx, app, selections, o)
	}
	return play(ctx, app, selections, o)
}

// selection is a section, and those of its scenes that will be played.
type selection struct {
	section story.Section
	scenes  []scenario.Scene
}

// selectScenes returns the scenes that the arguments name. A section alone means
// its core scenes and, if withAgents is true, those that --agents applies to.
func selectScenes(app *cli.App, args []string, withAgents bool) ([]selection, error) {
	if args[0] == "all" {
		if len(args) > 1 {
			return nil, cli.Usagef("all takes no scene")
		}
		var selections []selection
		for _, found := range scenario.Sections {
			section := story.Open(app.Lang, found)
			selections = append(selections, selection{section: section, scenes: section.Scenes})
		}
		return selections, nil
	}
	found, ok := scenario.Find(args[0])
	if !ok {
		return nil, cli.Hint(cli.Usagef("no section %q", args[0]),
			app.Text("run.no_section", "sections", strings.Join(sectionIDs(), ", ")))
	}
	section := story.Open(app.Lang, found)
	if len(args) == 1 {
		scenes := filter(section.Scenes, func(s scenario.Scene) bool { return s.Core || (withAgents && s.UsesAgents) })
		return []selection{{section: section, scenes: scenes}}, nil
	}
	scene, ok := section.Find(args[1])
	if !ok {
		return nil, cli.Hint(cli.Usagef("no scene %q in %s", args[1], section.ID),
			app.Text("run.no_scene", "section", section.ID, "scenes", strings.Join(sceneIDs(section.Scenes), ", ")))
	}
	return []selection{{section: section, scenes: []scenario.Scene{scene}}}, nil
}

// keepAskable keeps the scenes that can ask the reader's question.
func keepAskable(app *cli.App, selections []selection, question string) ([]selection, error) {
	if strings.TrimSpace(question) == "" {
		return nil, cli.Usagef("--ask needs a question, such as %q", "12 * 34")
	}
	askable := func(s scenario.Scene) bool { return s.Question != "" }
	var kept []selection
	for _, selected := range selections {
		selected.scenes = filter(selected.scenes, askable)
		if len(selected.scenes) > 0 {
			kept = append(kept, selected)
		}
	}
	if len(kept) == 0 {
		first := selections[0]
		others := sceneIDs(filter(first.section.Scenes, askable))
		return nil, cli.Hint(cli.Usagef("scene %s takes no question", first.scenes[0].ID),
			app.Text("run.no_question", "scenes", strings.Join(others, ", ")))
	}
	return kept, nil
}

func complete(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	switch len(args) {
	case 0:
		names = append(sectionIDs(), "all")
	case 1:
		section, _ := scenario.Find(args[0])
		names = sceneIDs(section.Scenes)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// filter returns the scenes for which keep is true.
func filter(scenes []scenario.Scene, keep func(scenario.Scene) bool) []scenario.Scene {
	return slices.DeleteFunc(slices.Clone(scenes), func(s scenario.Scene) bool { return !keep(s) })
}

func sectionIDs() (ids []string) {
	for _, section := range scenario.Sections {
		ids = append(ids, section.ID)
	}
	return ids
}

func sceneIDs(scenes []scenario.Scene) (ids []string) {
	for _, scene := range scenes {
		ids = append(ids, scene.ID)
	}
	return ids
}

func command(words ...string) string { return "protocols " + strings.Join(words, " ") }
