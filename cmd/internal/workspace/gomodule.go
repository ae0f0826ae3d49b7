package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/protocols/docs"
	"example.com/protocols/mcp/safefile"
)

// This file makes a reader's folder a Go module.

// goModule is the path of a folder's Go module. Its files have that path in the
// course too, so their imports stay the same.
const goModule = "example.com/protocols/docs/exercises"

// importHostFromKit makes an exercise use the kit's copy of the lesson's package
// host, since the reader may change their own.
func importHostFromKit(source string) string {
	return strings.ReplaceAll(source, `"example.com/protocols/docs/examples/host"`, `"`+goModule+`/kit/host"`)
}

// goModuleFiles returns go.mod, and the files that go with it.
func goModuleFiles() []file {
	goMod := embedded(docs.Exercises, "go.mod")
	goMod = strings.Replace(goMod, "module example.com/protocols/docs", "module "+goModule, 1)
	goMod = strings.Replace(goMod, "=> ../anp", "=> ./anp", 1)
	_, afterGo, _ := strings.Cut(goMod, "\ngo ")
	goVersion := strings.Fields(afterGo)[0]

	return []file{
		{name: "go.sum", content: embedded(docs.Exercises, "go.sum")},
		// Without its own go.work, a folder inside the checkout would get the course's.
		{name: "go.work", content: "go " + goVersion + "\n\nuse .\n"},
		{name: "go.mod", content: goMod},
	}
}

// CreateGoModule gives a folder that has no exercises the libraries of the lessons' programs.
func CreateGoModule(dir string) error {
	for _, next := range append(anpFiles(), goModuleFiles()...) {
		err := safefile.Create(filepath.Join(dir, filepath.FromSlash(next.name)), []byte(next.content), 0o644)
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// FindGoModule returns the import path of the working directory, and the go.mod of the
// module that it is in. If there is none, it returns the path that [CreateGoModule] would give it.
func FindGoModule() (importPath, goMod string) {
	dir, err := os.Getwd()
	below := ""
	for err == nil {
		data, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // A missing file names no module.
		module := modfile.ModulePath(data)
		if module != "" {
			return path.Join(module, below), string(data)
		}
		if dir == filepath.Dir(dir) {
			break
		}
		below = path.Join(filepath.Base(dir), below)
		dir = filepath.Dir(dir)
	}
	return goModule, ""
}

// GoGetCommand returns the command that adds the library which a build's messages
// say is missing, or "". A folder from an earlier release lacks the model's SDK.
func GoGetCommand(messages string) string {
	course, _ := modfile.ParseLax("go.mod", []byte(embedded(docs.Exercises, "go.mod")), nil) // It is our own.
	for _, required := range course.Require {
		if strings.Contains(messages, "no required module provides package "+required.Mod.Path) {
			return "go get " + required.Mod.String()
		}
	}
	return ""
}
