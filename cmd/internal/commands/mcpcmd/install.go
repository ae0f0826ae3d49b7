package mcpcmd

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/hostconfig"
)

// An installer adds one server to a host's config files.
type installer struct {
	*configEdit
	program *flags.Program
	tap     bool
	noStart bool
	timeout time.Duration

	server      hostconfig.Entry  // the server itself, without the tap
	env         map[string]string // from --env, as it is written in the entry
	references  []string          // the variables that the entry only refers to
	hasEnvValue bool              // env holds a value, and any value may be a secret

	self        string // this program, at a path that will last
	copyFrom    string // where it is now, if it must first be copied to self
	recordings  string // the tap's folder
	hasSaved    bool
	hasUntapped bool
}

func newInstall(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install HOST [--name NAME -- COMMAND...]",
		Short: "Add our calculator, or your own server, to a host's config",
		Long: `Add our calculator, or your own server, to a host's config.

HOST is one of claude-desktop, claude-code, cursor, windsurf, zed, vscode,
codex, gemini, qwen, opencode.
With --config or --dry-run it may be left out.

Your own server is then started once, to see that the entry works.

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
	cmd.Flags().BoolVar(&in.noStart, "no-start", false, "do not start the server to try the entry")
	flags.Timeout(cmd, &in.timeout, 30*time.Second)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := in.parseHost(cmd, in.program.Parse(args)); err != nil {
			return err
		}
		if len(in.program.Command) > 0 && !in.nameGiven {
			return cli.Usagef("your own server needs a --name")
		}
		if err := in.run(cmd.Context(), in.install); err != nil || in.dryRun {
			return err
		}
		return in.tryAndSayNext(cmd.Context())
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
	for _, slot := range in.slots {
		if err := in.updateFile(slot); err != nil {
			return err
		}
		if _, err := slot.File.Content(); err != nil { // A dry run must refuse it too.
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
		switch {
		case slices.Contains(in.host.IgnoredEnv, variable.Name):
			return cli.Usagef("%s does not let an entry set %s; set it where the host starts", in.host.Name, variable.Name)
		case variable.Inherited && in.host.ListsEnvVars:
			in.references = append(in.references, variable.Name)
		case variable.Inherited && in.host.VariableFormat != "":
			in.env[variable.Name] = fmt.Sprintf(in.host.VariableFormat, variable.Name)
			in.references = append(in.references, variable.Name)
		default:
			in.env[variable.Name] = hostconfig.AbsoluteIfPath(variable.Value)
			in.hasEnvValue = true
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
		if errors.Is(err, hostconfig.ErrNoScript) {
			return cli.Hint(err, in.app.DiagnosisHint(diagnose.NoScript))
		}
		if errors.Is(err, hostconfig.ErrUnsafeForCmd) {
			return cli.Hint(err, in.app.Text("install.hint.batch_file"))
		}
		if err != nil {
			return cli.Hint(err, in.app.DiagnosisHint(check.NotStarted))
		}
		if in.system.Temporary(in.server.Command) {
			in.app.Say("install.temporary", "program", in.server.Command)
		}
	}
	in.server.Type = in.host.Type
	if slices.Contains(in.host.IgnoredEnv, "PYTHONPATH") { // "python -m" also looks in the working folder.
		in.server.Cwd = in.server.Env["PYTHONPATH"]
		delete(in.server.Env, "PYTHONPATH")
	}
	if in.host.ListsEnvVars {
		in.server.EnvVars = in.references
	}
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

// needsCopy reports whether an entry names a copy of this program that we must make.
func (in *installer) needsCopy() bool {
	if in.copyFrom == "" {
		return false
	}
	if len(in.slots) == 0 {
		return in.entryFor(in.server).Command == in.self
	}
	return slices.ContainsFunc(in.slots, func(slot hostconfig.Slot) bool {
		entry, _ := slot.Entry()
		return entry.Command == in.self
	})
}

func (in *installer) saveFiles() error {
	if in.needsCopy() {
		if err := hostconfig.CopyProgram(in.copyFrom, in.self); err != nil {
			return cli.Hint(err, in.app.Text("install.hint.copy"))
		}
		in.app.Say("install.copied", "program", in.self)
	}
	for _, slot := range in.slots {
		file := slot.File
		if !file.Edited {
			in.app.Say("install.already", "name", in.name, "file", file.Path)
			continue
		}
		done := "install.added"
		if in.hasUntapped {
			done = "install.untapped"
		}
		if err := in.save(file, done); err != nil {
			return err
		}
		if file.Private && runtime.GOOS == "windows" {
			in.app.Say("install.holds_secret", "file", file.Path)
		} else if file.Private {
			in.app.Say("install.private", "file", file.Path)
		}
		in.hasSaved = true
	}
	if in.hasSaved {
		for _, name := range in.references {
			in.app.Say("install.reference", "variable", name)
		}
	}
	return nil
}
