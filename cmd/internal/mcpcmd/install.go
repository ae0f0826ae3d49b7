package mcpcmd

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/hostconfig"
)

func newInstall(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install HOST [--name NAME -- COMMAND...]",
		Short: "Add our calculator, or your own server, to a host's config",
		Example: `  protocols mcp install claude-desktop
  protocols mcp install cursor --name weather -- python weather.py
  protocols mcp install vscode --config .vscode/mcp.json
  protocols mcp install --dry-run`,
	}
	var env []string
	envFlag(cmd, &env)
	e := newEdit(app, cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		if len(e.command) > 0 && e.name == "" {
			return cli.Usagef("your own server needs a --name")
		}
		e.name = cmp.Or(e.name, calculatorName)
		if err := e.open(); err != nil {
			return err
		}
		entry, copyFrom, err := e.entry()
		if err == nil {
			entry.Env, err = withEnv(entry.Env, env)
		}
		if err != nil {
			return cli.CannotRun(err)
		}
		return e.install(entry, copyFrom)
	}
	return cmd
}

// entry returns the entry to write. If this program is about to vanish, as it
// does after go run, the entry names a copy that must be made from copyFrom.
func (e *edit) entry() (entry hostconfig.Entry, copyFrom string, err error) {
	if len(e.command) > 0 {
		if entry, err = hostconfig.EntryFor(e.command); err == nil && e.system.Temporary(entry.Command) {
			e.app.Say("mcphost.install.temporary", "program", entry.Command)
		}
	} else if entry.Command, err = os.Executable(); err == nil {
		entry.Args = serveArgs
		if e.system.Temporary(entry.Command) {
			copyFrom, entry.Command = entry.Command, filepath.Join(e.system.Config, "protocols", "bin", filepath.Base(entry.Command))
		}
	}
	entry.Type = e.host.Type
	return entry, copyFrom, err
}

func (e *edit) install(entry hostconfig.Entry, copyFrom string) error {
	var changed []*hostconfig.File
	for _, file := range e.files {
		var err error
		switch old, exists := e.present(file); {
		case old.Starts(entry):
			e.app.Say("mcphost.install.already", "name", e.name, "file", file.Path)
			continue
		case isCalculator(old) && isCalculator(entry) && len(entry.Env) == 0: // It has moved. Keep what the user added.
			err = file.Set(entry.Command, e.host.Key, e.name, "command")
		case exists && !e.force:
			err = e.taken(file, "mcphost.hint.taken")
		default:
			err = file.Set(entry, e.host.Key, e.name)
		}
		if err != nil {
			return err
		}
		changed = append(changed, file)
	}
	if e.dryRun {
		for _, file := range changed {
			e.app.Say("mcphost.install.would", "file", file.Path)
		}
		if copyFrom != "" {
			e.app.Say("mcphost.install.would_copy", "program", entry.Command)
		}
		return printIndented(e.app, map[string]any{e.host.Key: map[string]any{e.name: entry}})
	}
	if copyFrom != "" {
		if err := hostconfig.CopyProgram(copyFrom, entry.Command); err != nil {
			return cli.Hint(err, e.app.Text("mcphost.hint.copy"))
		}
		e.app.Say("mcphost.install.copied", "program", entry.Command)
	}
	for _, file := range changed {
		if err := e.save(file, "mcphost.install.done"); err != nil {
			return err
		}
	}
	if len(changed) > 0 {
		e.app.Say("mcphost.install.next", "name", e.name, "file", changed[0].Path)
	}
	return nil
}
