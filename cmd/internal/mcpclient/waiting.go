package mcpclient

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/process"
)

// explainLongWait tells the user early if a child that has not answered says that it
// serves HTTP. We still wait, since it may serve stdio too. Call stop once the wait is over.
func (s *Server) explainLongWait(ctx context.Context, opts *host.Options) (stop func()) {
	output := &process.Tail{}
	opts.Stderr = io.MultiWriter(opts.Stderr, output)
	showStray := opts.Stray
	opts.Stray = func(line string) {
		fmt.Fprintln(output, line)
		showStray(line)
	}

	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			select {
			case <-time.After(cmp.Or(s.Timeout, time.Minute) / 10):
			case <-ctx.Done():
				return
			}
			if diagnose.Cause(diagnose.Facts{Stderr: output.String()}) == diagnose.ServesHTTP {
				s.app.Say("mcphost.waiting", "hint", s.app.DiagnosisHint(diagnose.ServesHTTP))
				return
			}
		}
	})
	return func() {
		cancel()
		watching.Wait()
	}
}
