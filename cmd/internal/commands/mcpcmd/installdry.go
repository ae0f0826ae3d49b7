package mcpcmd

// This file is for install --dry-run.

import (
	"slices"

	"example.com/protocols/layers/hostconfig"
	"example.com/protocols/mcp/secret"
)

func (in *installer) showDryRun() error {
	entry := in.entryFor(in.server)
	for _, slot := range in.slots {
		file := slot.File
		if file.Edited {
			in.app.Say("install.would_add", "file", file.Path)
		} else {
			in.app.Say("install.already", "name", in.name, "file", file.Path)
		}
		// Show the real command, but not the user's other values, which may be secret.
		edited, _ := slot.Entry()
		entry.Command = edited.Command
		entry.Args = edited.Args
	}
	if in.needsCopy() {
		in.app.Say("install.would_copy", "program", in.self)
	}
	if hideSecrets(&entry, in.references) {
		in.app.Say("install.hidden")
	}
	sample, err := in.host.Sample(in.name, entry)
	if err != nil {
		return err
	}
	in.app.Printf("%s", sample)
	return nil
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
