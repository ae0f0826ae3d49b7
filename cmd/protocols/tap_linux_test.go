package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/protocols/cmd/internal/clitest"
)

// tapProcess is a running "protocols" command with pipes to it.
type tapProcess struct {
	*exec.Cmd
	t   *testing.T
	in  io.WriteCloser
	out *bufio.Reader
}

func startTapProcess(t *testing.T, args ...string) *tapProcess {
	cmd := exec.CommandContext(t.Context(), "protocols", args...)
	cmd.Env = append(os.Environ(), "LC_ALL=C", "API_KEY=hunter2", "XDG_DATA_HOME="+t.TempDir())
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return &tapProcess{Cmd: cmd, t: t, in: in, out: bufio.NewReader(out)}
}

// await returns the next line of output that holds want.
func (p *tapProcess) await(want string) string {
	p.t.Helper()
	for {
		line, err := p.out.ReadString('\n')
		if strings.Contains(line, want) {
			return strings.TrimSpace(line)
		}
		if err != nil {
			p.t.Fatalf("the output ended without %q", want)
		}
	}
}

func TestTapPassesOnSignalsAndTheEnvironment(t *testing.T) {
	const script = `trap 'echo int' INT; trap 'echo usr1' USR1; trap 'exit 7' TERM; echo $API_KEY; while :; do read line; done`
	p := startTapProcess(t, "tap", "--", "sh", "-c", script)
	p.await("hunter2")
	for _, step := range []struct {
		signal syscall.Signal
		want   string
	}{{signal: syscall.SIGINT, want: "int"}, {signal: syscall.SIGUSR1, want: "usr1"}, {signal: syscall.SIGINT, want: "int"}} {
		_ = p.Process.Signal(step.signal)
		fmt.Fprintln(p.in) // The shell may run a trap only when its read ends.
		p.await(step.want)
	}
	_ = p.Process.Signal(syscall.SIGTERM)
	p.in.Close()
	_ = p.Wait()
	if p.ProcessState.ExitCode() != 7 {
		t.Errorf("the tap ended with %s", p.ProcessState)
	}
}

func TestTapEndsByTheSignalThatEndedTheServer(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		recording := filepath.Join(t.TempDir(), "recording.jsonl")
		p := startTapProcess(t, "tap", "--out", recording, "--", "sh", "-c", fmt.Sprintf("kill -%d $$", sig))
		_ = p.Wait()
		info, err := os.Stat(recording)
		if p.ProcessState.Sys().(syscall.WaitStatus).Signal() != sig || err != nil || info.Mode() != 0o600 {
			t.Errorf("%s: the tap ended with %s; the recording: %v, %v", sig, p.ProcessState, info, err)
		}
	}
}

