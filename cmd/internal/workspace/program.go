package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/process"
)

// buildTime allows for the first build, which downloads and compiles the SDKs.
const buildTime = 10 * time.Minute

// Reasons why no exercise can run, whatever the learner has written.
var (
	ErrNoGo      = errors.New("the go command was not found")
	ErrNoPython  = errors.New("no Python was found")
	ErrToolchain = errors.New("go could not get what the build needs")
)

// Command returns a command line as a program to grade. It gets no API keys or
// proxy settings from us.
func Command(dir string, command ...string) probe.Program {
	return probe.Program{Command: command, Dir: dir, Env: process.Env("PYTHONUTF8=1")}
}

// Program returns the learner's program for an exercise. Go is compiled into the
// folder scratch; if it does not compile, the error is a [*check.Problem].
func (f *Folder) Program(ctx context.Context, e grade.Exercise, scratch string) (probe.Program, error) {
	if _, err := os.Stat(f.File(e)); err != nil {
		return probe.Program{}, err
	} else if f.Language == Python {
		python, err := f.python()
		return Command(f.Dir, python, filepath.FromSlash(Python.File(e))), err
	} else if _, err := exec.LookPath("go"); err != nil {
		return probe.Program{}, ErrNoGo
	}
	ctx, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	// Given a folder to build into, go refuses a package that is not main.
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", scratch+string(filepath.Separator), "./"+e.Name())
	build.Dir, build.Env, build.WaitDelay = f.Dir, append(os.Environ(), "GOWORK=off"), time.Second
	out, err := build.CombinedOutput()
	said := strings.Join(slices.DeleteFunc(strings.Split(strings.TrimSpace(string(out)), "\n"), func(line string) bool {
		return strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "go: downloading ")
	}), "\n")
	switch {
	case err == nil:
		return Command(f.Dir, filepath.Join(scratch, e.ID)), nil
	case ctx.Err() != nil:
		return probe.Program{}, fmt.Errorf("%w: %w", ErrToolchain, ctx.Err())
	case strings.Contains(said, "no main packages"):
		return probe.Program{}, probe.Reply{Body: said}.Expect(false, "package main")
	case strings.HasPrefix(said, "go: ") || containsAny(said, `Get "http`, "reading http", "GOPROXY"):
		return probe.Program{}, fmt.Errorf("%w: %.400s", ErrToolchain, said) // The rest repeats it for other modules.
	}
	return probe.Program{}, probe.Reply{Body: said}.Expect(false, "")
}

// python prefers the folder's own virtual environment, which then needs no activating.
func (f *Folder) python() (string, error) {
	for _, name := range []string{f.Path(venvPython()), systemPython(), "python"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNoPython
}

func systemPython() string {
	if runtime.GOOS == "windows" {
		return "python" // python3 is only a link to the shop there.
	}
	return "python3"
}

func venvPython() string {
	if runtime.GOOS == "windows" {
		return `.venv\Scripts\python.exe`
	}
	return ".venv/bin/python"
}

// InstallPackages returns the commands that give a Python folder its packages.
func InstallPackages() []string {
	return []string{systemPython() + " -m venv .venv", venvPython() + " -m pip install -r requirements.txt"}
}

// LacksPackages reports whether a Python program died for want of the SDKs, or of their right versions.
func LacksPackages(r check.Result) bool {
	return containsAny(r.Stderr, "No module named 'mcp'", "No module named 'a2a'", "No module named 'uvicorn'",
		"No module named 'starlette'", "No module named 'a2a.helpers'", "cannot import name 'MCPServer' from 'mcp.server'")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
