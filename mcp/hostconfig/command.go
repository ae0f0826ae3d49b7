package hostconfig

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// EntryFor turns a command that works in this shell into an entry that works
// in a host, which starts it in any folder and with little in its PATH.
func EntryFor(command []string) (Entry, error) {
	program, err := exec.LookPath(command[0])
	if err == nil {
		program, err = filepath.Abs(program) // links stay: a virtualenv's python is one
	}
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{Command: program, Args: slices.Clone(command[1:]), Env: map[string]string{}}
	here, err := os.Getwd()
	if err != nil {
		return Entry{}, err
	}
	for i, arg := range entry.Args {
		// A bare word such as "run" is no path, even if a folder has that name.
		if _, err := os.Stat(arg); err == nil && !filepath.IsAbs(arg) && strings.ContainsAny(arg, `./\`) {
			entry.Args[i] = filepath.Join(here, arg)
		}
	}
	// Some programs find their module or project from the working directory.
	name, first := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program)), ""
	if len(command) > 1 {
		first = command[1]
	}
	switch {
	case name == "go" && first == "run":
		entry.Args = slices.Insert(entry.Args, 0, "-C", here)
	case name == "uv" && first == "run":
		entry.Args = slices.Insert(entry.Args, 0, "--directory", here)
	case name == "npm" && (first == "run" || first == "start"):
		entry.Args = slices.Insert(entry.Args, 0, "--prefix", here)
	case strings.HasPrefix(name, "python") && first == "-m":
		entry.Env["PYTHONPATH"] = here
	case slices.Contains([]string{".py", ".mjs", ".ts"}, filepath.Ext(first)), name == "node" && filepath.Ext(first) == ".js":
		if _, err := os.Stat(first); err != nil { // a host would only say "disconnected"
			return Entry{}, err
		}
	}
	if searchesPath(program) {
		entry.Env["PATH"] = os.Getenv("PATH")
	}
	return entry, nil
}

// searchesPath reports whether program is a script that, like npx, looks for
// its interpreter in PATH.
func searchesPath(program string) bool {
	file, err := os.Open(program)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 32))
	return bytes.HasPrefix(start, []byte("#!")) && bytes.Contains(start, []byte("/env "))
}

// Temporary reports whether path is likely to vanish: it is in a temporary
// folder or in Go's build cache, as a program started by go run is.
func (s System) Temporary(path string) bool {
	if regexp.MustCompile(`/go-build\d*/|/[0-9a-f]{64}-d/`).MatchString(filepath.ToSlash(path)) {
		return true
	}
	return slices.ContainsFunc([]string{os.TempDir(), "/tmp"}, func(temp string) bool {
		// A home inside the temporary folder lasts as long as its config files.
		return inside(temp, path) && (!inside(temp, s.Home) || !inside(s.Home, path))
	})
}

func inside(folder, path string) bool {
	relative, err := filepath.Rel(realPath(folder), realPath(path))
	return err == nil && filepath.IsLocal(relative)
}

// CopyProgram puts a copy of the program at from in a lasting place, to.
func CopyProgram(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return writeAtomically(to, data, 0o755)
}
