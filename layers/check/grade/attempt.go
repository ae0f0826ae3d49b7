package grade

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/check/probe"
)

// An attempt is one grading of one program.
type attempt struct {
	probe.Probe
	program probe.Program
	calls   []Call // the learner's own, for the project

	// What the exercise's start function, or an earlier check, has set up.
	mcp        *probe.MCP
	a2a        *probe.A2A
	server     *probe.Process
	url        string         // of server
	secret     string         // a word that a later check looks for
	translator *translator    // the MCP server of the exercises in 11.4
	tools      []probe.Reply  // the project's
	didSite    *http.ServeMux // serves the document of every DID that the grader makes
	didHost    string         // of didSite
	clockFile  string         // moves the clock of the program in 11.3/replay
	model      *playedModel   // for the exercises with an agent loop
	peer       *peer          // the agent that the assistant asks

	cleanups []func()
}

// shortTimeout is how long to wait for something that a right program does at once.
func (a *attempt) shortTimeout() time.Duration { return a.Timeout / 3 }

// onClose registers a function to run when the attempt ends.
func (a *attempt) onClose(cleanup func()) { a.cleanups = append(a.cleanups, cleanup) }

func (a *attempt) close() {
	for _, cleanup := range slices.Backward(a.cleanups) {
		cleanup()
	}
}

// randomWord returns a new word, which no program can know in advance.
func randomWord() string { return "x" + strings.ToLower(rand.Text()[:7]) }

// setenv gives the program an environment variable from now on.
func (a *attempt) setenv(name, value string) {
	a.program.Env = append(a.program.Env, name+"="+value)
}

// tempFile returns the path for a file that is deleted when the attempt ends.
func (a *attempt) tempFile(name string) (string, error) {
	dir, err := os.MkdirTemp("", "protocols-grade")
	if err != nil {
		return "", err
	}
	a.onClose(func() { os.RemoveAll(dir) })
	return filepath.Join(dir, name), nil
}

// run runs the program to its end, with the input on its stdin.
func (a *attempt) run(ctx context.Context, input string) probe.Reply {
	return a.Output(ctx, a.program, input+"\n")
}

// runLines gives one run of the program several lines. It must print one line
// for each, and the replies pair them up.
func (a *attempt) runLines(ctx context.Context, inputs []string) ([]probe.Reply, error) {
	r := a.run(ctx, strings.Join(inputs, "\n"))
	if r.Err != nil {
		return nil, r.Err
	}
	outputs := lines(r.Body)
	if len(outputs) != len(inputs) {
		return nil, check.WithCause(Lines, r.Expect(false, ""))
	}
	var replies []probe.Reply
	for i := range inputs {
		replies = append(replies, probe.Reply{Sent: inputs[i], Body: outputs[i]})
	}
	return replies, nil
}

// startOnStdio starts the program as an MCP server on stdio.
func startOnStdio(ctx context.Context, a *attempt) error {
	connection, err := a.MCPStdio(ctx, a.program, "")
	if err != nil {
		return err
	}
	a.mcp = connection
	a.onClose(connection.Close)
	return nil
}

// startServer starts the program as an HTTP server. From then on the grader
// talks only to that server, whatever its documents link to.
func startServer(ctx context.Context, a *attempt) error {
	server, url, err := a.Listen(ctx, a.program)
	if err != nil {
		return err
	}
	a.server = server
	a.url = url
	a.Client = probe.RestrictOrigins(nil, url)
	a.onClose(server.Close)
	return nil
}

// serve runs a server for the program to call until the attempt ends, and returns its origin.
func (a *attempt) serve(handler http.Handler) string {
	server := httptest.NewServer(handler)
	a.onClose(func() {
		server.CloseClientConnections() // Close alone would wait for requests that we are holding.
		server.Close()
	})
	return server.URL
}

func writeJSON(w http.ResponseWriter, v any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) // It fails only if the program has hung up.
}

