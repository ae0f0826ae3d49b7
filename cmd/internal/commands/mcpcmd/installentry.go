package mcpcmd

// This file decides what install does with the entry that a file already has.

import (
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/hostconfig"
	"example.com/protocols/mcp/secret"
)

// updateFile adds the entry to a file, or updates the one that is there.
func (in *installer) updateFile(slot hostconfig.Slot) error {
	slot.File.Private = in.hasEnvValue || mayHoldSecret(in.server.Args)
	old, exists := slot.Entry()
	oldServer, wasTapped := withoutTap(old)
	// In the lessons, the reader's own server has the default name. Only --force replaces it with ours.
	namesOnlyTheEntry := len(in.program.Command) == 0 && (in.nameGiven || !in.force)
	expectsEntry := in.tap && namesOnlyTheEntry && in.name != calculatorName
	switch {
	case !exists && expectsEntry:
		err := fmt.Errorf("%s has no server %q", slot.File.Path, in.name)
		return cli.Hint(err, in.app.Text("install.hint.tap_missing"))
	case !exists:
		return slot.Put(in.entryFor(in.server))
	case in.isSameServer(oldServer):
		return in.updateEntry(slot, old, in.server)
	case namesOnlyTheEntry && (in.tap || wasTapped):
		return in.updateEntry(slot, old, oldServer)
	case in.force:
		return slot.Put(in.entryFor(in.server))
	}
	return in.nameIsTaken(slot.File, "install.hint.taken")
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
	// For "python -m server", only PYTHONPATH or cwd says which folder's server is meant.
	if in.server.Cwd != "" && in.server.Cwd != old.Cwd {
		return false
	}
	folder := in.server.Env["PYTHONPATH"]
	_, folderWasGiven := in.env["PYTHONPATH"]
	sameFolder := folder == "" || folderWasGiven || slices.Contains(filepath.SplitList(old.Env["PYTHONPATH"]), folder)
	return sameFolder && slices.EqualFunc(old.Words(), in.server.Words(), isSameWord)
}

// isSameWord compares two words of a command. Windows ignores case in a path.
func isSameWord(a, b string) bool {
	if runtime.GOOS == "windows" && filepath.IsAbs(a) {
		return strings.EqualFold(a, b)
	}
	return a == b
}

// updateEntry changes only the command, the arguments and the given variables of
// the entry old. Whatever else the user has added to it stays.
func (in *installer) updateEntry(slot hostconfig.Slot, old, server hostconfig.Entry) error {
	wanted := in.entryFor(server)
	if old.Command != wanted.Command || !slices.Equal(old.Args, wanted.Args) {
		if err := in.updateCommand(slot, old, server); err != nil {
			return err
		}
	}
	for _, name := range in.server.EnvVars {
		if err := slot.AddEnvVar(name); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.env)) {
		value, isSet := old.Env[name]
		if isSet && value == in.env[name] {
			continue
		}
		if err := slot.SetEnv(name, in.env[name]); err != nil {
			return err
		}
	}
	return nil
}

// updateCommand takes the entry old out of the tap, makes it start server, and
// puts it behind the tap if that is wanted.
func (in *installer) updateCommand(slot hostconfig.Slot, old, server hostconfig.Entry) error {
	if !slot.IsPlainCommand() {
		err := fmt.Errorf("in %s, %q is not a command with a list of arguments", slot.File.Path, in.name)
		return cli.Hint(err, in.app.Text("install.hint.tap_url"))
	}
	oldServer, wasTapped := withoutTap(old)
	if wasTapped {
		slot.Unwrap(slices.Index(old.Args, "--") + 1)
	}
	switch {
	case oldServer.Command == server.Command:
	case isSameWord(oldServer.Command, server.Words()[0]) && server.Words()[0] != server.Command: // It lacks cmd.exe.
		slot.Wrap(server.Command, hostconfig.CmdArgs)
	default: // Our calculator has moved.
		slot.SetCommand(server.Command)
	}
	in.hasUntapped = wasTapped && !in.tap
	if in.tap {
		slot.Wrap(in.self, in.tapArgs())
	}
	return nil
}
