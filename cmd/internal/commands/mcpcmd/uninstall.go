package mcpcmd

import (
	"cmp"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
)

func newUninstall(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall HOST [--name NAME]",
		Short: "Remove our calculator, or a named server, from a host's config",
		Example: `  protocols mcp uninstall claude-desktop
  protocols mcp uninstall cursor --name weather`,
	}
	e := newEdit(app, cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		if len(e.command) > 0 || e.host.Name == "" && e.config == "" {
			return cli.Usagef("uninstall takes a host or --config, and no command")
		}
		asked := e.force || e.name != ""
		e.name = cmp.Or(e.name, calculatorName)
		if err := e.open(); err != nil {
			return err
		}
		for _, file := range e.files {
			switch entry, exists := e.present(file); {
			case !exists:
				app.Say("mcphost.uninstall.absent", "name", e.name, "file", file.Path)
			case !asked && !isCalculator(entry):
				return e.taken(file, "mcphost.hint.not_ours")
			case e.dryRun:
				app.Printf("%s\n", app.Text("mcphost.uninstall.would", "name", e.name, "file", file.Path))
			default:
				file.Remove(e.host.Key, e.name)
				if err := e.save(file, "mcphost.uninstall.done"); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return cmd
}
