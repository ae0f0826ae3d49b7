package shelltest

import (
	"bufio"
	"encoding/json"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/protocols/mcp/process"
)

// timeLimit ends a block that hangs.
const timeLimit = 10 * time.Minute

// prelude runs before each block. It restores the last block's variables and folder.
// It also makes curl fail on an HTTP error, and replaces the commands that would run
// these tests again or wait for a reader.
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

// epilogue saves the variables and the current folder for the next block.
const epilogue = `
export -p >"$STATE"
echo "cd '$PWD'" >>"$STATE"`

// Shell runs blocks one after another, with an empty home folder.
type Shell struct {
	// Dir is the folder that the first block starts in. It is empty at first.
	Dir string

	t     *testing.T
	env   []string
	ports []string // pairs: a port as the page writes it, and the free port used in its place
}

// New returns a shell that lasts as long as the test. searchPath is its PATH, on which
// the protocols command must be.
func New(t *testing.T, searchPath string) *Shell {
	if _, err := exec.LookPath("sh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the examples are for a Unix shell")
	}
	// Not t.TempDir: that fails the test if the go command is still writing to its home.
	scratch, err := os.MkdirTemp("", "examples")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(scratch) })

	sh := &Shell{Dir: filepath.Join(scratch, "protocols"), t: t}
	home := filepath.Join(scratch, "home")
	state := filepath.Join(scratch, "state")
	sh.env = []string{"PATH=" + searchPath, "HOME=" + home, "STATE=" + state}
	for _, dir := range []string{sh.Dir, home} {
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(state, nil, 0o644); err != nil {
		t.Fatal(err)
	}

	// The go command keeps its real caches and settings, or it would download and build everything again.
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOENV", "GOFLAGS", "GOMODCACHE", "GOPATH", "GOPROXY", "GOSUMDB", "GOTOOLCHAIN").Output()
	if err != nil {
		t.Fatalf("go env: %v", err)
	}
	var settings map[string]string
	if err := json.Unmarshal(out, &settings); err != nil {
		t.Fatalf("go env: %v", err)
	}
	for name, value := range settings {
		sh.env = append(sh.env, name+"="+value)
	}
	return sh
}

// RunCourse runs the blocks of [CoursePages] as a reader of one programming language
// would. The pages are in the folder dir of files.
func (sh *Shell) RunCourse(files fs.FS, dir, language string) {
	for _, name := range CoursePages {
		markdown, err := fs.ReadFile(files, path.Join(dir, name))
		if err != nil {
			sh.t.Fatal(err)
		}
		for _, block := range Blocks(string(markdown)) {
			if block.Language == "" || block.Language == language {
				sh.Run(block)
			}
		}
	}
}

// Run runs one block, and fails the test if it does not do what the page says.
func (sh *Shell) Run(block Block) {
	// The pages' bash scripts use curl.
	script := strings.ReplaceAll(block.Script, "bash ", "bash curl ")
	for _, program := range []string{"bash", "curl", "make"} {
		if _, err := exec.LookPath(program); err != nil && strings.Contains(script, program+" ") {
			sh.t.Skipf("the rest of the page needs %s", program)
		}
	}
	if block.IsServer {
		sh.serve(block.Script)
		return
	}
	out, _, wait := sh.start(prelude + block.Script + epilogue)
	printed, _ := io.ReadAll(out) // wait reports any failure.
	if err := wait(); (err != nil) != block.MustFail {
		sh.t.Fatalf("%s\nended with error %v:\n%s", block.Script, err, printed)
	}
	for line := range strings.Lines(block.Output) {
		if !strings.Contains(string(printed), line) {
			sh.t.Errorf("%s\ndid not print %q:\n%s", block.Script, line, printed)
		}
	}
}

// writtenPort matches the port in an address, or a port that is a word of a command.
var writtenPort = regexp.MustCompile(`[: ]\d{4,5}\b`)

// serve starts a server on a free port, and waits until it has printed that port.
func (sh *Shell) serve(script string) {
	match := writtenPort.FindString(script)
	if match == "" {
		sh.t.Fatalf("%s\nhas no address such as 127.0.0.1:8080", script)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		sh.t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	listener.Close()
	written := match[1:]
	for _, before := range []string{":", "%3A", " "} {
		sh.ports = append([]string{before + written, before + port}, sh.ports...)
	}

	if strings.Contains(script, "protocols model") { // The lessons' programs look for it at the written port.
		sh.env = append(sh.env, "OPENAI_BASE_URL=http://127.0.0.1:"+port+"/v1")
	}

	out, tree, wait := sh.start(prelude + script)
	sh.t.Cleanup(func() {
		tree.Kill()
		_ = wait()
	})
	printed := ""
	lines := bufio.NewScanner(out)
	for !strings.Contains(printed, port) {
		if !lines.Scan() {
			sh.t.Fatalf("%s\nended without printing its address:\n%s", script, printed)
		}
		printed += lines.Text() + "\n"
	}
	go io.Copy(io.Discard, out) //nolint:errcheck // It ends when the server does.
}

// start runs a script. out is all that it prints, on stdout and stderr.
func (sh *Shell) start(script string) (out io.Reader, tree *process.Tree, wait func() error) {
	replacements := append([]string{"go run ./cmd/protocols", "protocols"}, sh.ports...)
	cmd := exec.Command("sh", "-c", strings.NewReplacer(replacements...).Replace(script))
	cmd.Dir = sh.Dir
	cmd.Env = sh.env
	out, err := cmd.StdoutPipe()
	if err != nil {
		sh.t.Fatal(err)
	}
	cmd.Stderr = cmd.Stdout
	tree, err = process.Start(cmd)
	if err != nil {
		sh.t.Fatal(err)
	}
	deadline := time.AfterFunc(timeLimit, tree.Kill)
	return out, tree, func() error {
		defer deadline.Stop()
		return cmd.Wait()
	}
}
