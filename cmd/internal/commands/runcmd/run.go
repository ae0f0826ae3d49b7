// Package runcmd is "protocols run", which plays the course, and the map of the
// course that the bare command prints. Start with [New]; play.go does the playing.
package runcmd

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/scenario"
)

type options struct {
	list, step, wire, json bool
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
machine, records what they say, checks the outcome and stops them again.`,
		Example: `  protocols run 11.1
  protocols run 11.1 errors --wire
  protocols run 11.2 --ask "(1 + 2) / 3" --step
  protocols run 11.3 network --agents 1000
  protocols run all --lang zh`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: complete,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				o.list, args = true, []string{"all"}
			}
			bills, err := pick(app, args)
			if err != nil {
				return err
			}
			if o.list {
				return list(app, bills, o.json)
			}
			if cmd.Flags().Changed("ask") {
				if bills, err = asking(app, bills, o.Question); err != nil {
					return err
				}
			}
			if o.Agents != 0 && (o.Agents < scenario.MinAgents || o.Agents > scenario.MaxAgents) {
				return cli.Usagef("--agents takes %d to %d, not %d", scenario.MinAgents, scenario.MaxAgents, o.Agents)
			}
			if o.Calculator, err = cli.Calculator(); err != nil {
				return err
			}
			return play(cmd.Context(), app, bills, o)
		},
	}
	cmd.Flags().BoolVar(&o.list, "list", false, "list the scenes instead of playing them")
	cmd.Flags().BoolVar(&o.step, "step", false, "pause before each reply, so that you can predict it")
	cmd.Flags().BoolVar(&o.wire, "wire", false, "show every message whole")
	cmd.Flags().StringVar(&o.Question, "ask", "", "play on your own arithmetic `question`")
	cmd.Flags().IntVar(&o.Agents, "agents", 0, "how many workers join in the network scene")
	cli.JSONFlag(cmd, &o.json)
	cmd.MarkFlagsMutuallyExclusive("json", "step")
	return cmd
}

// bill is a section and those of its scenes that will be played.
type bill struct {
	section scenario.Section
	scenes  []scenario.Scene
}

func pick(app *cli.App, args []string) ([]bill, error) {
	if args[0] == "all" {
		if len(args) > 1 {
			return nil, cli.Usagef("all takes no scene")
		}
		var bills []bill
		for _, section := range scenario.Sections {
			bills = append(bills, bill{section, section.Scenes})
		}
		return bills, nil
	}
	section, ok := scenario.Find(args[0])
	if !ok {
		return nil, cli.Hint(cli.Usagef("no section %q", args[0]),
			app.Text("run.no_section", "sections", strings.Join(sectionIDs(), ", ")))
	}
	if len(args) == 1 {
		return []bill{{section, where(section.Scenes, func(s scenario.Scene) bool { return s.Core })}}, nil
	}
	scene, ok := section.Find(args[1])
	if !ok {
		return nil, cli.Hint(cli.Usagef("no scene %q in %s", args[1], section.ID),
			app.Text("run.no_scene", "section", section.ID, "scenes", strings.Join(sceneIDs(section.Scenes), ", ")))
	}
	return []bill{{section, []scenario.Scene{scene}}}, nil
}

// asking keeps the scenes that can be played on the reader's question.
func asking(app *cli.App, bills []bill, question string) (kept []bill, err error) {
	if strings.TrimSpace(question) == "" {
		return nil, cli.Usagef("--ask needs a question, such as %q", "12 * 34")
	}
	asks := func(s scenario.Scene) bool { return s.Question != "" }
	for _, b := range bills {
		if scenes := where(b.scenes, asks); len(scenes) > 0 {
			kept = append(kept, bill{b.section, scenes})
		}
	}
	if len(kept) == 0 {
		first := bills[0]
		return nil, cli.Hint(cli.Usagef("scene %s takes no question", first.scenes[0].ID),
			app.Text("run.no_question", "scenes", strings.Join(sceneIDs(where(first.section.Scenes, asks)), ", ")))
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

func where(scenes []scenario.Scene, keep func(scenario.Scene) bool) []scenario.Scene {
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
