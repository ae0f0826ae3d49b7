//go:build interop

package interop

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"path"
	"testing"

	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

// comparePrograms reads {name: [English, Chinese]}, and prints each name whose code differs.
const comparePrograms = `
import ast, json, sys

def without_docstrings(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            if ast.get_docstring(node):
                node.body[0].value.value = ""
    return ast.dump(tree)

for name, (english, chinese) in json.load(sys.stdin.buffer).items():
    if without_docstrings(english) != without_docstrings(chinese):
        print(name)
`

func TestTranslatedPythonIsTheSameProgram(t *testing.T) {
	programs := map[string][]string{}
	err := fs.WalkDir(docs.Source, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".py" {
			return err
		}
		english, err := fs.ReadFile(docs.Source, name)
		programs[name] = []string{string(english), docs.TranslateComments("zh", name, string(english))}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range grade.All() {
		programs["the starter of "+e.Name()] = []string{workspace.Python.Starter(e, "en"), workspace.Python.Starter(e, "zh")}
	}
	input, err := json.Marshal(programs)
	if err != nil {
		t.Fatal(err)
	}

	python := command(t, "python", "-c", comparePrograms)
	python.Stdin = bytes.NewReader(input)
	output, err := python.CombinedOutput()
	if err != nil || len(output) > 0 {
		t.Errorf("the translation has changed the code (%v):\n%s", err, output)
	}
}
