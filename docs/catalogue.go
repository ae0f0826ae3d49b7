package docs

import (
	"fmt"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Text returns the message id in lang. The id "run.next" is the key "next" of
// messages/run.yaml, and nested keys join with dots. values are pairs: a name,
// and what replaces {name} in the message. An unknown id comes back as it is.
func Text(lang, id string, values ...any) string {
	area, _, _ := strings.Cut(id, ".")
	text, ok := Messages(lang, area)[id]
	if !ok {
		return id
	}
	var pairs []string
	for i := 0; i+1 < len(values); i += 2 {
		pairs = append(pairs, fmt.Sprint("{", values[i], "}"), fmt.Sprint(values[i+1]))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

var areas sync.Map // file name → its messages; parsed on first use, to keep start-up quick

// Messages returns one area's messages by id, or none if there is no such area.
func Messages(lang, area string) map[string]string {
	name := lang + "/messages/" + area + ".yaml"
	if messages, ok := areas.Load(name); ok {
		return messages.(map[string]string)
	}
	var tree map[string]any
	Decode(name, &tree)
	messages := map[string]string{}
	flatten(area, tree, messages)
	areas.Store(name, messages)
	return messages
}

// Decode reads a YAML file of [FS] into v, which a missing file leaves as it is.
// It panics on bad YAML: the files are part of the build, and the tests read all.
func Decode(name string, v any) {
	file, err := FS.Open(name)
	if err != nil {
		return
	}
	defer file.Close()
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	if err := decoder.Decode(v); err != nil {
		panic(fmt.Errorf("docs/%s: %w", name, err))
	}
}

func flatten(id string, tree map[string]any, into map[string]string) {
	for key, node := range tree {
		if branch, ok := node.(map[string]any); ok {
			flatten(id+"."+key, branch, into)
		} else {
			into[id+"."+key] = strings.TrimSuffix(fmt.Sprint(node), "\n")
		}
	}
}
