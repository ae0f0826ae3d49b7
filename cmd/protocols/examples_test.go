package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/mcp/process"
)

// example is an sh block, with the directive before it, if any.
type example struct{ directive, script string }

func examplesOf(markdown string) (examples []example) {
	directive := ""
	for _, part := range page.Split(markdown) {
		if part.Directive != "" {
			directive = part.Directive
			continue
		}
		var fence page.RestrictOrigins
		inside, shell := false, false
		for line := range strings.Lines(part.Text) {
			opens := !inside
			if inside = fence.Holds(line); inside && opens {
				if shell = strings.TrimSpace(line) == "```sh"; shell {
					examples = append(examples, example{directive: directive})
				}
				directive = ""
			} else if inside = fence != (page.RestrictOrigins{}); inside && shell {
				examples[len(examples)-1].script += line
			}
		}
	}
	return examples
}

// TestShellExamples runs the sh blocks of every page, by the rules in
// docs/en/manual/contributing.md.
func TestShellExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the examples are for a Unix shell")
	}
	comment := regexp.MustCompile(`(?m)(^| +)# .*`)
	ran := map[string]bool{}
	for _, name := range markdownFiles(t) {
		examples := examplesOf(readRepo(t, name))
		commands := comment.ReplaceAllString(fmt.Sprint(examples), "")
		if examples == nil || ran[commands] { // A translation mostly has the same commands.
			continue
		}
		ran[commands] = true
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			for _, example := range examples {
				sh.run(example)
			}
		})
	}
	if len(ran) == 0 {
		t.Error("found no examples")
	}
}

// prelude keeps an example from running the tests that run it, from waiting for
// a reader, and from passing over an HTTP error.
const prelude = `set -ae
. "$STATE"
curl() {
	case " $* " in
	*" -i "* | *" -si "* | *" -sSi "*) command curl "$@" ;;
	*) command curl --fail "$@" ;;
	esac
}
make() { command make -n "$@"; }
go() {
	case $1 in
	test | install) shift; command go list $(printf '%s\n' "$@" | grep -E '^(\.|work$)') ;;
	*) command go "$@" ;;
	esac
}
protocols() {
	case $* in
	docs*--out*) command protocols "$@" ;;
	docs*) command protocols "$@" --out "$HOME/site" ;;
	*) command protocols "$@" ;;
	esac
}
`

// epilogue hands the variables and the folder on to the page's next block.
const epilogue = `
export -p >"$STATE"
echo "cd '$PWD'" >>"$STATE"`

// shell runs one page's examples, in a copy of the repository.
type shell struct {
	*testing.T
	dir   string
	env   []string
	ports []string // pairs: as the page has it, and the free one in its place
}

func newShell(t *testing.T) *shell {
	scratch, err := os.MkdirTemp("", "examples")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(scratch) }) // The go command's helpers may still be writing in its home.
	files := map[string]string{"state": "", "home/.profile": ""}
	for _, name := range repoFiles(t) {
		files["protocols/"+name] = readRepo(t, name)
	}
	for name, text := range files {
		file := filepath.Join(scratch, name)
		_ = os.MkdirAll(filepath.Dir(file), 0o755) // Writing the file then says what went wrong.
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	sh := &shell{T: t, dir: filepath.Join(scratch, "protocols"), env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(scratch, "home"), "STATE=" + filepath.Join(scratch, "state"),
	}}
	// The go command keeps its real caches and settings, or it would build and fetch everything anew.
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOENV", "GOFLAGS", "GOMODCACHE", "GOPATH", "GOPROXY", "GOSUMDB", "GOTOOLCHAIN").Output()
	var settings map[string]string
	if err != nil || json.Unmarshal(out, &settings) != nil {
		t.Fatalf("go env: %v", err)
	}
	for name, value := range settings {
		sh.env = append(sh.env, name+"="+value)
	}
	return sh
}

func (sh *shell) run(e example) {
	for _, program := range []string{"curl", "make"} {
		if _, err := exec.LookPath(program); err != nil && strings.Contains(e.script, program+" ") {
			sh.Skipf("the rest of the page needs %s", program)
		}
	}
	if e.directive == "server" {
		sh.serve(e.script)
		return
	}
	out, _, wait := sh.start(prelude + e.script + epilogue)
	said, _ := io.ReadAll(out)
	if err := wait(); (err != nil) != (e.directive == "fails") {
		sh.Fatalf("%s\nended with error %v:\n%s", e.script, err, said)
	}
}

// serve starts a server on a free port, and waits until it has named that port.
func (sh *shell) serve(script string) {
	written := regexp.MustCompile(`:(\d{4,5})\b`).FindStringSubmatch(script)
	if written == nil {
		sh.Fatalf("%s\nhas no address such as 127.0.0.1:8080", script)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		sh.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	listener.Close()
	sh.ports = append([]string{":" + written[1], ":" + port, "%3A" + written[1], "%3A" + port}, sh.ports...)

	out, tree, wait := sh.start(prelude + script)
	sh.Cleanup(func() {
		tree.Kill()
		_ = wait()
	})
	said := ""
	for lines := bufio.NewScanner(out); !strings.Contains(said, port); said += lines.Text() + "\n" {
		if !lines.Scan() {
			sh.Fatalf("%s\nended without naming its address:\n%s", script, said)
		}
	}
	go io.Copy(io.Discard, out) //nolint:errcheck // It ends when the server does.
}

// start runs a script, and returns all that it writes. Its processes are killed
// if they take too long.
func (sh *shell) start(script string) (out io.Reader, tree *process.Tree, wait func() error) {
	swaps := append([]string{"go run ./cmd/protocols", "protocols"}, sh.ports...)
	cmd := exec.Command("sh", "-c", strings.NewReplacer(swaps...).Replace(script))
	cmd.Dir, cmd.Env = sh.dir, sh.env
	out, err := cmd.StdoutPipe()
	if err != nil {
		sh.Fatal(err)
	}
	cmd.Stderr = cmd.Stdout
	if tree, err = process.Start(cmd); err != nil {
		sh.Fatal(err)
	}
	deadline := time.AfterFunc(10*time.Minute, tree.Kill)
	return out, tree, func() error {
		defer deadline.Stop()
		return cmd.Wait()
	}
}
