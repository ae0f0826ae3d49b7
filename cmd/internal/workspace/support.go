package workspace

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"example.com/protocols/anp"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check/grade"
)

// NotebookFile is the Jupyter notebook of a Python folder.
const NotebookFile = "mcp_server.ipynb"

const requirementsFile = "requirements.txt"

// TranslatorFile returns the MCP server with which to try the agents of 11.4 by hand.
func (l Language) TranslatorFile() string {
	if l == Go {
		return "kit/translator/translator.go"
	}
	return "kit/translator/translator.py"
}

// supportFiles returns the files of the folder that are not exercises.
func (f *Folder) supportFiles(lang string) []file {
	if f.Language == Python {
		return translated(lang, pythonFiles(lang))
	}
	files := translated(lang, goFiles())
	// A folder may have a copy of anp from another release, whose files had other
	// names. Mixing the two would not compile, so a complete copy is left alone.
	if !exists(f.Path("anp/go.mod")) {
		files = append(files, anpFiles()...)
	}
	return files
}

func translated(lang string, files []file) []file {
	for i, next := range files {
		files[i].content = docs.TranslateComments(lang, next.name, next.content)
	}
	return files
}

func goFiles() []file {
	files := goModuleFiles()
	for _, name := range glob(docs.Examples, "examples/host/*.go") {
		files = append(files, file{name: "kit/host/" + path.Base(name), content: embedded(docs.Examples, name)})
	}
	for _, name := range glob(docs.Exercises, "exercises/kit/*.go", "exercises/kit/*/*.go") {
		files = append(files, file{name: strings.TrimPrefix(name, "exercises/"), content: embedded(docs.Exercises, name)})
	}
	return files
}

// anpFiles returns a copy of the anp module. Its go.mod comes last, and so marks a complete copy.
func anpFiles() []file {
	var files []file
	for _, name := range glob(anp.Source, "*/*.go", "go.mod") {
		if !strings.HasSuffix(name, "_test.go") {
			files = append(files, file{name: "anp/" + name, content: embedded(anp.Source, name)})
		}
	}
	return files
}

func glob(files fs.FS, patterns ...string) []string {
	var names []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(files, pattern) // It fails only for a malformed pattern.
		names = append(names, matches...)
	}
	return names
}

func pythonFiles(lang string) []file {
	translator := Python.TranslatorFile()
	files := []file{
		{name: requirementsFile, content: requirements()},
		{name: NotebookFile, content: notebook(lang)},
		{name: translator, content: embedded(docs.Exercises, "exercises/"+translator)},
	}
	for _, e := range grade.All() {
		files = append(files, pythonKits(e, Python.Solution(e))...)
	}
	return files
}

// pythonKits returns the kit files that the source uses, directly or through
// another kit file. They go beside the exercise, where Python finds them
// however the program is started.
func pythonKits(e grade.Exercise, source string) []file {
	var files []file
	for _, name := range glob(docs.Source, "exercises/kit/*.py", "examples/host.py") {
		module := strings.TrimSuffix(path.Base(name), ".py")
		if strings.Contains(source, "import "+module) {
			kit := file{name: path.Join(e.Name(), module+".py"), content: embedded(docs.Source, name)}
			files = append(files, kit)
			files = append(files, pythonKits(e, kit.content)...)
		}
	}
	return files
}

func requirements() string { return embedded(docs.Exercises, "exercises/"+requirementsFile) }

// notebook returns a Jupyter notebook that builds the calculator of lesson 11.1
// and calls it. Its code is that of the lesson's own files.
func notebook(lang string) string {
	// The reader may have a calculator.py of their own, so the notebook's has another name.
	const serverFile = "notebook_calculator.py"
	server := embedded(docs.Examples, "examples/calculator.py")
	client := strings.ReplaceAll(embedded(docs.Examples, "examples/client.py"), "calculator.py", serverFile)
	// A notebook has an event loop running already, so it awaits main itself.
	client, _, _ = strings.Cut(client, `if __name__ == "__main__":`)
	client = strings.Replace(client, "import asyncio\n", "", 1)

	var cells []map[string]any
	add := func(kind, source string) {
		cell := map[string]any{
			"id":        fmt.Sprint("cell-", len(cells)+1),
			"cell_type": kind,
			"metadata":  map[string]any{},
			"source":    strings.TrimSpace(source),
		}
		if kind == "code" {
			cell["execution_count"] = nil
			cell["outputs"] = []any{}
		}
		cells = append(cells, cell)
	}
	explain := func(key string) { add("markdown", docs.Text(lang, "exercise.notebook."+key, "file", serverFile)) }

	explain("intro")
	explain("server")
	add("code", "%%writefile "+serverFile+"\n"+docs.TranslateComments(lang, serverFile, server))
	explain("client")
	add("code", docs.TranslateComments(lang, "client.py", client))
	explain("run")
	add("code", "await main()")
	explain("next")

	kernel := map[string]any{"name": "python3", "display_name": "Python 3", "language": "python"}
	data, _ := json.MarshalIndent(map[string]any{ // Maps of strings always marshal.
		"nbformat":       4,
		"nbformat_minor": 5,
		"metadata":       map[string]any{"kernelspec": kernel},
		"cells":          cells,
	}, "", " ")
	return string(data) + "\n"
}
