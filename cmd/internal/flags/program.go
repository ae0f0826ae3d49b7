package flags

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/hostconfig"
)

// Program holds the ways in which a command line names someone's program: a
// command after "--" with --env, a URL, or an entry of a host's config file.
// Call [Program.Parse] on the arguments, then [Program.Resolve].
type Program struct {
	Command []string // what came after "--"
	URL     string   // set by [Program.TakeURL]

	app     *cli.App
	cmd     *cobra.Command
	env     []string
	configs []string // at most one, once [Program.Validate] has passed
	names   []string

	allowsSeveral bool
	moreURLs      []string // those after the first
}

// A Target is a program that is ready to be started or called.
type Target struct {
	Command []string
	Dir     string
	Env     []string // NAME=value, to add to the program's environment

	URL     string
	Headers map[string]string // from the config entry
}

// NewProgram adds --env to cmd.
func NewProgram(app *cli.App, cmd *cobra.Command) *Program {
	p := &Program{app: app, cmd: cmd}
	cmd.Flags().StringArrayVar(&p.env, "env", nil, "give the command this variable, as `NAME=value`, or NAME for your own value (repeatable)")
	return p
}

// WithConfig adds --config and --name too, and returns p.
func (p *Program) WithConfig() *Program {
	p.cmd.Flags().StringArrayVar(&p.configs, "config", nil, "take the server from this host config `file`")
	p.cmd.Flags().StringArrayVar(&p.names, "name", nil, "use this `entry` of --config, if it has several")
	return p
}

// Parse takes the command after "--" from args, and returns the rest.
func (p *Program) Parse(args []string) (rest []string) {
	dash := p.cmd.ArgsLenAtDash()
	if dash < 0 {
		return args
	}
	p.Command = args[dash:]
	return args[:dash]
}

// TakeURL takes the http and https URLs from args, and returns the rest.
func (p *Program) TakeURL(args []string) (rest []string) {
	for _, arg := range args {
		startsLikeURL := strings.HasPrefix(arg, "http://") || strings.HasPrefix(arg, "https://")
		switch {
		case !startsLikeURL || strings.ContainsFunc(strings.TrimSpace(arg), unicode.IsSpace):
			rest = append(rest, arg)
		case p.URL == "":
			p.URL = arg
		default:
			p.moreURLs = append(p.moreURLs, arg)
		}
	}
	return rest
}

// Given reports whether the command line names a program in any way.
func (p *Program) Given() bool {
	return p.MayUseHTTP() || len(p.Command) > 0
}

// MayUseHTTP reports whether the command line has a URL, or a config file that may have one.
func (p *Program) MayUseHTTP() bool { return p.URL != "" || p.config() != "" }

func (p *Program) config() string { return first(p.configs) }

// EntryName returns what was given to --name.
func (p *Program) EntryName() string { return first(p.names) }

func first(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[0]
}

// Validate refuses a command line that names more programs than the command can use.
func (p *Program) Validate() error {
	switch {
	case len(p.configs) > 1:
		return errors.New("give --config once")
	case len(p.names) > 0 && p.config() == "":
		return errors.New("--name picks an entry of --config, which is missing")
	case len(p.Each()) <= 1:
		return nil
	case !p.allowsSeveral:
		return errors.New("name one server: a URL, a command after --, or --config")
	}
	return p.validateSeveral()
}

// A Variable is one use of --env.
type Variable struct {
	Name, Value string
	Inherited   bool // only the name was given, so the value is from our own environment
}

// Variables returns what was given to --env, in order.
func (p *Program) Variables() ([]Variable, error) {
	var variables []Variable
	for _, flag := range p.env {
		name, value, hasValue := strings.Cut(flag, "=")
		if name == "" {
			return nil, cli.Usagef("write --env as NAME=value")
		}
		if !hasValue {
			var isSet bool
			value, isSet = os.LookupEnv(name)
			if !isSet {
				return nil, cli.Usagef("--env %s: that variable is not set", name)
			}
		}
		variables = append(variables, Variable{Name: name, Value: value, Inherited: !hasValue})
	}
	return variables, nil
}

