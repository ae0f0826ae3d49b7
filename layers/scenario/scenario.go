// Package scenario holds the scenes of the course.
//
// A scene is plain client code, run against real servers in a lab that records
// every message. It checks its own outcome. It holds no text for the reader: it
// names its steps and values, and the narration in docs refers to those names.
//
// Read mcp.go for the first scenes. stage.go has the helpers that record a scene,
// and servers.go those that start its servers.
package scenario

import (
	"context"
	"errors"
	"slices"

	"example.com/protocols/layers/wire"
)

// Sections is the course, in order.
var Sections = []Section{mcpSection, a2aSection, anpSection, stackSection}

// Section is one part of the chapter.
type Section struct {
	ID        string
	Revisions []string // the protocol versions that its scenes use
	Source    string   // the source file to read after it
	Diagram   string   // the scene whose sequence diagram ends the section
	Scenes    []Scene
}

// Scene is one short run of real programs that shows one idea.
type Scene struct {
	ID   string
	Core bool // part of the short path through the course

	// Question is what the scene asks, and Answer is what must come back. A scene
	// that has them can ask the reader's own question instead.
	Question, Answer string
	// UsesAgents is true if [Options.Agents] affects the scene.
	UsesAgents bool

	play func(context.Context, *stage) error
}

// Options says how to play a scene.
type Options struct {
	// Calculator is the command line of an MCP calculator on stdio.
	Calculator []string
	// Question replaces the scene's own.
	Question string
	// Replies are sent in order, one each time that an A2A agent asks for input.
	Replies []string
	// Agents is how many workers join the network; 0 means a few.
	Agents int
}

// Transcript is everything that happened in a scene.
type Transcript struct {
	Scene  string            `json:"scene"`
	Asked  bool              `json:"asked,omitempty"` // the question was the reader's
	Done   bool              `json:"done"`            // the scene reached its outcome
	Values map[string]string `json:"values,omitempty"`
	// Failure says why the scene did not reach its outcome, in the peer's words if it gave any.
	Failure string `json:"failure,omitempty"`
	// Err is the error whose text is Failure, or nil if those are a peer's words.
	Err error `json:"-"`
	// Waiting is an agent's question that no reply was left for.
	Waiting string `json:"waiting,omitempty"`

	Steps  []Step       `json:"steps"`
	Frames []wire.Frame `json:"frames"`
}

// Step is a part of a scene. Its frames carry its ID.
type Step struct {
	ID       string     `json:"id"`
	Exhibits []Exhibit  `json:"exhibits,omitempty"`
	Rows     [][]string `json:"rows,omitempty"`
}

// Exhibit is something that a program computed and did not send, such as the
// text under a signature.
type Exhibit struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Find returns the section with this id.
func Find(id string) (Section, bool) {
	i := slices.IndexFunc(Sections, func(s Section) bool { return s.ID == id })
	if i < 0 {
		return Section{}, false
	}
	return Sections[i], true
}

// Find returns the section's scene with this id.
func (s Section) Find(id string) (Scene, bool) {
	i := slices.IndexFunc(s.Scenes, func(scene Scene) bool { return scene.ID == id })
	if i < 0 {
		return Scene{}, false
	}
	return s.Scenes[i], true
}

// Play runs the scene and stops everything that it started. The transcript is
// never nil: after an error it holds what happened before the error.
func (scene Scene) Play(ctx context.Context, options Options) (*Transcript, error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	s, err := newStage(scene, options)
	if err != nil {
		return &Transcript{Scene: scene.ID, Failure: err.Error(), Err: err}, err
	}
	err = scene.play(ctx, s)
	transcript := s.finish()
	transcript.Done = err == nil
	unfinished, ok := errors.AsType[*unfinishedTask](err)
	if ok && unfinished.reason != "" {
		transcript.Failure = unfinished.reason
	} else if err != nil {
		transcript.Failure = err.Error()
		transcript.Err = err
	}
	return transcript, err
}
