// Package choose is the selection guide: which layers does a project need?
//
// The layers add up and do not compete, so each has a question of its own.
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

// Next returns the first question that is open and still matters.
func (a Answers) Next() (Question, bool) {
	for _, question := range Questions {
		_, answered := a[question]
		moot := question == Shared && !a[Tools] || question == Tools && a[Shared]
		if !answered && !moot {
			return question, true
		}
	}
	return "", false
}

// Advice is the verdict on one layer.
type Advice struct {
	Layer  string `json:"layer"` // "mcp", "a2a" or "anp"
	Needed bool   `json:"needed"`
	Reason string `json:"reason"` // an id, for the catalogue to word
}

// Advise returns the verdict on each layer. An open question counts as a no.
func (a Answers) Advise() []Advice {
	advice := []Advice{{"mcp", false, "no_tools"}, {"a2a", false, "no_agents"}, {"anp", false, "no_strangers"}}
	if a[Shared] {
		advice[0] = Advice{"mcp", true, "shared"}
	} else if a[Tools] {
		advice[0].Reason = "own_tools"
	}
	if a[Agents] {
		advice[1] = Advice{"a2a", true, "agents"}
	}
	if a[Strangers] {
		advice[2] = Advice{"anp", true, "strangers"}
	}
	return advice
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
