package mcpcmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/hostconfig"
)

// calculatorName is our own entry's name in a host's config.
const calculatorName = "calculator"

// An edit is what install and uninstall share: which entry of which files.
type edit struct {
	app           *cli.App
	config, name  string
	dryRun, force bool

	host    hostconfig.Host
	system  hostconfig.System
	files   []*hostconfig.File
	command []string // after --
}

func newEdit(app *cli.App, cmd *cobra.Command) *edit {
	e := &edit{app: app}
	cmd.Flags().StringVar(&e.config, "config", "", "edit this `file` instead of the host's usual one")
	cmd.Flags().StringVar(&e.name, "name", "", `the entry's name (default "`+calculatorName+`")`)
	cmd.Flags().BoolVar(&e.dryRun, "dry-run", false, "show what would change, and change nothing")
	cmd.Flags().BoolVar(&e.force, "force", false, "go ahead even if the entry of that name is another server's")
	for _, host := range hostconfig.Hosts {
		cmd.ValidArgs = append(cmd.ValidArgs, host.Name)
	}
	hosts := strings.Join(cmd.ValidArgs, ", ")
	cmd.Long = cmd.Short + ".\nHOST is one of " + hosts + ".\nWith --config or --dry-run it may be left out."
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		args, e.command = splitCommand(cmd, args)
		switch {
		case len(args) == 0 && (e.config != "" || e.dryRun):
			e.host = hostconfig.Host{Key: "mcpServers"}
		case len(args) == 1 && slices.Contains(cmd.ValidArgs, args[0]):
			e.host = hostconfig.Hosts[slices.Index(cmd.ValidArgs, args[0])]
		default:
			return fmt.Errorf("name one host: %s", hosts)
		}
		return nil
	}
	return e
}

// open reads every file before any is changed.
func (e *edit) open() (err error) {
	if e.system, err = hostconfig.ThisSystem(); err != nil {
		return cli.CannotRun(err)
	}
	var paths []string
	if e.config != "" {
		paths = []string{expandHome(e.config)}
	} else if e.host.Name != "" {
		paths = e.host.Files(e.system)
	}
	for _, path := range paths {
		file, err := hostconfig.Open(path)
		if err != nil {
			return cli.Hint(err, e.app.Text("mcphost.hint.mend"))
		}
		e.files = append(e.files, file)
		if i := slices.IndexFunc(hostconfig.Hosts, func(h hostconfig.Host) bool { return file.Entries(h.Key) != nil }); i >= 0 && e.host.Name == "" {
			e.host = hostconfig.Hosts[i]
		}
	}
	return nil
}

// present returns the entry that file has under our name.
func (e *edit) present(file *hostconfig.File) (entry hostconfig.Entry, ok bool) {
	raw, ok := file.Entries(e.host.Key)[e.name]
	_ = json.Unmarshal(raw, &entry) // One of another shape is someone else's.
	return entry, ok
}

// isCalculator recognises our own entry, wherever the program was at the time.
func isCalculator(entry hostconfig.Entry) bool {
	self, _ := os.Executable()
	return slices.Equal(entry.Args, cli.CalculatorArgs) && (entry.Command == self || strings.HasPrefix(filepath.Base(entry.Command), "protocols"))
}

func (e *edit) taken(file *hostconfig.File, hint string) error {
	return cli.Hint(fmt.Errorf("in %s, %q is another server", file.Path, e.name), e.app.Text(hint))
}

func (e *edit) save(file *hostconfig.File, done string) error {
	if err := file.Save(); err != nil {
		return err
	}
	e.app.Printf("%s\n", e.app.Text(done, "name", e.name, "file", file.Path))
	if file.Backup != "" {
		e.app.Say("mcphost.install.backup", "file", file.Backup)
	}
	return nil
}
