package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/process"
)

// buildTimeout is long enough for the first build, which downloads and compiles the SDKs.
const buildTimeout = 10 * time.Minute

// Reasons why no exercise can run, whatever the learner has written.
var (
	ErrNoGo      = errors.New("the go command was not found")
	ErrNoPython  = errors.New("no Python was found")
	ErrToolchain = errors.New("go could not get what the build needs")
)

// Command returns a command line as a program to grade. It gets no API keys or
// proxy settings from us. NO_PROXY keeps Python from using those of the system,
// with which it could not reach the grader.
func Command(dir string, command ...string) probe.Program {
	return probe.Program{Command: command, Dir: dir, Env: process.Env("PYTHONUTF8=1", "NO_PROXY=*")}
}

// Program returns the learner's program for an exercise. A Go program is compiled
// into the folder scratch. If it does not compile, the error is a *check.Problem.
func (f *Folder) Program(ctx context.Context, e grade.Exercise, scratch string) (probe.Program, error) {
	if _, err := os.Stat(f.File(e)); err != nil {
		return probe.Program{}, err
	}
	if f.Language == Python {
		python, err := f.findPython()
		return Command(f.Dir, python, filepath.FromSlash(Python.File(e))), err
	}
	return Command(f.Dir, filepath.Join(scratch, e.ID)), f.buildGo(ctx, e, scratch)
}

// downloadFailed matches what go says when it cannot get a module or a toolchain.
var downloadFailed = regexp.MustCompile(`^go: |Get "http|reading http|GOPROXY`)

func (f *Folder) buildGo(ctx context.Context, e grade.Exercise, scratch string) error {
	if _, err := exec.LookPath("go"); err != nil {
		return ErrNoGo
	}
	ctx, cancel := context.WithTimeout(ctx, buildTimeout)
	defer cancel()
	// With a folder after -o, go refuses a package that is not main.
	// Leaving out the debug information makes the link faster.
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", scratch+string(filepath.Separator), "./"+e.Name())
	build.Dir = f.Dir
	build.Env = append(os.Environ(), "GOWORK=off")
	build.WaitDelay = time.Second
	output, err := build.CombinedOutput()

	messages := compilerMessages(string(output))
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%w: %w", ErrToolchain, ctx.Err())
	case strings.Contains(messages, "no main packages"):
		return probe.Reply{Body: messages}.Expect(false, "package main")
	case downloadFailed.MatchString(messages):
		return fmt.Errorf("%w; it said: %.400s", ErrToolchain, messages) // The rest says the same of other modules.
	}
	return probe.Reply{Body: messages}.Expect(false, "")
}

// compilerMessages returns the output of go build without its headings and progress lines.
func compilerMessages(output string) string {
	var kept strings.Builder
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "go: downloading ") {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}

// findPython prefers the folder's own virtual environment, so that it need not be activated.
func (f *Folder) findPython() (string, error) {
	for _, name := range []string{f.Path(venvPython()), systemPython(), "python"} {
		python, err := exec.LookPath(name)
		if err == nil {
			return python, nil
		}
	}
	return "", ErrNoPython
}

func systemPython() string {
	if runtime.GOOS == "windows" {
		return "python" // There, python3 only opens the Microsoft Store.
	}
	return "python3"
}

func venvPython() string {
	if runtime.GOOS == "windows" {
		return `.venv\Scripts\python.exe`
	}
	return ".venv/bin/python"
}

// RunCommand returns the command that runs a program's file, from the top of the folder.
func (f *Folder) RunCommand(file string) string {
	if f.Language == Go {
		return "go run ./" + path.Dir(file)
	}
	if exists(f.Path(venvPython())) {
		return venvPython() + " " + file
	}
	return systemPython() + " " + file
}

// InstallCommands returns the commands that give a Python folder its packages.
func (f *Folder) InstallCommands() []string {
	packages := "-r " + requirementsFile
	// We never rewrite requirements.txt. If it lacks a package, the command names them all.
	own, _ := os.ReadFile(f.Path(requirementsFile)) // A missing file lacks every package.
	pins := strings.Fields(requirements())
	for _, pin := range pins {
		if !strings.Contains(string(own), pin) {
			packages = `"` + strings.Join(pins, `" "`) + `"`
		}
	}
	return []string{systemPython() + " -m venv .venv", venvPython() + " -m pip install " + packages}
}

// missingSDK matches what Python says when an SDK is not installed, or is too old.
var missingSDK = regexp.MustCompile(
	`No module named '(mcp|a2a|a2a\.helpers|anp|openai|uvicorn|starlette|httpx|aiohttp)'|cannot import name 'MCPServer' from 'mcp\.server'`)

// LacksPackages reports whether a Python program with this stderr died because it needs [Folder.InstallCommands].
func LacksPackages(stderr string) bool { return missingSDK.MatchString(stderr) }
