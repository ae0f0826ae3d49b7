package tap

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync/atomic"
	"time"

	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/process"
	"example.com/protocols/mcp/secret"
)

// quietTime is how long the server's stdout must stay silent after its exit
// before we stop reading. A process that it started may hold the pipe open.
// We read its stderr for this long too.
const quietTime = 500 * time.Millisecond

// Stdio holds the client's ends of the three standard streams.
type Stdio struct {
	In  io.Reader
	Out io.WriteCloser
	Err io.Writer
}

// RunStdio runs command as a server for the client on stdio, and records the
// traffic and the server's stderr in w. It passes on the bytes, our environment and
// our signals, and returns when the server has exited.
//
// It does not use [process.Run], which ends whatever a program leaves running.
// The tap must change nothing. So the server also stays in our process group, where
// a host that kills the group finds it.
func RunStdio(command []string, stdio Stdio, w *Writer) (*os.ProcessState, error) {
	// Linux ties the child's life to the thread that starts it; see endWithUs.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	signals := make(chan os.Signal, 16)
	catchSignals(signals)
	defer signal.Stop(signals)
	forwarder := newSignalForwarder()
	defer forwarder.close()

	requests, replies, stderr := newStreams(w, secretsOf(command))
	cmd := process.Command("", command)
	endWithUs(cmd)
	serverIn, serverOut, serverErr, err := startWithPipes(cmd)
	if err != nil {
		return nil, err
	}

	stderr.pipe = serverErr
	stderr.to = stdio.Err
	stderrEnded := make(chan struct{})
	go func() {
		stderr.copy()
		close(stderrEnded)
	}()
	go func() { // A read cannot be cancelled, so this may run until our process ends.
		w.stdinClosed.Store(requests.copy(serverIn, stdio.In))
		serverIn.Close()
	}()
	repliesEnded := make(chan struct{})
	go func() {
		replies.copy(stdio.Out, serverOut)
		// Whichever side has gone, the other must notice it as it would without us.
		serverOut.Close()
		stdio.Out.Close()
		close(repliesEnded)
	}()

	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // The outcome is in cmd.ProcessState.
		close(exited)
	}()
	for {
		select {
		case sig := <-signals:
			forwarder.forward(cmd.Process, sig)
		case <-exited:
			stopReading := time.After(quietTime)
			replies.waitForLastBytes(repliesEnded, signals)
			select {
			case <-stderrEnded:
			case <-stopReading:
			}
			return cmd.ProcessState, nil
		}
	}
}

// startWithPipes starts cmd, and returns our ends of its stdin, stdout and stderr.
func startWithPipes(cmd *exec.Cmd) (in, out, log *os.File, err error) {
	childIn, in, inErr := os.Pipe()
	out, childOut, outErr := os.Pipe()
	log, childLog, logErr := os.Pipe()
	err = errors.Join(inErr, outErr, logErr)
	defer childIn.Close() // Closing a nil file does no harm.
	defer childOut.Close()
	defer childLog.Close()

	cmd.Stdin = childIn
	cmd.Stdout = childOut
	cmd.Stderr = childLog
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		in.Close()
		out.Close()
		log.Close()
		return nil, nil, nil, err
	}
	// Calling Fd makes a pipe blocking. Go then waits in the read itself, which takes
	// fewer system calls than asking first whether there is something to read.
	in.Fd()
	out.Fd()
	log.Fd()
	return in, out, log, nil
}

// A stream is one direction of the traffic.
type stream struct {
	writer          *Writer
	beforeRecording func() // may be nil

	// Only the writer's goroutine uses these two.
	lines   *wire.Lines
	arrival *time.Duration // of the bytes that are being recorded

	// steps counts the starts and ends of reads, so it is odd while copy waits for input.
	steps atomic.Int64
}

// secretsOf returns the credentials that a server gets, and so could repeat.
func secretsOf(command []string) *secret.Set {
	var secrets secret.Set
	secrets.AddCommand(command)
	secrets.AddEnv(os.Environ())
	return &secrets
}

func newStreams(w *Writer, secrets *secret.Set) (requests, replies *stream, stderr *stderrStream) {
	arrival := new(time.Duration)
	recorder := wire.NewRecorder(w.encodeFrame)
	recorder.Secrets = secrets
	recorder.Elapsed = func() time.Duration { return *arrival }
	link := wire.Link{Protocol: wire.MCP, From: Client, To: Server}
	requests = &stream{writer: w, lines: recorder.Lines(link), arrival: arrival}
	replies = &stream{writer: w, lines: recorder.Lines(link.Back()), arrival: arrival}
	stderr = &stderrStream{writer: w, recorder: recorder, maxWait: maxCatchUp, didRead: make(chan struct{}, 1)}
	replies.beforeRecording = stderr.catchUp
	return requests, replies, stderr
}

// copy passes on bytes as soon as they arrive, until either side closes. It reports
// whether the sender did. Finding the messages is left to the writer's goroutine.
func (s *stream) copy(to io.Writer, from io.Reader) (senderClosed bool) {
	defer s.writer.later(0, s.lines.Flush)
	buffer := make([]byte, 64<<10)
	afterGap := false
	for {
		s.steps.Add(1)
		n, readErr := from.Read(buffer)
		s.steps.Add(1)
		if n > 0 {
			if s.beforeRecording != nil {
				s.beforeRecording()
			}
			// Queue them first, or the reply might be recorded before its request.
			afterGap = !s.record(buffer[:n], afterGap)
			if _, err := to.Write(buffer[:n]); err != nil {
				return false
			}
		}
		if readErr != nil {
			return true
		}
	}
}

// record queues a copy of chunk, and reports whether there was room.
func (s *stream) record(chunk []byte, afterGap bool) bool {
	now := s.writer.elapsed()
	chunk = bytes.Clone(chunk)
	return s.writer.later(len(chunk), func() {
		if afterGap {
			s.lines.Skip()
		}
		*s.arrival = now
		_, _ = s.lines.Write(chunk) // It cannot fail.
	})
}

// waitForLastBytes returns when copy has ended, or has found nothing to read for
// quietTime. A client that reads slowly gets as long as it needs, unless a signal
// tells us to stop.
func (s *stream) waitForLastBytes(ended <-chan struct{}, signals <-chan os.Signal) {
	for {
		before := s.steps.Load()
		select {
		case <-ended:
			return
		case <-signals:
			return
		case <-time.After(quietTime):
		}
		isWaitingForInput := before%2 == 1
		if isWaitingForInput && s.steps.Load() == before {
			return
		}
	}
}
