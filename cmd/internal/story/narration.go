package story

import (
	"slices"
	"strings"

	"example.com/protocols/docs"
	"example.com/protocols/layers/choose"
	"example.com/protocols/layers/scenario"
)

// Section is a section of the course with its words in one language.
type Section struct {
	scenario.Section
	Title, Problem, Remember string

	narration sectionNarration
}

// sectionNarration is the format of docs/LANGUAGE/scenes/SECTION.yaml.
type sectionNarration struct {
	Title, Problem, Remember string
	Scenes                   map[string]sceneNarration
}

type sceneNarration struct {
	Title string
	// Question, if set, is the scene's question in this language. It must cause
	// the same messages as the scene's own.
	Question string
	Outcome  string
	// IfNoTool, if set, replaces Outcome in a run that calls no tool. The
	// reader's own question may need none, as "7" does not.
	IfNoTool string `yaml:"if_no_tool"`
	Steps    map[string]stepNarration
}

type stepNarration struct {
	Say string
	// IfNoTool, if set, replaces Say in a run that calls no tool.
	IfNoTool string `yaml:"if_no_tool"`
	// Notes picks the frames to show, by name: "tools/call", or "tools/call reply".
	// In each frame it picks fields, by JSON path, as "header Name", or as "param name"
	// for a parameter of a URL or a form. A * in a path stands for any one key.
	// A field with an empty note is shown without one.
	// Exhibits are picked by their names in the same way.
	Notes map[string]map[string]string
	// Titles gives an exhibit a title to show in place of its name.
	Titles map[string]string
	// Columns holds the headings of the step's table, if it has one.
	Columns []string
}

// Open returns section with its words, and its scenes' questions, in lang.
func Open(lang string, section scenario.Section) Section {
	var words sectionNarration
	docs.Decode(lang+"/scenes/"+section.ID+".yaml", &words)

	section.Scenes = slices.Clone(section.Scenes)
	for i, scene := range section.Scenes {
		question := words.Scenes[scene.ID].Question
		if question != "" {
			section.Scenes[i].Question = question
		}
	}
	return Section{Section: section, Title: words.Title, Problem: words.Problem, Remember: words.Remember, narration: words}
}

// SceneTitle returns the title of one of the section's scenes.
func (s Section) SceneTitle(id string) string { return s.narration.Scenes[id].Title }

// Recommendation says in one sentence which layers a project with these answers needs.
func Recommendation(lang string, answers choose.Answers) string {
	layers := answers.Layers()
	if len(layers) == 0 {
		return docs.Text(lang, "choose.none")
	}
	return docs.Text(lang, "choose.some", "layers", strings.ToUpper(strings.Join(layers, " + ")))
}
