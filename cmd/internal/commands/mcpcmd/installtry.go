package mcpcmd

import (
	"context"
	"errors"
	"os"

	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/hostconfig"
)

// tryAndSayNext starts the user's server once, and says what to do next. An entry
// that does not start stays in the file, and is no error: the server may be right,
// and only lack something for now, such as a database or a long download.
func (in *installer) tryAndSayNext(ctx context.Context) error {
	file := in.slots[len(in.slots)-1].File
	if len(in.program.Command) > 0 && !in.noStart {
		in.app.Say("install.trying", "name", in.name)
		err := in.startOnce(ctx, file)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, hostconfig.ErrNoValue):
			in.app.Say("install.not_tried", "reason", in.app.ErrorText(err))
		case errors.Is(err, context.DeadlineExceeded):
			in.app.Warn(err)
			in.app.Say("install.no_answer", "name", in.name, "file", file.Path, "command", in.listCommand(file.Path))
			return nil
		case err != nil:
			in.app.Warn(err)
			in.app.Say("install.does_not_start", "name", in.name, "file", file.Path, "command", in.listCommand(file.Path))
			return nil
		default:
			in.app.Say("install.starts")
		}
	}
	if in.hasSaved {
		in.app.Say("install.next", "command", in.listCommand(file.Path))
		if in.tap {
			in.app.Say("install.tapped")
		}
	}
	return nil
}

// startOnce connects to the entry in file as its host would, and closes it again.
func (in *installer) startOnce(ctx context.Context, file *hostconfig.File) error {
	entry, err := file.Resolve(in.name, hostconfig.Given{})
	if err != nil {
		return err
	}
	entry, _ = withoutTap(entry) // The recordings are for the host's traffic.
	if entry.Cwd == "" {         // The host may start it anywhere.
		entry.Cwd, err = os.MkdirTemp("", "protocols-install")
		if err != nil {
			return err
		}
		defer os.RemoveAll(entry.Cwd)
	}
	return mcpclient.Try(ctx, in.app, flags.TargetOf(entry), in.timeout)
}

// listCommand returns the command with which the user can try the entry in a file.
func (in *installer) listCommand(path string) string {
	return "protocols mcp list --config " + term.ShellWord(path) + " --name " + term.ShellWord(in.name)
}
