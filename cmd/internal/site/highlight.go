package site

import (
	"html/template"
	"regexp"
	"strings"
	"sync"
)

// classes names a lexer's groups, in their order.
var classes = []string{"comment", "key", "string", "number", "keyword"}

// lexers are one expression a language, which is enough to colour short
// excerpts. They are compiled on first use, to keep start-up quick.
var lexers = sync.OnceValue(func() map[string]*regexp.Regexp {
	const (
		none   = `\b\B`
		quoted = `"(?:[^"\\\n]|\\.)*"`
		single = `'(?:[^'\\\n]|\\.)*'`
		number = `\b\d[\d.]*\b`
		hash   = `(?m:(?:^|[ \t])#.*)`
	)
	lexer := func(groups ...string) *regexp.Regexp {
		return regexp.MustCompile("(" + strings.Join(groups, ")|(") + ")")
	}
	words := func(list string) string { return `\b(?:` + strings.ReplaceAll(list, " ", "|") + `)\b` }
	return map[string]*regexp.Regexp{
		"go": lexer(`//.*`, none, quoted+"|"+single+"|`[^`]*`", number, words(
			"break case chan const continue default defer else false for func go if import "+
				"interface map nil package range return select struct switch true type var")),
		"python": lexer(hash, `@[\w.]+`, `(?s:""".*?""")|`+quoted+"|"+single, number, words(
			"and as async await class def elif else except False for from if import in is "+
				"lambda None not or raise return True try while with yield")),
		"json": lexer(`…`, quoted+`:`, quoted, number, words("true false null")),
		"sh":   lexer(hash, none, quoted+`|'[^']*'`, none, `(?m:^[a-z]+\b)`),
	}
})

// highlight returns code as HTML, in colour if the language is known.
func highlight(language, code string) template.HTML {
	var out strings.Builder
	done := 0
	if lexer := lexers()[language]; lexer != nil {
		for _, at := range lexer.FindAllStringSubmatchIndex(code, -1) {
			for i, class := range classes {
				if at[2*i+2] >= 0 {
					out.WriteString(template.HTMLEscapeString(code[done:at[0]]) +
						`<span class="` + class + `">` + template.HTMLEscapeString(code[at[0]:at[1]]) + "</span>")
					done = at[1]
				}
			}
		}
	}
	return template.HTML(out.String() + template.HTMLEscapeString(code[done:]))
}
