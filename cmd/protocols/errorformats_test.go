package main

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/protocols/docs"
)

// This file reads the command's source, and finds the format of each error in it.

// A goPackage is what "go list" says about a package.
type goPackage struct {
	ImportPath string
	Dir        string
	GoFiles    []string
	Export     string // the file that has its compiled types
}

func (p goPackage) isOurs() bool { return strings.HasPrefix(p.ImportPath, "example.com/protocols/") }

var goList = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "list", "-deps", "-export", "-json=ImportPath,Dir,GoFiles,Export", ".").Output()
})

// commandPackages returns every package that the command is built from.
func commandPackages(t *testing.T) []goPackage {
	output, err := goList()
	if err != nil {
		t.Fatal(err)
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// An errorScan is what we know about the errors in our source.
type errorScan struct {
	formats     []string // given to errors.New, fmt.Errorf and functions like it
	typeFormats []string // of error types, each as "(TYPE) format"
	mistakes    []string // places where translation could not tell our words from a value

	files *token.FileSet
	info  *types.Info
}

func scanErrors(t *testing.T) *errorScan {
	s := &errorScan{files: token.NewFileSet(), info: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}}
	packages := commandPackages(t)
	exports := map[string]string{}
	for _, p := range packages {
		exports[p.ImportPath] = p.Export
	}
	openExport := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	config := types.Config{Importer: importer.ForCompiler(s.files, "gc", openExport)}

	for _, p := range packages {
		if !p.isOurs() || p.ImportPath == "example.com/protocols/docs" { // That one cannot translate its own errors.
			continue
		}
		var files []*ast.File
		for _, name := range p.GoFiles {
			file, err := parser.ParseFile(s.files, filepath.Join(p.Dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		if _, err := config.Check(p.ImportPath, s.files, files, s.info); err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			s.scanFile(file)
		}
	}
	return s
}

func (s *errorScan) scanFile(file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if s.makesError(node) {
				s.scanCall(node)
			}
		case *ast.FuncDecl:
			if node.Name.Name == "Error" && node.Recv != nil {
				s.scanErrorMethod(node)
			}
		case *ast.TypeSpec:
			if embedsError(node) {
				s.typeFormats = append(s.typeFormats, "("+file.Name.Name+"."+node.Name.Name+") %w")
			}
		}
	}
}

// makesError reports whether call is to errors.New, or to any function that takes
// a format and returns an error.
func (s *errorScan) makesError(call *ast.CallExpr) bool {
	function, ok := s.info.TypeOf(call.Fun).(*types.Signature)
	if !ok || function.Params().Len() == 0 || !isError(s.info.TypeOf(call)) {
		return false
	}
	return function.Params().At(0).Name() == "format" || types.ExprString(call.Fun) == "errors.New"
}

func (s *errorScan) scanCall(call *ast.CallExpr) {
	if types.ExprString(call.Args[0]) == "format" { // The format comes from a caller, where we find it.
		return
	}
	format, ok := s.constant(call.Args[0])
	if !ok {
		s.addMistake(call, "the text is not a constant; use a format, or an error type for a peer's words")
		return
	}
	s.formats = append(s.formats, format)
	if s.withWrapVerbs(format, call.Args[1:]) != format {
		s.addMistake(call, "an error goes in as text; use %w")
	}
}

func (s *errorScan) scanErrorMethod(method *ast.FuncDecl) {
	receiver := s.info.TypeOf(method.Recv.List[0].Type)
	prefix := "(" + types.TypeString(receiver, (*types.Package).Name) + ") "
	for node := range ast.Preorder(method) {
		statement, ok := node.(*ast.ReturnStmt)
		if !ok {
			continue
		}
		format, ok := s.constant(statement.Results[0])
		call, isCall := statement.Results[0].(*ast.CallExpr)
		if isCall && types.ExprString(call.Fun) == "fmt.Sprintf" {
			format, ok = s.constant(call.Args[0])
			format = s.withWrapVerbs(format, call.Args[1:])
		}
		if !ok {
			continue
		}
		s.typeFormats = append(s.typeFormats, prefix+format)
		if strings.Contains(format, "%w") && types.NewMethodSet(receiver).Lookup(nil, "Unwrap") == nil {
			s.addMistake(statement, "the type shows another error, and needs an Unwrap method")
		}
	}
}

// withWrapVerbs returns format with %w for each argument that is an error, or the
// result of an Error method.
func (s *errorScan) withWrapVerbs(format string, args []ast.Expr) string {
	return docs.Verb().ReplaceAllStringFunc(format, func(verb string) string {
		arg := args[0]
		args = args[1:]
		if isError(s.info.TypeOf(arg)) || strings.Contains(types.ExprString(arg), ".Error()") {
			return verb[:len(verb)-1] + "w"
		}
		return verb
	})
}

func (s *errorScan) constant(expr ast.Expr) (string, bool) {
	value := s.info.Types[expr].Value
	if value == nil {
		return "", false
	}
	return constant.StringVal(value), true
}

func (s *errorScan) addMistake(node ast.Node, advice string) {
	s.mistakes = append(s.mistakes, s.files.Position(node.Pos()).String()+": "+advice)
}

func isError(t types.Type) bool {
	return types.AssignableTo(t, types.Universe.Lookup("error").Type())
}

// embedsError reports whether spec is a struct that takes its text from another error.
func embedsError(spec *ast.TypeSpec) bool {
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		return false
	}
	for _, field := range structure.Fields.List {
		if field.Names == nil && types.ExprString(field.Type) == "error" {
			return true
		}
	}
	return false
}
