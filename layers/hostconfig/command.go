package hostconfig

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"example.com/protocols/mcp/process"
	"example.com/protocols/mcp/safefile"
)

// ErrUnsafeForCmd means that a batch file's path or arguments would not reach it as text.
var ErrUnsafeForCmd = errors.New(`a host cannot safely start a batch file with a line break or any of & | < > ^ % " in its command`)

// ErrNoScript means that the file which an interpreter is to run was not found.
var ErrNoScript = errors.New("the script was not found")

// EntryFor turns a command that works in this shell into an entry that works
// in a host. A host may start it in any folder, and with a short PATH.
func EntryFor(command []string) (Entry, error) {
	program, err := exec.LookPath(command[0])
	if err != nil {
		return Entry{}, err
	}
	// We do not follow links: the python of a virtual environment is a link.
	program, err = filepath.Abs(program)
	if err != nil {
		return Entry{}, err
	}
	here, err := os.Getwd()
	if err != nil {
		return Entry{}, err
	}
	name := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
	entry := Entry{Command: program, Args: []string{}, Env: map[string]string{}}
	for _, arg := range command[1:] {
		entry.Args = append(entry.Args, absoluteArgument(arg))
	}

	// Some programs find their module or project from the working folder.
	first := ""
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
	case isScript(name, first):
		// If the script is missing, a host would only say "disconnected".
		if _, err := os.Stat(first); err != nil {
			return Entry{}, fmt.Errorf("%w at the path %s", ErrNoScript, first)
		}
	}
	isBatchFile := runtime.GOOS == "windows" && process.IsBatchFile(program)
	if isBatchFile || needsPath(program) {
		entry.Env["PATH"] = os.Getenv("PATH")
	}
	if isBatchFile {
		return throughCmd(entry)
	}
	return entry, nil
}

// throughCmd makes an entry start its batch file, such as npx.cmd, with cmd.exe. Some
// hosts cannot start one themselves, and Claude Desktop splits its path at a space.
func throughCmd(entry Entry) (Entry, error) {
	words := append([]string{entry.Command}, entry.Args...)
	// It is the host that quotes these words, and not by the rules of cmd.exe.
	if strings.ContainsAny(strings.Join(words, ""), "&|<>^%\"\r\n") {
		return Entry{}, ErrUnsafeForCmd
	}
	shell, err := exec.LookPath("cmd.exe")
	entry.Command = shell
	entry.Args = slices.Concat(CmdArgs, words)
	return entry, err
}

// CmdArgs stand between cmd.exe and a batch file. Without "call", the file's path would
// lose its quotes when an argument has some too.
var CmdArgs = []string{"/d", "/c", "call"}

// Words returns the entry's program and its arguments. For a batch file, it leaves out cmd.exe.
func (e Entry) Words() []string {
	if len(e.Args) > len(CmdArgs) && slices.Equal(e.Args[:len(CmdArgs)], CmdArgs) {
		return e.Args[len(CmdArgs):]
	}
	return append([]string{e.Command}, e.Args...)
}

// absoluteArgument makes the path in ./a.db or --db=./a.db absolute.
func absoluteArgument(arg string) string {
	option, value, hasValue := strings.Cut(arg, "=")
	isOption := hasValue && !strings.ContainsAny(option, `/\:`)
	if isOption {
		return option + "=" + AbsoluteIfPath(value)
	}
	return AbsoluteIfPath(arg)
}

// AbsoluteIfPath makes text absolute if it is a relative path: it starts with ./
// or ../, or it names a file that exists. A bare word such as "run" does not
// count, even if a folder has that name.
func AbsoluteIfPath(text string) string {
	withSlashes := filepath.ToSlash(text)
	startsWithDot := strings.HasPrefix(withSlashes, "./") || strings.HasPrefix(withSlashes, "../")
	_, err := os.Stat(text)
	namesAFile := err == nil && strings.ContainsAny(withSlashes, "./")
	isPath := startsWithDot || namesAFile
	if !isPath || filepath.IsAbs(text) {
		return text
	}
	path, err := filepath.Abs(text)
	if err != nil {
		return text
	}
	return path
}

// isScript reports whether arg is a script for program to run.
func isScript(program, arg string) bool {
	if filepath.Ext(arg) == ".js" { // For npx, this may be the name of a package.
		return program == "node"
	}
	return slices.Contains([]string{".py", ".mjs", ".ts"}, filepath.Ext(arg))
}

// needsPath reports whether program is a script that, like npx, looks for its
// interpreter in PATH.
func needsPath(program string) bool {
	file, err := os.Open(program)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 32))
	return bytes.HasPrefix(start, []byte("#!")) && bytes.Contains(start, []byte("/env "))
}

// Temporary reports whether the file at path will probably be deleted: it is in a
// temporary folder or in Go's build cache, as a program started by go run is.
func (s System) Temporary(path string) bool {
	goBuildFolder := regexp.MustCompile(`/go-build\d*/|/[0-9a-f]{64}-d/`)
	if goBuildFolder.MatchString(filepath.ToSlash(path)) {
		return true
	}
	for _, temp := range []string{os.TempDir(), "/tmp"} {
		// If the home folder is temporary too, a program in it lasts as long as the config.
		inTemporaryHome := isInside(temp, s.Home) && isInside(s.Home, path)
		if isInside(temp, path) && !inTemporaryHome {
			return true
		}
	}
	return false
}

func isInside(folder, path string) bool {
	relative, err := filepath.Rel(safefile.RealPath(folder), safefile.RealPath(path))
	return err == nil && filepath.IsLocal(relative)
}

// CopyProgram copies the program at from to a permanent place, to.
func CopyProgram(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return safefile.Write(to, data, 0o755)
}
