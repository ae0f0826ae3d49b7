package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/docs"
)

// TestHelpAndErrorsAreTranslated compares docs/zh/translations with the code, both ways.
func TestHelpAndErrorsAreTranslated(t *testing.T) {
	translations := docs.Translations("zh")
	used := map[string]string{} // the texts of the libraries that we translate too
	docs.Decode("zh/translations/libraries.yaml", &used)

	for _, text := range append(helpTexts(newRoot(&cli.App{})), errorFormats(t)...) {
		if _, ok := used[text]; ok {
			continue
		}
		used[text] = ""
		if translations[text] == "" {
			t.Errorf("no translation: %q", text)
		}
	}
	for english, chinese := range translations {
		if _, ok := used[english]; !ok {
			t.Errorf("nothing says: %q", english)
		}
		for i := range docs.Verb.FindAllString(english, -1) {
			if !strings.Contains(chinese, fmt.Sprintf("{%d}", i+1)) {
				t.Errorf("the translation of %q leaves out {%d}", english, i+1)
			}
		}
	}
}

// helpTexts returns each paragraph of the help of cmd and its subcommands.
func helpTexts(cmd *cobra.Command) []string {
	var texts []string
	add := func(text string) {
		for paragraph := range strings.SplitSeq(text, "\n\n") {
			if paragraph != "" {
				texts = append(texts, strings.Join(strings.Fields(paragraph), " "))
			}
		}
	}
	add(cmd.Short)
	add(cmd.Long)
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { add(flag.Usage) })
	for _, sub := range cmd.Commands() {
		texts = append(texts, helpTexts(sub)...)
	}
	return texts
}

// notInTheCommand matches the folders whose errors no user of the command sees.
var notInTheCommand = regexp.MustCompile(`^(docs|cmd/bench|cmd/interop|\w+/cmd)/|test/|/docgen/`)

var hasWords = regexp.MustCompile(`[a-z]{2,}.*[a-z]{2,}|[a-z]{4,}`)

// errorFormats returns the text of every error that the command's code can make.
func errorFormats(t *testing.T) []string {
	var formats []string
	add := func(expr ast.Expr) {
		text, ok := stringOf(expr)
		if ok && hasWords.MatchString(docs.Verb.ReplaceAllString(text, "")) {
			formats = append(formats, text)
		}
	}
	for _, name := range repoFiles(t) {
		isSource := path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go")
		if !isSource || notInTheCommand.MatchString(name) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, readRepo(t, name), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			function, _ := declaration.(*ast.FuncDecl)
			inErrorMethod := function != nil && function.Name.Name == "Error"
			makers := []string{"errors.New", "fmt.Errorf", "cli.Usagef", "Usagef"}
			if inErrorMethod {
				makers = append(makers, "fmt.Sprintf")
			}
			for node := range ast.Preorder(declaration) {
				switch node := node.(type) {
				case *ast.CallExpr:
					if slices.Contains(makers, types.ExprString(node.Fun)) {
						add(node.Args[0])
					}
				case *ast.ReturnStmt:
					if inErrorMethod {
						add(node.Results[0])
					}
				}
			}
		}
	}
	return formats
}

// stringOf returns the value of a string literal, or of several joined with +.
func stringOf(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := stringOf(expr.X)
		right, rightOK := stringOf(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}