// startWithLifeline starts a tap whose server writes to file descriptor 3 when it is
// ready. The server holds that pipe open for as long as it lives. awaitEnd waits for that.
func startWithLifeline(t *testing.T, server ...string) (cmd *exec.Cmd, awaitEnd func()) {
	cmd = exec.Command("protocols", append([]string{"tap", "--dir", t.TempDir(), "--"}, server...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	lifeline, serverEnd, _ := os.Pipe()
	cmd.ExtraFiles = []*os.File{serverEnd}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	serverEnd.Close()
	if _, err := lifeline.Read(make([]byte, 1)); err != nil {
		t.Fatalf("the server did not get the pipe: %v", err)
	}
	return cmd, func() {
		_ = lifeline.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(lifeline); err != nil {
			t.Errorf("the server is still running: %v", err)
		}
	}
}

func TestKillingTheTapKillsTheServer(t *testing.T) {
	cmd, awaitEnd := startWithLifeline(t, "sh", "-c", "echo ready >&3; exec sleep 1000")
	_ = cmd.Process.Kill()
	awaitEnd()
	_ = cmd.Wait()
}

func TestTapShowFollowsTwoServersWithOneName(t *testing.T) {
	dir := t.TempDir()
	send := func(server *tapProcess, method string) {
		fmt.Fprintf(server.in, `{"jsonrpc":"2.0","method":%q}`+"\n", method)
	}
	viewer := startTapProcess(t, "tap", "show", "--follow", "--dir", dir)
	first := startTapProcess(t, "tap", "--dir", dir, "--", "sh", "-c", "cat >/dev/null")
	send(first, "first/one")
	viewer.await("first/one")
	second := startTapProcess(t, "tap", "--dir", dir, "--", "sh", "-c", "cat >/dev/null")
	send(second, "second/one")
	viewer.await("second/one")
	send(first, "first/two")
	viewer.await(fmt.Sprintf("-%d-sh.jsonl", first.Process.Pid))
	viewer.await("first/two")

	// A viewer that starts late finds both, and notices when one tap is killed.
	late := startTapProcess(t, "tap", "show", "--follow", "--dir", dir)
	late.await("/one")
	send(second, "second/two")
	late.await("second/two")
	send(first, "first/three")
	late.await("first/three")
	_ = first.Process.Kill()
	late.await("Frames: 3.")
	late.await("The tap was killed")
}

func TestTapShowFollowsAServerThatIsRestarted(t *testing.T) {
	dir := t.TempDir()
	viewer := startTapProcess(t, "tap", "show", "--follow", "--dir", dir)
	for _, method := range []string{"first/run", "second/run"} {
		server := startTapProcess(t, "tap", "--dir", dir, "--", "sh", "-c", "cat >/dev/null")
		fmt.Fprintf(server.in, `{"jsonrpc":"2.0","id":1,"method":%q}`+"\n", method)
		viewer.await(method)
		if method == "second/run" {
			viewer.await("NO REPLY") // while the server still runs
		}
		server.in.Close()
		_ = server.Wait()
	}
	_ = viewer.Process.Signal(os.Interrupt)
	viewer.await("With no reply: 1")
	if err := viewer.Wait(); err != nil {
		t.Error(err)
	}
}

// The agent's public URL is the tap's address, so its links and the caller's
// signature both name the tap.
func TestTapCarriesSignedANPCalls(t *testing.T) {
	// Each of the two must know the other's port, so we hold one until the agent starts.
	reserved, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	agentAddress := reserved.Addr().String()
	recording := filepath.Join(t.TempDir(), "recording.jsonl")
	tap := startTapProcess(t, "tap", "http://"+agentAddress, "--out", recording)
	tapURL := strings.Replace(tap.await("http://"), "127.0.0.1", "localhost", 1)
	reserved.Close()
	startTapProcess(t, "anp", "serve", "--addr", agentAddress, "--public-url", tapURL).await("http://")

	startTapProcess(t, "anp", "call", tapURL+"/ad.json", "add", "a=123", "b=456").await("579")
	_ = tap.Process.Signal(os.Interrupt)
	_ = tap.Wait()
	viewer := startTapProcess(t, "tap", "show", recording)
	viewer.await("Which parts are signed")
	viewer.await("Failed: 0")
}

func TestTapShowNeedsNoMoreMemoryForALongRecording(t *testing.T) {
	peakKiB := func(calls int) int64 {
		cmd := exec.Command("protocols", "tap", "show", "/dev/stdin")
		in, _ := cmd.StdinPipe()
		var end lastBytes
		cmd.Stdout = &end
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		recording := bufio.NewWriter(in)
		fmt.Fprintln(recording, `{"format":"protocols-tap","version":1,"transport":"stdio"}`)
		const frame = `{"seq":%d,"protocol":"mcp","from":%q,"to":%q,"kind":%q,"body":"{\"jsonrpc\":\"2.0\",\"id\":%d,%s}"}` + "\n"
		for id := range calls {
			fmt.Fprintf(recording, frame, 2*id+1, "client", "server", "request", id, `\"method\":\"ping\"`)
			fmt.Fprintf(recording, frame, 2*id+2, "server", "client", "reply", id, `\"result\":{}`)
		}
		_ = recording.Flush()
		peak := peakResidentKiB(t, cmd.Process.Pid) // All but a pipe's worth has been read.
		in.Close()
		if err := cmd.Wait(); err != nil || !bytes.Contains(end, fmt.Append(nil, 2*calls)) {
			t.Fatalf("%v: %s", err, end)
		}
		return peak
	}
	short := peakKiB(5_000)
	long := peakKiB(50_000)
	t.Logf("10,000 frames take %d KiB, and 100,000 take %d KiB", short, long)
	if long > short+16<<10 {
		t.Error("the memory grows with the recording")
	}
}

func peakResidentKiB(t *testing.T, pid int) (kib int64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(rest, &kib); err != nil {
		t.Fatal(err)
	}
	return kib
}

// lastBytes keeps the end of what is written to it.
type lastBytes []byte

func (b *lastBytes) Write(p []byte) (int, error) {
	*b = append((*b)[max(0, len(*b)-1000):], p...)
	return len(p), nil
}

// A host first asks the whole process group to stop, and then kills it.
func TestKillingTheGroupEndsAServerBehindALauncher(t *testing.T) {
	killTheGroup(t, "sh", "-c", `sh -c 'trap "" TERM; echo ready >&3; exec sleep 1000' & wait`)
}

func TestKillingTheGroupEndsAServerThatHasLeftIt(t *testing.T) {
	killTheGroup(t, "timeout", "1000", "sh", "-c", "echo ready >&3; exec sleep 1000")
}

func killTheGroup(t *testing.T, server ...string) {
	cmd, awaitEnd := startWithLifeline(t, server...)
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
	_ = cmd.Wait()
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	awaitEnd()
}

func init() {
	// signal-echo prints each signal that it gets.
	clitest.Programs["signal-echo"] = func() {
		signals := make(chan os.Signal, 16)
		signal.Notify(signals, syscall.SIGINT, syscall.SIGUSR1)
		fmt.Println("ready")
		for sig := range signals {
			fmt.Println(sig)
		}
	}
}

func TestASignalToTheGroupReachesTheServerOnce(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "protocols", "tap", "--dir", t.TempDir(), "--", "signal-echo")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	lines := bufio.NewScanner(stdout)
	lines.Scan()
	for range 5 {
		// The tap handles its signals in order, so a second SIGINT would come before SIGUSR1.
		for _, step := range []struct {
			pid    int
			signal syscall.Signal
		}{{-cmd.Process.Pid, syscall.SIGINT}, {cmd.Process.Pid, syscall.SIGUSR1}} {
			_ = syscall.Kill(step.pid, step.signal)
			if lines.Scan(); lines.Text() != step.signal.String() {
				t.Fatalf("the server got %q, want %q", lines.Text(), step.signal)
			}
		}
	}
}
