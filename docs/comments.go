package docs

import (
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// A program that a reader gets is written once, with English comments. They are
// translated afterwards, by their English text, from LANG/comments/*.yaml.

// CommentTranslations returns the comments in lang, by their English text.
func CommentTranslations(lang string) map[string]string { return readTables(lang + "/comments") }

// TranslateComments translates the comments and docstrings of a Go or Python
// program, or of an excerpt of one. One that has no translation stays as it is.
func TranslateComments(lang, fileName, source string) string {
	translations := CommentTranslations(lang)
	return replaceComments(fileName, source, func(english string) string { return translations[english] })
}

// Comments returns the texts that [TranslateComments] looks up for source.
func Comments(fileName, source string) []string {
	var texts []string
	replaceComments(fileName, source, func(text string) string {
		texts = append(texts, text)
		return ""
	})
	return texts
}

// These patterns are enough for our own programs, and tests check that. They
// match strings too, so that the "//" of a URL is not taken for a comment.
var (
	goPattern = sync.OnceValue(func() *regexp.Regexp {
		return anyOf(
			`^[ \t]*// .*(\n[ \t]*// .*)*`, // a paragraph of comment lines
			`//.*`,                         // a comment after code, or a directive
			doubleQuoted, singleQuoted, "`[^`]*`",
		)
	})
	pythonPattern = sync.OnceValue(func() *regexp.Regexp {
		return anyOf(
			`^[ \t]*# .*(\n[ \t]*# .*)*`, // a paragraph of comment lines
			`#.*`,                        // a comment after code
			`^[ \t]*`+tripleQuoted,       // a docstring
			`[^\s"] *`+tripleQuoted,      // a string, since it has code before it
			doubleQuoted, singleQuoted,
		)
	})
	pythonDirective = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`# (type:|mypy:|noqa)`) })
)

const (
	singleQuoted = `'([^'\\\n]|\\.)*'`
	doubleQuoted = `"([^"\\\n]|\\.)*"`
	tripleQuoted = `"""(?s:.*?)"""`
)

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile("(?m)" + strings.Join(patterns, "|"))
}

// replaceComments calls replace with the text of each comment and docstring, on
// one line. It puts the result in that place, unless the result is empty.
func replaceComments(fileName, source string, replace func(text string) string) string {
	var pattern *regexp.Regexp
	var mark string
	switch path.Ext(fileName) {
	case ".go":
		pattern, mark = goPattern(), "//"
	case ".py", ".bash", ".yaml": // The last two have comments and strings like Python's.
		pattern, mark = pythonPattern(), "#"
	default:
		return source
	}
	return pattern.ReplaceAllStringFunc(source, func(found string) string {
		token := strings.TrimLeft(found, " \t")
		indent := strings.TrimSuffix(found, token)
		isDocstring := strings.HasPrefix(token, `"""`)
		isComment := strings.HasPrefix(token, mark+" ") && !pythonDirective().MatchString(token)
		if !isDocstring && !isComment {
			return found
		}
		replacement := replace(wordsOf(token, mark))
		if replacement == "" {
			return found
		}
		lines := wrapChinese(replacement)
		if isDocstring {
			return docstring(indent, lines)
		}
		start := indent + mark + " "
		return start + strings.Join(lines, "\n"+start)
	})
}

// wordsOf returns a comment or a docstring on one line, without its marks or quotes.
func wordsOf(token, mark string) string {
	var words []string
	for line := range strings.Lines(strings.ReplaceAll(token, `"""`, "")) {
		text := strings.TrimPrefix(strings.TrimSpace(line), mark)
		words = append(words, strings.Fields(text)...)
	}
	return strings.Join(words, " ")
}

// docstring adds nothing to a single line, which may be a tool's description.
func docstring(indent string, lines []string) string {
	if len(lines) == 1 {
		return indent + `"""` + lines[0] + `"""`
	}
	all := []string{indent + `"""` + lines[0]}
	for _, line := range lines[1:] {
		all = append(all, strings.TrimRight(indent+line, " "))
	}
	return strings.Join(append(all, indent+`"""`), "\n")
}

// clause matches a text up to and with its next Chinese punctuation mark.
var clause = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^，。：；]*[，。：；]?`) })

// wrapChinese keeps the line breaks of text, and adds more between its clauses.
func wrapChinese(text string) []string {
	const maxColumns = 76
	var lines []string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		line := ""
		for _, next := range clause().FindAllString(paragraph, -1) {
			if line != "" && columns(line+next) > maxColumns {
				lines = append(lines, line)
				line = ""
			}
			line += next
		}
		lines = append(lines, line)
	}
	return lines
}

// columns counts two for a Chinese character, which has three bytes, and one for ASCII.
func columns(text string) int { return (len(text) + utf8.RuneCountInString(text)) / 2 }
