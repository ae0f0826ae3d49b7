package site

import (
	"html/template"
	"regexp"
	"strings"
	"sync"
)

// syntax has one regular expression for each kind of token that gets a colour.
type syntax struct {
	comment, key, text, number, keyword string
}

// Patterns that several languages share.
const (
	doubleQuoted = `"(?:[^"\\\n]|\\.)*"`
	singleQuoted = `'(?:[^'\\\n]|\\.)*'`
	backQuoted   = "`[^`]*`"
	digits       = `\b\d[\d.]*\b`
	hashComment  = `(?m:(?:^|[ \t])#.*)`
	slashComment = `//.*|(?s:/\*.*?\*/)`
)

// anyWord returns a pattern that matches any of the words, which spaces separate.
func anyWord(words string) string { return `\b(?:` + strings.ReplaceAll(words, " ", "|") + `)\b` }

// compile joins the patterns into one. Each group is named after its CSS class.
func (s syntax) compile() *regexp.Regexp {
	var groups []string
	add := func(class, pattern string) {
		if pattern != "" {
			groups = append(groups, "(?P<"+class+">"+pattern+")")
		}
	}
	add("comment", s.comment)
	add("key", s.key)
	add("string", s.text)
	add("number", s.number)
	add("keyword", s.keyword)
	return regexp.MustCompile(strings.Join(groups, "|"))
}

// lexers are compiled on first use, so that other commands start quickly.
var lexers = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		"go": syntax{
			comment: slashComment,
			text:    doubleQuoted + "|" + singleQuoted + "|" + backQuoted,
			number:  digits,
			keyword: anyWord("break case chan const continue default defer else false for func go if import " +
				"interface map nil package range return select struct switch true type var"),
		}.compile(),
		"js": syntax{
			comment: slashComment,
			text:    doubleQuoted + "|" + singleQuoted + "|" + backQuoted,
			number:  digits,
			keyword: anyWord("async await catch class const else export false for from function if import " +
				"let new null of return throw true try while"),
		}.compile(),
		"python": syntax{
			comment: hashComment,
			key:     `@[\w.]+`,
			text:    `(?s:""".*?""")|` + doubleQuoted + "|" + singleQuoted,
			number:  digits,
			keyword: anyWord("and as async await class def elif else except False for from if import in is " +
				"lambda None not or raise return True try while with yield"),
		}.compile(),
		"json": syntax{
			comment: `…`,
			key:     doubleQuoted + `:`,
			text:    doubleQuoted,
			number:  digits,
			keyword: anyWord("true false null"),
		}.compile(),
		"yaml": syntax{comment: hashComment, key: `(?m:^[ -]*[\w./-]+:)`, text: doubleQuoted}.compile(),
		"sh":   syntax{comment: hashComment, text: doubleQuoted + `|'[^']*'`, keyword: `(?m:^[a-z]+\b)`}.compile(),
	}
})

// highlight returns code as HTML, in colour if the language is known. No
// element spans two lines, so the result can be split at its line ends.
func highlight(language, code string) template.HTML {
	lexer := lexers()[language]
	if lexer == nil {
		return template.HTML(template.HTMLEscapeString(code))
	}
	var out strings.Builder
	done := 0
	for _, match := range lexer.FindAllStringSubmatchIndex(code, -1) {
		start := match[0]
		end := match[1]
		opener := `<span class="` + matchedGroup(lexer, match) + `">`
		token := template.HTMLEscapeString(code[start:end])
		out.WriteString(template.HTMLEscapeString(code[done:start]))
		out.WriteString(opener + strings.ReplaceAll(token, "\n", "</span>\n"+opener) + "</span>")
		done = end
	}
	out.WriteString(template.HTMLEscapeString(code[done:]))
	return template.HTML(out.String())
}

// matchedGroup returns the name of the group that took part in a match.
func matchedGroup(lexer *regexp.Regexp, match []int) string {
	for i, name := range lexer.SubexpNames() {
		if name != "" && match[2*i] >= 0 {
			return name
		}
	}
	return ""
}

// highlightLines returns the highlighted lines of a file. Index 0 is empty, so
// that each line's index is its number.
func highlightLines(language, code string) []template.HTML {
	lines := []template.HTML{""}
	for line := range strings.Lines(string(highlight(language, code))) {
		lines = append(lines, template.HTML(line))
	}
	return lines
}
