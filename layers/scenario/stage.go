package scenario

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
	"time"

	"example.com/protocols/layers/lab"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/host"
)

// timeLimit ends a scene that hangs. Most take a few milliseconds.
const timeLimit = 2 * time.Minute

// quiet is the servers' log: what matters in a scene is on the wire.
var quiet = slog.New(slog.DiscardHandler)

// stage is what a scene plays on: a lab, and the transcript so far.
type stage struct {
	*lab.Lab
	options  Options
	question string
	answer   string // "" when the question is the reader's
	recorder *wire.Recorder

	mu         sync.Mutex // servers record from their own goroutines
	transcript Transcript
	closers    []func() error
	unanswered map[int]bool  // requests, by Seq
	recorded   chan struct{} // signalled at each frame; never closed
}

func newStage(scene Scene, options Options) (*stage, error) {
	s := &stage{options: options, question: scene.Question, answer: scene.Answer}
	s.unanswered, s.recorded = map[int]bool{}, make(chan struct{}, 1)
	s.transcript = Transcript{Scene: scene.ID, Values: map[string]string{}}
	if options.Question != "" {
		s.question, s.answer, s.transcript.Asked = options.Question, "", true
	}
	if s.question != "" {
		s.set("question", s.question)
	}
	s.recorder = wire.NewRecorder(s.record)
	var err error
	s.Lab, err = lab.New(s.recorder)
	return s, err
}

func (s *stage) record(frame wire.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.transcript.Frames = append(s.transcript.Frames, frame)
	if delete(s.unanswered, frame.ReplyTo); frame.Kind == wire.Request {
		s.unanswered[frame.Seq] = true
	}
	select {
	case s.recorded <- struct{}{}:
	default:
	}
}

// settle waits until every request has had a reply, so that none strays into the next step.
func (s *stage) settle(ctx context.Context) error {
	for {
		s.mu.Lock()
		open := len(s.unanswered)
		s.mu.Unlock()
		if open == 0 {
			return nil
		}
		if _, err := receive(ctx, s.recorded); err != nil {
			return fmt.Errorf("waiting for %d replies: %w", open, err)
		}
	}
}

// strike returns the transcript and then stops whatever the scene started.
func (s *stage) strike() *Transcript {
	s.mu.Lock()
	transcript, closers := s.transcript, s.closers
	s.mu.Unlock()
	for _, closer := range slices.Backward(closers) {
		_ = closer() // The scene is over, and its outcome stands.
	}
	s.Close()
	return &transcript
}

// keep calls closer when the scene ends.
func (s *stage) keep(closer func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closers = append(s.closers, closer)
}

// step starts a step, unless it is under way: the frames from here on belong to it.
func (s *stage) step(id string) {
	if len(s.transcript.Steps) > 0 && s.current().ID == id {
		return
	}
	s.recorder.Step(id)
	s.transcript.Steps = append(s.transcript.Steps, Step{ID: id})
}

func (s *stage) current() *Step { return &s.transcript.Steps[len(s.transcript.Steps)-1] }

// set gives the narration a value for {name}.
func (s *stage) set(name string, value any) { s.transcript.Values[name] = fmt.Sprint(value) }

// exhibit adds text to the step.
func (s *stage) exhibit(name, text string) {
	s.current().Exhibits = append(s.current().Exhibits, Exhibit{name, text})
}

// exhibitJSON adds a value to the step.
func (s *stage) exhibitJSON(name string, value any) error {
	text, err := json.Marshal(value)
	s.exhibit(name, string(text))
	return err
}

// row adds a row to the step's table.
func (s *stage) row(cells ...string) { s.current().Rows = append(s.current().Rows, cells) }

// frames returns the frames of the step so far.
func (s *stage) frames() []wire.Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.transcript.Frames), func(f wire.Frame) bool { return f.Step != s.current().ID })
}

// conclude takes the answer to the scene's question, and checks it if it is known.
func (s *stage) conclude(answer string) error {
	s.set("answer", answer)
	if s.answer == "" {
		return nil
	}
	return expect("the answer", answer, s.answer)
}

func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s is %v, and should be %v", what, got, want)
	}
	return nil
}

// calculator starts the calculator as caller's child process, with its pipes
// tapped. revision is the one to ask for, or "" for the newest.
func (s *stage) calculator(ctx context.Context, caller, revision string) (*host.Session, error) {
	return s.connect(ctx, host.Server{Command: s.options.Calculator}, &host.Options{
		Revision: cmp.Or(revision, modern), // Named, so that a slow start is not taken for an old server.
		Tap: func(pipes io.ReadWriteCloser) io.ReadWriteCloser {
			return s.recorder.Pipe(wire.Link{Protocol: wire.MCP, From: caller, To: "calculator"}, pipes)
		},
	})
}

func (s *stage) connect(ctx context.Context, server host.Server, options *host.Options) (*host.Session, error) {
	session, err := host.Connect(ctx, server, options)
	if err == nil {
		s.keep(session.Close)
	}
	return session, err
}
