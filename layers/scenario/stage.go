package scenario

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"example.com/protocols/layers/lab"
	"example.com/protocols/layers/wire"
)

// timeLimit ends a scene that hangs. Most scenes take a few milliseconds.
const timeLimit = 2 * time.Minute

// discardLog is the logger for a scene's servers. A scene shows messages, not logs.
var discardLog = slog.New(slog.DiscardHandler)

// stage holds the state of one run of a scene: the lab that its servers run in,
// and the transcript so far.
type stage struct {
	*lab.Lab
	options  Options
	question string
	answer   string // the expected answer, or "" if the reader asked the question
	recorder *wire.Recorder
	recorded chan struct{} // signalled after each frame; never closed

	mu         sync.Mutex // Servers record frames from their own goroutines.
	transcript Transcript
	closers    []func() error
	unanswered map[int]bool // the Seq of each request that has no reply yet
}

func newStage(scene Scene, options Options) (*stage, error) {
	s := &stage{
		options:    options,
		question:   scene.Question,
		answer:     scene.Answer,
		recorded:   make(chan struct{}, 1),
		transcript: Transcript{Scene: scene.ID, Values: map[string]string{}},
		unanswered: map[int]bool{},
	}
	if options.Question != "" {
		s.question = options.Question
		s.answer = ""
		s.transcript.Asked = true
	}
	if s.question != "" {
		s.setValue("question", s.question)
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
	delete(s.unanswered, frame.ReplyTo)
	if frame.Kind == wire.Request {
		s.unanswered[frame.Seq] = true
	}
	select {
	case s.recorded <- struct{}{}:
	default:
	}
}

// waitForReplies waits until every request has had a reply. Without it, a late
// reply could be recorded as part of the next step.
func (s *stage) waitForReplies(ctx context.Context) error {
	for {
		s.mu.Lock()
		waiting := len(s.unanswered)
		s.mu.Unlock()
		if waiting == 0 {
			return nil
		}
		if _, err := receive(ctx, s.recorded); err != nil {
			return fmt.Errorf("waiting for %d replies: %w", waiting, err)
		}
	}
}

// finish stops everything that the scene started. The transcript that it returns
// leaves out the messages that stopping causes.
func (s *stage) finish() *Transcript {
	s.mu.Lock()
	transcript := s.transcript
	closers := s.closers
	s.mu.Unlock()
	for _, closer := range slices.Backward(closers) {
		_ = closer() // The scene is over, so an error here does not change its outcome.
	}
	s.Close()
	return &transcript
}

// onClose calls closer when the scene ends.
func (s *stage) onClose(closer func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closers = append(s.closers, closer)
}

// step starts a step: the frames from here on belong to it. If that step is the
// current one already, it does nothing.
func (s *stage) step(id string) {
	if len(s.transcript.Steps) > 0 && s.currentStep().ID == id {
		return
	}
	s.recorder.Step(id)
	s.transcript.Steps = append(s.transcript.Steps, Step{ID: id})
}

func (s *stage) currentStep() *Step { return &s.transcript.Steps[len(s.transcript.Steps)-1] }

// setValue sets the text that replaces {name} in the narration.
func (s *stage) setValue(name string, value any) { s.transcript.Values[name] = fmt.Sprint(value) }

// exhibit shows text that was computed, not sent, in the current step.
func (s *stage) exhibit(name, text string) {
	step := s.currentStep()
	step.Exhibits = append(step.Exhibits, Exhibit{Name: name, Text: text})
}

// exhibitJSON is like exhibit, for a value written as JSON.
func (s *stage) exhibitJSON(name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	s.exhibit(name, string(text))
	return nil
}

// addRow adds a row to the current step's table.
func (s *stage) addRow(cells ...string) {
	step := s.currentStep()
	step.Rows = append(step.Rows, cells)
}

// stepFrames returns the frames of one protocol in the current step so far.
func (s *stage) stepFrames(protocol wire.Protocol) []wire.Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	var frames []wire.Frame
	for _, frame := range s.transcript.Frames {
		if frame.Step == s.currentStep().ID && frame.Protocol == protocol {
			frames = append(frames, frame)
		}
	}
	return frames
}

// checkAnswer records the answer to the scene's question. If the right answer
// is known, it returns an error for any other.
func (s *stage) checkAnswer(answer string) error {
	s.setValue("answer", answer)
	if s.answer == "" {
		return nil
	}
	return expect("the answer", answer, s.answer)
}

// expect returns an error that names what was compared, unless got equals want.
func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s is %v, and should be %v", what, got, want)
	}
	return nil
}

// receive waits for a value from a channel, or for ctx to end.
func receive[T any](ctx context.Context, from <-chan T) (value T, err error) {
	select {
	case value = <-from:
		return value, nil
	case <-ctx.Done():
		return value, ctx.Err()
	}
}
