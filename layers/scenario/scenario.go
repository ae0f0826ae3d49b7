// Package scenario holds the scenes of the course, one file a section.
//
// A scene is plain client code, run against real servers in a lab that records
// every message. It checks its own outcome. It has no words: it names its steps
// and values, and the narration in docs is keyed by those names.
//
// Read mcp.go for the first scenes, and stage.go for what they stand on.
package scenario

import (
	"context"
	"slices"

	"example.com/protocols/layers/wire"
)

// Sections is the course, in order.
var Sections = []Section{mcpSection, a2aSection, anpSection, stackSection}

// Section is one part of the chapter.
type Section struct {
	ID        string
	Revisions []string // of the protocols that it speaks
	Source    string   // the file to open next
	Diagram   string   // the scene whose sequence diagram sums the section up
	Scenes    []Scene
}

// Scene is one thing to watch on the wire.
type Scene struct {
	ID   string
	Core bool // part of the short path through the course

	// Question is what the scene asks and Answer what must come back. A scene
	// that has them can ask the reader's own question instead.
	Question, Answer string

	play func(context.Context, *stage) error
}

// Options says how to play a scene.
type Options struct {
	// Calculator is the command line of an MCP calculator on stdio.
	Calculator []string
	// Question replaces the scene's own.
	Question string
	// Agents is how many workers join the network; 0 means a few.
	Agents int
}

// Transcript is everything that happened in a scene.
type Transcript struct {
	Scene  string            `json:"scene"`
	Asked  bool              `json:"asked,omitempty"` // the question was the reader's
	Done   bool              `json:"done"`            // the scene reached its outcome
	Values map[string]string `json:"values,omitempty"`
	Steps  []Step            `json:"steps"`
	Frames []wire.Frame      `json:"frames"`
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
// never nil: after an error it holds what happened up to there.
func (scene Scene) Play(ctx context.Context, options Options) (*Transcript, error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	s, err := newStage(scene, options)
	if err != nil {
		return &Transcript{Scene: scene.ID}, err
	}
	err = scene.play(ctx, s)
	transcript := s.strike()
	transcript.Done = err == nil
	return transcript, err
}
