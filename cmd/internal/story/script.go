package story

import "example.com/protocols/docs"

// script is a section's narration: docs/<lang>/scenes/<section>.yaml.
type script struct {
	Title, Problem, Remember string
	Scenes                   map[string]sceneScript
}

type sceneScript struct {
	Title   string
	Gloss   string // follows the scene's own question, for readers of another language
	Outcome string
	Steps   map[string]stepScript
}

type stepScript struct {
	Say string
	// Notes picks the frames to show, by name ("tools/call", or "tools/call
	// reply"), and in each the fields, by JSON path or as "header Name". A * in a
	// path stands for any one key. A field with an empty note is just shown.
	// Exhibits are picked by their names in the same way.
	Notes map[string]map[string]string
	// Titles names the step's exhibits, where their own names will not do.
	Titles map[string]string
	// Columns heads the step's table, if it has one.
	Columns []string
}

func load(lang, section string) script {
	var s script
	docs.Decode(lang+"/scenes/"+section+".yaml", &s)
	return s
}