// Resolve returns the program that the command line names. It reads the config
// file, if there is one.
func (p *Program) Resolve() (Target, error) {
	variables, err := p.Variables()
	if err != nil {
		return Target{}, err
	}
	target := Target{Command: p.Command, URL: p.URL}
	if p.config() != "" {
		target, err = p.fromConfig(variables)
		if err != nil {
			return Target{}, cli.CannotRun(err)
		}
	}
	for _, variable := range variables { // They come last, so they win over the entry's.
		target.Env = append(target.Env, variable.Name+"="+variable.Value)
	}
	p.app.Secrets.AddURL(target.URL)
	p.app.Secrets.AddCommand(target.Command)
	p.app.Secrets.AddEnv(target.Env)
	return target, nil
}

func (p *Program) fromConfig(variables []Variable) (Target, error) {
	file, err := hostconfig.Open(hostconfig.ExpandHome(p.config()))
	if err != nil {
		return Target{}, err
	}
	name, err := p.entryName(file)
	if err != nil {
		return Target{}, err
	}
	entry, err := file.Resolve(name, p.given(variables))
	if errors.Is(err, hostconfig.ErrNoValue) {
		return Target{}, cli.Hint(err, p.app.Text("install.hint.variable"))
	}
	if err != nil {
		return Target{}, err
	}
	return TargetOf(entry), nil
}

// TargetOf returns the program that a resolved entry names.
func TargetOf(entry hostconfig.Entry) Target {
	target := Target{Dir: entry.Cwd, URL: entry.URL, Headers: entry.Headers}
	if entry.Command != "" {
		target.Command = append([]string{entry.Command}, entry.Args...)
	}
	for name, value := range entry.Env {
		target.Env = append(target.Env, name+"="+value)
	}
	return target
}

// HasSimilarEntry reports whether another entry of --config has the same command, URL and
// folder as target, and so differs from it only in its environment or headers.
func (p *Program) HasSimilarEntry(target Target) bool {
	if p.config() == "" {
		return false
	}
	file, err := hostconfig.Open(hostconfig.ExpandHome(p.config()))
	if err != nil {
		return false
	}
	variables, _ := p.Variables() // Resolve has checked them.
	alike := 0
	for name := range file.Servers() {
		entry, err := file.Resolve(name, p.given(variables))
		other := TargetOf(entry)
		isAlike := other.URL == target.URL && other.Dir == target.Dir && slices.Equal(other.Command, target.Command)
		if isAlike || errors.Is(err, hostconfig.ErrNoValue) { // Without its variables, we cannot tell.
			alike++
		}
	}
	return alike > 1
}

// given returns what --env and --header say, which replaces parts of an entry.
func (p *Program) given(variables []Variable) hostconfig.Given {
	given := hostconfig.Given{Env: map[string]string{}}
	for _, variable := range variables {
		given.Env[variable.Name] = variable.Value
	}
	given.Headers = p.headers()
	return given
}

// entryName returns the entry that --name picks, or the file's only one.
func (p *Program) entryName(file *hostconfig.File) (string, error) {
	names := slices.Sorted(maps.Keys(file.Servers()))
	hint := p.app.Text("install.hint.name", "names", strings.Join(names, ", "))
	switch {
	case !file.Exists:
		return "", fmt.Errorf("there is no file %s", p.config())
	case len(names) == 0:
		return "", fmt.Errorf("%s lists no servers under a key such as mcpServers, servers or context_servers", p.config())
	case slices.Contains(names, p.EntryName()):
		return p.EntryName(), nil
	case p.EntryName() != "":
		return "", cli.Hint(fmt.Errorf("%s has no server %q", p.config(), p.EntryName()), hint)
	case len(names) > 1:
		return "", cli.Hint(fmt.Errorf("%s lists several servers", p.config()), hint)
	}
	return names[0], nil
}

// RecordingsDir returns the folder for the tap's recordings, which may not exist yet.
func RecordingsDir() (string, error) {
	data, err := cli.DataDir()
	return filepath.Join(data, "recordings"), err
}
