package mcpcmd

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/layers/hostconfig"
	"example.com/protocols/mcp/secret"
)

// An installer adds one server to a host's config files.
type installer struct {
	*configEdit
	program *flags.Program
	tap     bool

	server     hostconfig.Entry  // the server itself, without the tap
	env        map[string]string // from --env, as it is written in the entry
	references []string          // the variables that env only refers to

	self       string // this program, at a path that will last
	copyFrom   string // where it is now, if it must first be copied to self
	recordings string // the tap's folder
}

func newInstall(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install HOST [--name NAME -- COMMAND...]",
		Short: "Add our calculator, or your own server, to a host's config",
		Long: `Add our calculator, or your own server, to a host's config.

HOST is one of claude-desktop, claude-code, cursor, windsurf, zed, vscode.
With --config or --dry-run it may be left out.

With --tap, the host's traffic with the server is recorded for "protocols tap show".
That also works on an entry that is already there. Install again without --tap to undo it.`,
		Example: `  protocols mcp install claude-desktop
  protocols mcp install cursor --name weather -- python weather.py
  protocols mcp install cursor --name weather --tap
  protocols mcp install vscode --config .vscode/mcp.json
  protocols mcp install --dry-run`,
		Args: cobra.ArbitraryArgs,
	}
	in := &installer{configEdit: newConfigEdit(app, cmd), program: flags.NewProgram(app, cmd)}
	cmd.Flags().BoolVar(&in.tap, "tap", false, "start the server through the tap, which records its traffic")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := in.parseHost(cmd, in.program.Parse(args)); err != nil {
			return err
		}
		if len(in.program.Command) > 0 && !in.nameGiven {
			return cli.Usagef("your own server needs a --name")
		}
		return in.run(cmd.Context(), in.install)
	}
	return cmd
}

func (in *installer) install() error {
	if err := in.prepareEnv(); err != nil {
		return err
	}
	if err := in.prepareServer(); err != nil {
		return cli.CannotRun(err)
	}
	for _, file := range in.files {
		if err := in.updateFile(file); err != nil {
			return err
		}
	}
	if in.dryRun {
		return in.showDryRun()
	}
	return in.saveFiles()
}

// prepareEnv decides how to write each --env. For `--env NAME` it writes a
// reference where the host can fill one in, so the secret stays out of the file.
func (in *installer) prepareEnv() error {
	variables, err := in.program.Variables()
	if err != nil {
		return err
	}
	in.env = map[string]string{}
	for _, variable := range variables {
		if variable.Inherited && in.host.VariableFormat != "" {
			in.env[variable.Name] = fmt.Sprintf(in.host.VariableFormat, variable.Name)
			in.references = append(in.references, variable.Name)
		} else {
			in.env[variable.Name] = hostconfig.AbsoluteIfPath(variable.Value)
		}
	}
	return nil
}

func (in *installer) prepareServer() (err error) {
	in.recordings, err = flags.RecordingsDir()
	if err != nil {
		return err
	}
	in.self, err = os.Executable()
	if err != nil {
		return err
	}
	if in.system.Temporary(in.self) { // as it is after go run
		in.copyFrom = in.self
		in.self = filepath.Join(in.system.Config, "protocols", "bin", filepath.Base(in.self))
	}

	in.server = hostconfig.Entry{Command: in.self, Args: cli.CalculatorArgs, Env: map[string]string{}}
	if len(in.program.Command) > 0 {
		in.server, err = hostconfig.EntryFor(in.program.Command)
		if err != nil {
			return cli.Hint(err, in.app.Text("mcphost.hint.program"))
		}
		if in.system.Temporary(in.server.Command) {
			in.app.Say("install.temporary", "program", in.server.Command)
		}
	}
	in.server.Type = in.host.Type
	maps.Copy(in.server.Env, in.env)
	return nil
}

// entryFor returns the entry that starts server, through the tap if that is wanted.
func (in *installer) entryFor(server hostconfig.Entry) hostconfig.Entry {
	if in.tap {
		server.Args = slices.Concat(in.tapArgs(), []string{server.Command}, server.Args)
		server.Command = in.self
	}
	return server
}

func (in *installer) tapArgs() []string { return []string{"tap", "--dir", in.recordings, "--"} }

// updateFile adds the entry to file, or updates the one that is there.
func (in *installer) updateFile(file *hostconfig.File) error {
	hasEnvValue := len(in.env) > len(in.references) // Any value may be a secret.
	file.Private = hasEnvValue || mayHoldSecret(in.server.Args)
	old, exists := in.existingEntry(file)
	oldServer, wasTapped := withoutTap(old)
	namesOnlyTheEntry := in.nameGiven && len(in.program.Command) == 0
	expectsEntry := in.tap && namesOnlyTheEntry && in.name != calculatorName
	switch {
	case !exists && expectsEntry:
		err := fmt.Errorf("%s has no server %q", file.Path, in.name)
		return cli.Hint(err, in.app.Text("install.hint.tap_missing"))
	case !exists:
		return file.Set(in.entryFor(in.server), in.host.Key, in.name)
	case in.isSameServer(oldServer):
		return in.updateEntry(file, old, in.server)
	case namesOnlyTheEntry && (in.tap || wasTapped):
		return in.updateEntry(file, old, oldServer)
	case in.force:
		return file.Set(in.entryFor(in.server), in.host.Key, in.name)
	}
	return in.nameIsTaken(file, "install.hint.taken")
}

// mayHoldSecret reports whether the arguments have a credential, or a URL that is not safe to show.
func mayHoldSecret(args []string) bool {
	var found secret.Set
	found.AddCommand(args)
	isUnsafeURL := func(arg string) bool { return strings.Contains(arg, "://") && secret.URL(arg) != arg }
	return !found.IsEmpty() || slices.ContainsFunc(args, isUnsafeURL)
}

