// Package choose is the selection guide: which layers does a project need?
//
// A project can use any mix of the layers, so each has a question of its own.
// [Answers.Next] gives the question to ask and [Answers.Advise] the result. The
// guide is this course's judgement; no specification says this.
package choose

// Question is a yes-or-no question about a project.
type Question string

// The questions, in the order that they are asked.
const (
	Tools     Question = "tools"     // Does a model call tools or read outside data?
	Shared    Question = "shared"    // Do those tools cross a boundary between applications?
	Agents    Question = "agents"    // Is work handed to an agent that runs on its own?
	Strangers Question = "strangers" // Must parties with no shared account find and identify each other?
)

// Questions lists them all.
var Questions = []Question{Tools, Shared, Agents, Strangers}

// Answers holds what is known so far.
type Answers map[Question]bool

// Next returns the first question that has no answer and still needs one.
func (a Answers) Next() (Question, bool) {
	for _, question := range Questions {
		_, answered := a[question]
		if !answered && a.matters(question) {
			return question, true
		}
	}
	return "", false
}

// matters reports whether the answer to a question could change the advice.
func (a Answers) matters(question Question) bool {
	switch question {
	case Tools:
		return !a[Shared] // Shared tools are tools, so that answers it.
	case Shared:
		return a[Tools]
	default:
		return true
	}
}

// Advice says whether one layer is needed, and why.
type Advice struct {
	Layer  string `json:"layer"` // "mcp", "a2a" or "anp"
	Needed bool   `json:"needed"`
	Reason string `json:"reason"` // the id of a message in docs
}

// Advise returns the advice on each layer. A question with no answer counts as a no.
func (a Answers) Advise() []Advice {
	mcp := Advice{Layer: "mcp", Needed: a[Shared], Reason: "no_tools"}
	if a[Shared] {
		mcp.Reason = "shared"
	} else if a[Tools] {
		mcp.Reason = "own_tools"
	}
	a2a := Advice{Layer: "a2a", Needed: a[Agents], Reason: "no_agents"}
	if a[Agents] {
		a2a.Reason = "agents"
	}
	anp := Advice{Layer: "anp", Needed: a[Strangers], Reason: "no_strangers"}
	if a[Strangers] {
		anp.Reason = "strangers"
	}
	return []Advice{mcp, a2a, anp}
}

// Layers returns the layers that are needed, which may be none.
func (a Answers) Layers() []string {
	layers := []string{}
	for _, advice := range a.Advise() {
		if advice.Needed {
			layers = append(layers, advice.Layer)
		}
	}
	return layers
}
