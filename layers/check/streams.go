package check

import (
	"bytes"
	"context"
	"io"

	"example.com/protocols/layers/wire"
)

// The standard streams of a Process.

// Stderr returns the end of what the program has written to stderr.
func (p *Process) Stderr() string { return p.stderr.String() }

type writerFunc func(data []byte)

func (f writerFunc) Write(data []byte) (int, error) {
	f(data)
	return len(data), nil
}

// keepStdout never blocks the program, and ends one that writes too much.
func (p *Process) keepStdout(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.total += len(data); p.total > MaxOutput {
		_ = p.cmd.Process.Kill() // it may have ended already; the tree follows it
		return
	}
	p.stdout = append(p.stdout, data...)
	select {
	case p.wrote <- struct{}{}:
	default:
	}
}

func (p *Process) flooded() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.total > MaxOutput
}

// writeLine writes to stdin. A failure shows as the answer that never comes.
func (p *Process) writeLine(ctx context.Context, line string) {
	stop := context.AfterFunc(ctx, func() { p.stdin.Close() }) // unblocks a full pipe
	defer stop()
	p.mu.Lock()
	if p.total <= MaxOutput { // each answer has the whole limit, as over HTTP
		p.total = len(p.stdout)
	}
	p.mu.Unlock()
	p.tap(toServer, line)
	_, _ = io.WriteString(p.stdin, line+"\n")
}

// readLine returns the next line of stdout.
func (p *Process) readLine(ctx context.Context) (string, error) {
	for exited := false; ctx.Err() == nil; {
		p.mu.Lock()
		line, rest, whole := bytes.Cut(p.stdout, []byte("\n"))
		if whole = whole || exited && len(line) > 0; whole {
			p.stdout = rest
		}
		p.mu.Unlock()
		if whole && !p.flooded() {
			p.tap(toServer.Back(), string(line))
			return string(line), nil
		} else if exited {
			return "", p.ended(Exited, "")
		}
		select {
		case <-p.wrote:
		case <-p.exited:
			exited = true
		case <-ctx.Done():
		}
	}
	p.mu.Lock()
	unfinished := string(p.stdout) // an answer that lacks its newline shows here
	p.mu.Unlock()
	return "", p.probe.late(ctx, Evidence{Cause: Silent, Got: unfinished, Stderr: p.Stderr()})
}

var toServer = wire.Link{Protocol: wire.MCP, From: "you", To: "server"}

func (p *Process) tap(link wire.Link, line string) {
	if p.probe.Recorder != nil {
		p.probe.Recorder.Message(link, []byte(line))
	}
}