// isSameServer reports whether the entry old starts the server that we are installing.
func (in *installer) isSameServer(old hostconfig.Entry) bool {
	if isCalculator(old) && isCalculator(in.server) {
		return true
	}
	// For "python -m server", only PYTHONPATH says which folder's server is meant.
	folder := in.server.Env["PYTHONPATH"]
	_, folderWasGiven := in.env["PYTHONPATH"]
	sameFolder := folder == "" || folderWasGiven || slices.Contains(filepath.SplitList(old.Env["PYTHONPATH"]), folder)
	return sameFolder && old.Command == in.server.Command && slices.Equal(old.Args, in.server.Args)
}

// isPlainCommand reports whether the entry in file can be put behind the tap, and
// later restored exactly.
func (in *installer) isPlainCommand(file *hostconfig.File) bool {
	var fields map[string]json.RawMessage // A struct would also accept "Command".
	var command string
	var args []string
	_ = json.Unmarshal(file.Entries(in.host.Key)[in.name], &fields)
	_ = json.Unmarshal(fields["command"], &command)
	if fields["args"] != nil && json.Unmarshal(fields["args"], &args) != nil {
		return false
	}
	old, _ := in.existingEntry(file)
	return command != "" && slices.Equal(args, old.Args)
}

// updateEntry changes only the command, the arguments and the given variables of
// the entry old. Whatever else the user has added to it stays.
func (in *installer) updateEntry(file *hostconfig.File, old, server hostconfig.Entry) error {
	wanted := in.entryFor(server)
	if old.Command != wanted.Command || !slices.Equal(old.Args, wanted.Args) {
		if err := in.updateCommand(file, old, server); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.env)) {
		value, isSet := old.Env[name]
		if isSet && value == in.env[name] {
			continue
		}
		if err := file.Set(in.env[name], in.host.Key, in.name, "env", name); err != nil {
			return err
		}
	}
	return nil
}

// updateCommand takes the entry old out of the tap, makes it start server, and
// puts it behind the tap if that is wanted.
func (in *installer) updateCommand(file *hostconfig.File, old, server hostconfig.Entry) error {
	if !in.isPlainCommand(file) {
		err := fmt.Errorf("in %s, %q is not a command with a list of arguments", file.Path, in.name)
		return cli.Hint(err, in.app.Text("install.hint.tap_url"))
	}
	oldServer, wasTapped := withoutTap(old)
	if wasTapped {
		file.Unwrap(in.host.Key, in.name, slices.Index(old.Args, "--")+1)
	}
	if oldServer.Command != server.Command { // Our calculator has moved.
		if err := file.Set(server.Command, in.host.Key, in.name, "command"); err != nil {
			return err
		}
	}
	if in.tap {
		file.Wrap(in.host.Key, in.name, in.self, in.tapArgs())
	}
	return nil
}

// needsCopy reports whether an entry names a copy of this program that we must make.
func (in *installer) needsCopy() bool {
	if in.copyFrom == "" {
		return false
	}
	if len(in.files) == 0 {
		return in.entryFor(in.server).Command == in.self
	}
	return slices.ContainsFunc(in.files, func(file *hostconfig.File) bool {
		entry, _ := in.existingEntry(file)
		return entry.Command == in.self
	})
}

func (in *installer) showDryRun() error {
	entry := in.entryFor(in.server)
	for _, file := range in.files {
		if file.Edited {
			in.app.Say("install.would_add", "file", file.Path)
		} else {
			in.app.Say("install.already", "name", in.name, "file", file.Path)
		}
		// Show the real command, but not the user's other values, which may be secret.
		edited, _ := in.existingEntry(file)
		entry.Command = edited.Command
		entry.Args = edited.Args
	}
	if in.needsCopy() {
		in.app.Say("install.would_copy", "program", in.self)
	}
	if hideSecrets(&entry, in.references) {
		in.app.Say("install.hidden")
	}
	return printIndented(in.app, map[string]any{in.host.Key: map[string]any{in.name: entry}})
}

// hideSecrets hides the credentials in an entry, and reports whether it had any.
// references names the variables that hold no value.
func hideSecrets(entry *hostconfig.Entry, references []string) (hadAny bool) {
	var secrets secret.Set
	secrets.AddCommand(entry.Args)
	for name, value := range entry.Env {
		if !slices.Contains(references, name) {
			secrets.AddEnv([]string{name + "=" + value})
		}
	}
	entry.Args = slices.Clone(entry.Args)
	for i, arg := range entry.Args {
		entry.Args[i] = secrets.Hide(arg)
	}
	for name, value := range entry.Env {
		entry.Env[name] = secrets.Hide(value)
	}
	return !secrets.IsEmpty()
}

func (in *installer) saveFiles() error {
	if in.needsCopy() {
		if err := hostconfig.CopyProgram(in.copyFrom, in.self); err != nil {
			return cli.Hint(err, in.app.Text("install.hint.copy"))
		}
		in.app.Say("install.copied", "program", in.self)
	}
	savedPath := ""
	for _, file := range in.files {
		if !file.Edited {
			in.app.Say("install.already", "name", in.name, "file", file.Path)
			continue
		}
		if err := in.save(file, "install.added"); err != nil {
			return err
		}
		if file.Private {
			in.app.Say("install.private", "file", file.Path)
		}
		savedPath = file.Path
	}
	if savedPath == "" {
		return nil
	}
	for _, name := range in.references {
		in.app.Say("install.reference", "variable", name)
	}
	in.app.Say("install.next", "name", in.name, "file", savedPath)
	if in.tap {
		in.app.Say("install.tapped")
	}
	return nil
}
