package mcpcmd

import (
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/hostconfig"
)

func newUninstall(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall HOST [--name NAME]",
		Short: "Remove our calculator, or a named server, from a host's config",
		Long: `Remove our calculator, or a named server, from a host's config.

HOST is one of claude-desktop, claude-code, cursor, windsurf, zed, vscode,
codex, gemini, qwen, opencode.
With --config it may be left out.`,
		Example: `  protocols mcp uninstall claude-desktop
  protocols mcp uninstall cursor --name weather`,
		Args: cobra.ArbitraryArgs,
	}
	edit := newConfigEdit(app, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		namesNoFile := len(args) == 0 && edit.config == ""
		if namesNoFile || cmd.ArgsLenAtDash() >= 0 {
			return cli.Usagef("uninstall takes a host or --config, and no command")
		}
		if err := edit.parseHost(cmd, args); err != nil {
			return err
		}
		return edit.run(cmd.Context(), func() error {
			for _, slot := range edit.slots {
				if err := removeEntry(edit, slot); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return cmd
}

func removeEntry(e *configEdit, slot hostconfig.Slot) error {
	file := slot.File
	entry, exists := slot.Entry()
	entry, _ = withoutTap(entry)
	mayRemove := e.force || e.nameGiven || isCalculator(entry)
	switch {
	case !exists:
		e.app.Say("install.absent", "name", e.name, "file", file.Path)
	case !mayRemove:
		return e.nameIsTaken(file, "install.hint.not_ours")
	case e.dryRun:
		e.app.Printf("%s\n", e.app.Text("install.would_remove", "name", e.name, "file", file.Path))
	default:
		slot.Remove()
		return e.save(file, "install.removed")
	}
	return nil
}
