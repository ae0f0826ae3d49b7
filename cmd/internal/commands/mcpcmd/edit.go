package mcpcmd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/hostconfig"
)

// calculatorName is our own entry's name in a host's config.
const calculatorName = "calculator"

// A configEdit is what install and uninstall share: which entry of which files.
type configEdit struct {
	app *cli.App

	// From the command line.
	host      hostconfig.Host // its Name is empty if no host was given
	config    string
	name      string
	nameGiven bool
	dryRun    bool
	force     bool

	// Set by open.
	system  hostconfig.System
	backups hostconfig.Backups
	slots   []hostconfig.Slot // our entry's place in each file
}

func newConfigEdit(app *cli.App, cmd *cobra.Command) *configEdit {
	e := &configEdit{app: app}
	cmd.Flags().StringVar(&e.config, "config", "", "edit this `file` instead of the host's usual one")
	cmd.Flags().StringVar(&e.name, "name", calculatorName, "the entry's name")
	cmd.Flags().BoolVar(&e.dryRun, "dry-run", false, "show what would change, and change nothing")
	cmd.Flags().BoolVar(&e.force, "force", false, "go ahead even if the entry of that name is another server's")
	for _, host := range hostconfig.Hosts {
		cmd.ValidArgs = append(cmd.ValidArgs, host.Name)
	}
	return e
}

// parseHost reads the HOST argument, which --config or --dry-run can replace.
func (e *configEdit) parseHost(cmd *cobra.Command, args []string) error {
	if e.name == "" {
		return cli.Usagef("--name cannot be empty")
	}
	e.nameGiven = cmd.Flags().Changed("name")
	if len(args) == 0 && (e.config != "" || e.dryRun) {
		e.host = hostconfig.Host{Key: "mcpServers"}
		return nil
	}
	if len(args) == 1 {
		host, ok := hostconfig.HostNamed(args[0])
		if ok {
			e.host = host
			return nil
		}
	}
	return cli.Usagef("name one host: %s", strings.Join(cmd.ValidArgs, ", "))
}

// run locks and reads every file, and only then calls change. The lock keeps two
// runs at the same time from losing each other's entries.
func (e *configEdit) run(ctx context.Context, change func() error) (err error) {
	e.system, err = hostconfig.ThisSystem()
	if err != nil {
		return cli.CannotRun(err)
	}
	dataDir, err := cli.DataDir()
	if err != nil {
		return cli.CannotRun(err)
	}
	e.backups = hostconfig.Backups{Folder: filepath.Join(dataDir, "config-backups")}
	if !e.dryRun {
		unlock, err := e.backups.Lock(ctx)
		if err != nil {
			return err
		}
		defer unlock()
	}
	if err := e.open(); err != nil {
		return err
	}
	return change()
}

func (e *configEdit) open() error {
	var paths []string
	if e.config != "" {
		paths = []string{hostconfig.ExpandHome(e.config)}
	} else if e.host.Name != "" {
		paths = e.host.Files(e.system)
	}
	for _, path := range paths {
		file, err := hostconfig.Open(path)
		if err != nil {
			return cli.Hint(err, e.app.Text("install.hint.correct"))
		}
		guess, ok := file.GuessHost()
		if ok && e.host.Name == "" {
			e.host = guess
		}
		slot, err := file.Slot(e.host, e.name)
		if err != nil {
			return cli.CannotRun(err)
		}
		e.slots = append(e.slots, slot)
	}
	if e.host.MergesFiles {
		e.slots = slotsToEdit(e.slots)
	}
	return nil
}

// slotsToEdit chooses among the files that a host reads together: those that have
// the entry, or else the first that exists, or else the first.
func slotsToEdit(slots []hostconfig.Slot) []hostconfig.Slot {
	var filled []hostconfig.Slot
	for _, slot := range slots {
		if _, exists := slot.Entry(); exists {
			filled = append(filled, slot)
		}
	}
	if len(filled) > 0 {
		return filled
	}
	for _, slot := range slots {
		if slot.File.Exists {
			return []hostconfig.Slot{slot}
		}
	}
	return slots[:1]
}

// isOurProgram reports whether command is this program, wherever it was at the time.
func isOurProgram(command string) bool {
	self, _ := os.Executable()
	return command == self || strings.HasPrefix(filepath.Base(command), "protocols")
}

func isCalculator(entry hostconfig.Entry) bool {
	return isOurProgram(entry.Command) && slices.Equal(entry.Args, cli.CalculatorArgs)
}

// withoutTap returns the entry as it was before install --tap changed it.
func withoutTap(entry hostconfig.Entry) (plain hostconfig.Entry, wasTapped bool) {
	dash := slices.Index(entry.Args, "--")
	hasCommand := dash > 0 && dash+1 < len(entry.Args)
	if !hasCommand || entry.Args[0] != "tap" || !isOurProgram(entry.Command) {
		return entry, false
	}
	entry.Command = entry.Args[dash+1]
	entry.Args = entry.Args[dash+2:]
	return entry, true
}

func (e *configEdit) nameIsTaken(file *hostconfig.File, hint string) error {
	return cli.Hint(fmt.Errorf("in %s, %q is another server", file.Path, e.name), e.app.Text(hint))
}

// save writes file, and prints the message with the id done.
func (e *configEdit) save(file *hostconfig.File, done string) error {
	if err := file.Save(e.backups); err != nil {
		return err
	}
	e.app.Printf("%s\n", e.app.Text(done, "name", e.name, "file", file.Path))
	if file.Backup != "" {
		e.app.Say("install.backup", "file", file.Backup)
	}
	return nil
}