// explain turns any problem into a failure, even one that the checker would
// call a warning, and adds what the program has logged. It stops the program.
func (a *attempt) explain(err error) error {
	if a.server != nil {
		err = a.server.Explain(err)
	}
	problem, ok := errors.AsType[*check.Problem](err)
	if !ok || problem.Cause == check.NotStarted {
		return err
	}
	failure := check.Problem{Evidence: problem.Evidence}
	if failure.Stderr == "" {
		failure.Stderr = a.stopAndReadStderr()
	}
	ownFrame := lastOwnFrame(failure.Stderr)
	raised := ownFrame != failure.Stderr // An exception also leaves coroutines that never ran.
	usedCoroutine := raised && coroutineAsValue().MatchString(ownFrame)
	if usedCoroutine || (!raised && strings.Contains(failure.Stderr, "was never awaited")) {
		failure.Cause = NotAwaited
	}
	if raised || failure.Cause == check.Exited || failure.Cause == check.Crashed {
		failure.Cause = cmp.Or(diagnose.Crash(failure.Stderr), failure.Cause)
	}
	failure.Stderr = ownFrame
	return &failure
}

// coroutineAsValue matches what Python writes about a coroutine that was used in place of its result.
var coroutineAsValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<coroutine object|'coroutine'|type coroutine|not coroutine`)
})

// stopAndReadStderr stops the program first, so that all of its log has arrived.
func (a *attempt) stopAndReadStderr() string {
	switch {
	case a.server != nil:
		a.server.Close()
		return a.server.Stderr()
	case a.mcp != nil:
		a.mcp.Close()
		return a.mcp.Stderr()
	}
	return ""
}

// lastOwnFrame narrows a log with Python tracebacks to the last line of the
// learner's own code, and the error that it raised. Any other log is returned whole.
func lastOwnFrame(log string) string {
	// pythonFrame matches the first line of a frame in a traceback.
	pythonFrame := regexp.MustCompile(`^[ |]*File "(.*)", line \d+`)
	// pythonError matches the line after the frames, such as "NameError: …".
	pythonError := regexp.MustCompile(`^(?: +\| )?[A-Za-z_][\w.]*(?::|$)`)
	// libraryFile matches the files of installed packages, of Python itself, and of our kit.
	libraryFile := regexp.MustCompile(`-packages|[/\\][Ll]ib[/\\]|^<|_kit\.py$`)

	logLines := strings.Split(strings.ReplaceAll(log, "\r\n", "\n"), "\n")
	for i, line := range slices.Backward(logLines) {
		frame := pythonFrame.FindStringSubmatch(line)
		if frame == nil || libraryFile.MatchString(frame[1]) {
			continue
		}
		rest := logLines[i+1:]
		errorAt := slices.IndexFunc(rest, pythonError.MatchString)
		if errorAt < 0 {
			return log
		}
		source := rest[:errorAt]
		nextFrameAt := slices.IndexFunc(source, pythonFrame.MatchString)
		if nextFrameAt >= 0 {
			source = source[:nextFrameAt]
		}
		return strings.Join(slices.Concat([]string{line}, source, []string{rest[errorAt]}), "\n")
	}
	return log
}

// closedWithin reports whether done is closed before the timeout.
func closedWithin(ctx context.Context, done <-chan struct{}, timeout time.Duration) bool {
	select {
	case <-done:
		return true
	case <-ctx.Done():
	case <-time.After(timeout):
	}
	return false
}

// textAt returns all the text at a path that names several values, such as "parts.#.text".
func textAt(r probe.Reply, path string) string {
	var text strings.Builder
	for _, value := range r.Get(path + "|@flatten").Array() {
		text.WriteString(value.Str)
	}
	return text.String()
}

// expectText expects the text at a path not to be blank.
func expectText(r probe.Reply, path string) error {
	return r.Expect(strings.TrimSpace(textAt(r, path)) != "", strings.ReplaceAll(path, ".#", "[]")+` = "…"`)
}

// expectWord expects the text at a path to contain the word, in capitals or not.
func expectWord(r probe.Reply, path, word string) error {
	found := strings.Contains(strings.ToLower(textAt(r, path)), strings.ToLower(word))
	return r.Expect(found, strings.ReplaceAll(path, ".#", "[]")+` = "…`+word+`…"`)
}

// expectLines expects a program's output to be these lines, in any order.
func expectLines(r probe.Reply, want ...string) error {
	return r.Expect(sameElements(lines(r.Body), want), strings.Join(want, "\n"))
}

// expectStatus expects an HTTP status. A probe treats 401 and 403 as having no
// answer, but here they can be the right answer.
func expectStatus(r probe.Reply, status int) error {
	if r.Status != 0 {
		r.Err = nil
	}
	return r.HasStatus(status)
}

// sameElements reports whether two lists are equal, apart from their order.
func sameElements(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// lines returns the lines that are not blank, without the space around them.
func lines(text string) []string {
	var found []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			found = append(found, line)
		}
	}
	return found
}
