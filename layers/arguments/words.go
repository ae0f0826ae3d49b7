package arguments

// This file splits text into words as a shell does, so that a call is written the
// same way here as after "protocols mcp call". Nothing is expanded: $HOME and * are
// plain text.
//
// Where a shell would silently drop a character that was probably meant, such as the
// backslashes in C:\temp or the quotes in ["a"], the text is refused.

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// closingQuotes also has the quotes that a Chinese keyboard types.
var closingQuotes = map[rune]rune{'\'': '\'', '"': '"', '“': '”', '‘': '’'}

// EqualsSigns has the one in full width too, for the same reason.
const EqualsSigns = "=＝"

var (
	errOpenQuote   = errors.New("a quote is never closed")
	errInnerQuote  = errors.New("a value that has quotes in it must be in quotes itself")
	errAfterQuote  = errors.New("a closing quote must be followed by a space")
	errBackslashes = errors.New("a value that has a backslash in it must be in single quotes")
	errEscape      = errors.New(`\n and \t are not escapes here; to keep the backslash, put the value in single quotes`)
	errSeparator   = errors.New("arguments are separated by spaces; a value with a comma or a semicolon before NAME= needs quotes")
)

// Separators are what people type between arguments in place of a space.
const Separators = ",，;；"

// leadingName matches NAME= at the start of a text.
var leadingName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*[\pL_][\pL\pN_]*[` + EqualsSigns + `]`) })

// SplitWords returns the words of text, without their quotes.
func SplitWords(text string) ([]string, error) {
	var words []string
	rest := strings.TrimSpace(text)
	for rest != "" {
		if strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n") { // The line goes on in the next.
			rest = strings.TrimSpace(rest[1:])
			continue
		}
		word, after, err := cutWord(rest)
		if err != nil {
			return nil, err
		}
		words = append(words, word)
		rest = strings.TrimLeftFunc(after, unicode.IsSpace)
	}
	return words, nil
}

// cutWord returns the word that text starts with, and what follows it.
func cutWord(text string) (word, rest string, err error) {
	var built strings.Builder
	mayQuote := true // at the start of the word or of its value, and after a quote
	hasName := false
	for rest = text; rest != ""; {
		char, size := utf8.DecodeRuneInString(rest)
		if unicode.IsSpace(char) {
			break
		}
		rest = rest[size:]
		_, isQuote := closingQuotes[char]
		switch {
		case isQuote && mayQuote:
			var quoted string
			quoted, rest, err = cutQuoted(rest, char)
			if err != nil {
				return "", "", err
			}
			if !mayFollowQuote(rest, hasName) {
				return "", "", errAfterQuote
			}
			built.WriteString(quoted)
		case char == '\'' || char == '"':
			return "", "", errInnerQuote
		case strings.ContainsRune(Separators, char) && leadingName().MatchString(rest):
			return "", "", errSeparator
		case char == '\\':
			if rest == "" || !strings.ContainsAny(rest[:1], `'" `) {
				return "", "", errBackslashes
			}
			if rest[0] == ' ' && StartsWithArgument(rest) { // as in "path=C:\ mode=w"
				return "", "", errBackslashes
			}
			built.WriteByte(rest[0])
			rest = rest[1:]
			mayQuote = true
		default:
			built.WriteRune(char)
			mayQuote = !hasName && strings.ContainsRune(EqualsSigns, char)
			hasName = hasName || mayQuote
		}
	}
	return built.String(), rest, nil
}

// mayFollowQuote is false for the comma in a="x", b=2, which a shell would add to the value.
func mayFollowQuote(rest string, hasName bool) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	endsName := !hasName && strings.ContainsRune(EqualsSigns, next)
	endsWord := rest == "" || unicode.IsSpace(next)
	return endsName || endsWord || strings.ContainsRune(`'"\`, next)
}

// cutQuoted returns the text up to the quote that closes opening, and what follows
// that quote. Only between double quotes does a backslash protect a character.
func cutQuoted(text string, opening rune) (quoted, rest string, err error) {
	if opening != '"' {
		quoted, rest, isClosed := strings.Cut(text, string(closingQuotes[opening]))
		if !isClosed {
			return "", "", errOpenQuote
		}
		return quoted, rest, nil
	}
	var built strings.Builder
	// A shell drops some backslashes and keeps others. If it would do both, the
	// text is probably a path such as "\\nas\share", and would be damaged.
	var dropped, kept bool
	isWindowsPath := len(text) > 1 && strings.HasPrefix(text[1:], `:\`)
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '"' && dropped && kept:
			return "", "", errBackslashes
		case text[i] == '"':
			return built.String(), text[i+1:], nil
		case text[i] != '\\': // an ordinary character
		case i+1 < len(text) && strings.ContainsAny(text[i+1:i+2], "\"\\$`"):
			dropped = true
			i++
		case i+1 < len(text) && strings.ContainsAny(text[i+1:i+2], "nrt") && !isWindowsPath:
			return "", "", errEscape // A shell keeps the backslash, but a programmer means a line break or a tab.
		default:
			kept = true
		}
		built.WriteByte(text[i])
	}
	return "", "", errOpenQuote
}

// CutName splits a word such as "city=Paris".
func CutName(word string) (name, value string, ok bool) {
	i := strings.IndexAny(word, EqualsSigns)
	if i < 1 {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(word[i:])
	return word[:i], word[i+size:], true
}

// StartsWithArgument reports whether the first word of text is NAME=VALUE.
func StartsWithArgument(text string) bool {
	first := strings.TrimSpace(text)
	end := strings.IndexFunc(first, unicode.IsSpace)
	if end >= 0 {
		first = first[:end]
	}
	_, _, ok := CutName(first)
	return ok
}

// Quote writes a value so that it is read as one word.
func Quote(value string) string {
	isSpecial := func(char rune) bool {
		return unicode.IsSpace(char) || strings.ContainsRune(`'"“‘\`+Separators, char)
	}
	switch {
	case value != "" && !strings.ContainsFunc(value, isSpecial):
		return value
	case strings.Contains(value, "'") && !strings.ContainsAny(value, `"\`):
		return `"` + value + `"`
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}
