package docgen

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"
)

// excerpt returns the code that the arguments name: FILE for all of it,
// FILE NAME… for Go declarations, or FILE from TEXT to TEXT for a run of lines.
func excerpt(repo fs.FS, args []string) (string, error) {
	if len(args) == 0 {
		return "", errors.New("want FILE, FILE NAME… or FILE from TEXT to TEXT")
	}
	source, err := fs.ReadFile(repo, args[0])
	if err != nil || len(args) == 1 {
		return string(source), err
	}
	if len(args) == 5 && args[1] == "from" && args[3] == "to" {
		return region(string(source), args[2], args[4])
	}
	file, err := parser.ParseFile(token.NewFileSet(), args[0], source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	var pieces []string
	for _, name := range args[1:] {
		i := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return slices.Contains(names(decl), name) })
		if i < 0 {
			return "", fmt.Errorf("%s does not declare %s", args[0], name)
		}
		from := start(file.Decls[i]) - file.FileStart
		to := file.Decls[i].End() - file.FileStart
		pieces = append(pieces, string(source[from:to]))
	}
	return strings.Join(pieces, "\n\n"), nil
}

// names returns what a declaration declares. A method is Type.Method.
func names(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			return []string{decl.Name.Name}
		}
		for node := range ast.Preorder(decl.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok {
				return []string{receiver.Name + "." + decl.Name.Name}
			}
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names[0].Name)
			}
		}
	}
	return names
}

// start returns where a declaration begins, its comment included.
func start(decl ast.Decl) token.Pos {
	for node := range ast.Preorder(decl) {
		if comment, ok := node.(*ast.CommentGroup); ok {
			return min(comment.Pos(), decl.Pos())
		}
	}
	return decl.Pos()
}

// region returns the lines from the only one that contains from, to the next one that contains to.
func region(source, from, to string) (string, error) {
	count := strings.Count(source, from)
	if count != 1 {
		return "", fmt.Errorf("%q is in the file %d times, and should be once", from, count)
	}
	at := strings.Index(source, from)
	length := strings.Index(source[at:], to)
	if length < 0 {
		return "", fmt.Errorf("no %q after %q", to, from)
	}
	lineStart := strings.LastIndex(source[:at], "\n") + 1
	restOfLastLine, _, _ := strings.Cut(source[at+length:], "\n")
	return dedent(source[lineStart:at+length] + restOfLastLine), nil
}

// dedent takes off the indentation that all lines share.
func dedent(text string) string {
	lines := strings.Split(text, "\n")
	shared := len(text)
	for _, line := range lines {
		rest := strings.TrimLeft(line, " \t")
		if rest != "" {
			shared = min(shared, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return strings.Join(lines, "\n")
}
