package mcpcmd

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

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
		given, err := envValues(env)
		if err != nil {
			return err
		}
		entry, copyFrom, err := e.entry()
		if err != nil {
			return cli.CannotRun(err)
		}
		maps.Copy(entry.Env, given)
		for _, file := range e.files {
			if err := e.put(file, entry, given); err != nil {
				return err
			}
		}
		return e.finish(entry, copyFrom)
	}
	return cmd
}

// entry returns the entry to write. If this program is about to vanish, as it
// does after go run, the entry names a copy that must be made from copyFrom.
func (e *edit) entry() (entry hostconfig.Entry, copyFrom string, err error) {
	if len(e.command) > 0 {
		if entry, err = hostconfig.EntryFor(e.command); err != nil {
			err = cli.Hint(err, e.app.Text("mcphost.hint.program"))
		} else if e.system.Temporary(entry.Command) {
			e.app.Say("mcphost.install.temporary", "program", entry.Command)
		}
	} else if entry.Command, err = os.Executable(); err == nil {
		entry.Args, entry.Env = cli.CalculatorArgs, map[string]string{}
		if e.system.Temporary(entry.Command) {
			copyFrom, entry.Command = entry.Command, filepath.Join(e.system.Config, "protocols", "bin", filepath.Base(entry.Command))
		}
	}
	entry.Type = e.host.Type
	return entry, copyFrom, err
}

// put writes entry into file. If the same server is there already, all that the
// user added to it stays: only a moved program and the given variables change.
func (e *edit) put(file *hostconfig.File, entry hostconfig.Entry, given map[string]string) (err error) {
	old, exists := e.present(file)
	same := old.Command == entry.Command && slices.Equal(old.Args, entry.Args) || isCalculator(old) && isCalculator(entry)
	switch {
	case !same && exists && !e.force:
		return e.taken(file, "mcphost.hint.taken")
	case !same:
		return file.Set(entry, e.host.Key, e.name)
	case old.Command != entry.Command:
		err = file.Set(entry.Command, e.host.Key, e.name, "command")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if value, ok := old.Env[name]; err == nil && (!ok || value != given[name]) {
			err = file.Set(given[name], e.host.Key, e.name, "env", name)
		}
	}
	return err
}

// finish saves the edited files or, in a dry run, shows the entry.
func (e *edit) finish(entry hostconfig.Entry, copyFrom string) error {
	var changed []*hostconfig.File
	for _, file := range e.files {
		if file.Edited {
			changed = append(changed, file)
		} else {
			e.app.Say("mcphost.install.already", "name", e.name, "file", file.Path)
		}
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
