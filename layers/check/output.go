package check

import "strings"

// maxStderr is how much of the end of stderr is kept: enough for a stack trace.
const maxStderr = 4 << 10

// Stderr returns the end of what the program has written to stderr.
func (p *Process) Stderr() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.TrimSpace(string(p.stderr))
}

type writerFunc func(data []byte)

func (f writerFunc) Write(data []byte) (int, error) {
	f(data)
	return len(data), nil
}

func (p *Process) keepStderr(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stderr = append(p.stderr, data...)
	p.stderr = p.stderr[max(0, len(p.stderr)-maxStderr):]
}

// keepStdout never blocks the program, and ends one that writes too much.
func (p *Process) keepStdout(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.total += len(data); p.total > MaxOutput {
		_ = p.cmd.Process.Kill() // it may have ended already; its tree follows it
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
