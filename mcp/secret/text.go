package secret

import (
	"iter"
	"net/url"
	"strings"
	"unicode"
)

// Text hides the credentials that a message names as such: a JSON member such as
// "access_token", a parameter such as "?api_key=", and the password in a URL.
func Text(text string) string { return hideNamed(text, func(place) {}) }

// hideNamed is [Text], and tells onFound of each credential.
func hideNamed(text string, onFound func(place)) string {
	var shown strings.Builder
	copied := 0
	for found := range credentialsIn(text) {
		onFound(found)
		shown.WriteString(text[copied:found.start])
		shown.WriteString(Redacted)
		copied = found.end
	}
	if copied == 0 {
		return text
	}
	return shown.String() + text[copied:]
}

// A place is where a credential is in a text.
type place struct {
	start, end int
	isInURL    bool // so it may have escapes such as %2F
}

// credentialsIn finds the credentials by the ":" or "=" in front of each.
func credentialsIn(text string) iter.Seq[place] {
	return func(yield func(place) bool) {
		isOAuthRequest := strings.Contains(text, `"grant_type"`)
		for i := 0; i < len(text); i++ {
			var found place
			switch {
			case text[i] == '=':
				found = parameterAt(text, i)
			case text[i] != ':':
				continue
			case strings.HasPrefix(text[i:], "://"):
				found = passwordAt(text, i+len("://"))
			default:
				found = memberAt(text, i, isOAuthRequest)
			}
			if found.start == found.end {
				continue
			}
			if !yield(found) {
				return
			}
			i = found.end - 1
		}
	}
}

// nameBefore returns the name that text ends with.
func nameBefore(text string) string {
	start := len(text)
	for start > 0 && isInNames(text[start-1]) {
		start--
	}
	return text[start:]
}

func isInNames(char byte) bool {
	isLetter := ('a' <= char && char <= 'z') || ('A' <= char && char <= 'Z')
	isDigit := '0' <= char && char <= '9'
	return isLetter || isDigit || char == '_' || char == '-'
}

// endOf returns the position of the first of these characters from start on, or
// else the end of text.
func endOf(text string, start int, characters string) int {
	length := strings.IndexAny(text[start:], characters)
	if length < 0 {
		return len(text)
	}
	return start + length
}

// endsURL has the characters at which a URL ends, in JSON, in HTML or in a sentence.
const endsURL = " \t\r\n\"'<>\\"

// parameterAt looks at NAME=VALUE in a query or a form.
func parameterAt(text string, equals int) place {
	name := nameBefore(text[:equals])
	before := text[:equals-len(name)]
	// JSON may write "&" as "\u0026". Then the backslash comes before the name.
	isParameter := before == "" || strings.ContainsAny(before[len(before)-1:], `?&\`)
	name = strings.TrimPrefix(name, "u0026")
	mayBeCredential := isCredentialName(name) || isDoubtfulName(name)
	if !isParameter || !mayBeCredential {
		return place{}
	}
	found := place{start: equals + 1, end: endOf(text, equals+1, endsURL+"&?#"), isInURL: true}
	if isCredentialName(name) || isUnlikeAWord(text[found.start:found.end]) {
		return found
	}
	return place{}
}

// passwordAt looks at the part of a URL that follows "://".
func passwordAt(text string, start int) place {
	authority := text[start:endOf(text, start, endsURL+"/")]
	colon := strings.Index(authority, ":")
	at := strings.LastIndex(authority, "@")
	if colon < 0 || at < colon {
		return place{}
	}
	return place{start: start + colon + 1, end: start + at, isInURL: true}
}

// memberAt looks at "NAME": "VALUE" in JSON. The JSON may itself be inside a
// string, as it often is in a tool's result. Its quotes are then written as \".
func memberAt(text string, colon int, isOAuthRequest bool) place {
	before, endsInQuote := strings.CutSuffix(strings.TrimRight(text[:colon], " "), `"`)
	if !endsInQuote {
		return place{}
	}
	before, isInString := strings.CutSuffix(before, `\`)
	quote := `"`
	if isInString {
		quote = `\"`
	}
	value, isString := strings.CutPrefix(strings.TrimLeftFunc(text[colon+1:], unicode.IsSpace), quote)
	if !isString {
		return place{}
	}
	name := nameBefore(before)
	isOAuthCode := isOAuthRequest && name == "code"
	if !isOAuthCode && !isCredentialName(name) {
		return place{}
	}
	start := len(text) - len(value)
	value = value[:lengthOfString(value, quote)]
	if name == "token" && !isUnlikeAWord(value) {
		return place{} // A tool may mean a word of a sentence, or a coin.
	}
	return place{start: start, end: start + len(value)}
}

// lengthOfString returns how many bytes of text come before the closing quote.
func lengthOfString(text, quote string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '"' || strings.HasPrefix(text[i:], quote):
			return i
		case strings.HasPrefix(text[i:], `\\`+quote) && quote != `"`:
			i += len(`\\\"`) - 1 // a quote inside a string inside a string
		case text[i] == '\\':
			i++
		}
	}
	return len(text)
}

// unescape undoes escapes such as %2F. A text with a broken one stays as it is.
func unescape(text string) string {
	plain, err := url.PathUnescape(text)
	if err != nil {
		return text
	}
	return plain
}
