package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// root is the top of the repository, seen from cmd/bench.
const root = "../.."

// A server is a command line with a name for the table.
type server struct {
	name string
	argv []string
}

// build compiles the package at dir, once, and returns the program's path.
func (b *bench) build(dir string) string {
	program := filepath.Join(b.dir, filepath.Base(dir)+".exe")
	if _, err := os.Stat(program); err != nil {
		check(b.goCommand(dir, "build", "-o", program).Run())
	}
	return program
}

// goCommand runs go in dir. The product is built in its workspace, as a reader
// would build it, and this module outside.
func (b *bench) goCommand(dir string, args ...string) *exec.Cmd {
	cmd := b.command(append([]string{"go", "-C", dir}, args...)...)
	if strings.HasPrefix(dir, root) {
		cmd.Env = append(cmd.Env, "GOWORK=")
	}
	return cmd
}

func (b *bench) command(argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, argv[0], argv[1:]...)
	cmd.Env, cmd.Stderr = os.Environ(), os.Stderr
	return cmd
}

// A process is a running server.
type process struct {
	cmd *exec.Cmd
	in  *bufio.Writer
	out *bufio.Reader
}

func (b *bench) start(argv ...string) *process {
	cmd := b.command(argv...)
	in, out := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	check(cmd.Start())
	out.(*os.File).Fd() // makes reads block, which is quicker than polling
	return &process{cmd, bufio.NewWriter(in), bufio.NewReaderSize(out, 64<<10)}
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

// url reads the first line of an HTTP server's output.
func (p *process) url() string {
	line := must(p.out.ReadString('\n'))
	go func() { _, _ = io.Copy(io.Discard, p.out) }()
	return strings.TrimSpace(line)
}

// peakMiB is the most memory that the process has had resident. It needs Linux.
func (p *process) peakMiB() float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)))
	return must(strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)) / 1024
}
