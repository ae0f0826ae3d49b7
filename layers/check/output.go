package check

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
