package secret

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// Text hides the credentials that a message names as such: a JSON member such as
// "access_token", a parameter such as "?api_key=", and the password in a URL.
func Text(text string) string { return hideNamed(text, func(place) {}) }

// hideNamed is [Text], and tells onFound of each credential. It finds them by the
// ":" or "=" in front of each.
func hideNamed(text string, onFound func(place)) string {
	var shown strings.Builder
	copied := 0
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
		onFound(found)
		shown.WriteString(text[copied:found.start])
		shown.WriteString(found.quote + Redacted + found.quote)
		copied = found.end
		i = found.end - 1
	}
	return shown.String() + text[copied:]
}

// A place is where a credential is in a text.
type place struct {
	start, end int
	isInURL    bool   // so it may have escapes such as %2F
	quote      string // for a JSON number, since what replaces it must be a string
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

// parameterAt looks at NAME=VALUE in a query, in a form or among other words.
func parameterAt(text string, equals int) place {
	name := nameBefore(text[:equals])
	before := text[:equals-len(name)]
	// JSON may write "&" as "\u0026". Then the backslash comes before the name.
	isParameter := before == "" || strings.ContainsAny(before[len(before)-1:], `?&\`)
	name = strings.TrimPrefix(name, "u0026")
	if !isParameter {
		return wordAt(text, name, equals+1)
	}
	if !isCredentialName(name) && !isDoubtfulName(name) {
		return place{}
	}
	found := place{start: equals + 1, end: endOf(text, equals+1, endsURL+"&?#"), isInURL: true}
	if isCredentialName(name) || isUnlikeAWord(text[found.start:found.end]) {
		return found
	}
	return place{}
}

// wordAt looks at the value in a text such as "host=db password=abc123". Source code has
// such words too, so the value must have a digit, and must not be a function's name.
func wordAt(text, name string, start int) place {
	if !isCredentialName(name) && !hasWord(name, "password") {
		return place{}
	}
	value := strings.TrimPrefix(text[start:], `\"`)
	if len(value) > 1 && strings.ContainsAny(value[:1], `'"`) && isInNames(value[1]) {
		value = value[1:]
	}
	start = len(text) - len(value)
	end := endOf(text, start, endsURL+";,()=")
	isCall := strings.HasPrefix(text[end:], "(")
	if end-start < minLength || !hasLetterAndDigit(text[start:end]) || isCall {
		return place{}
	}
	return place{start: start, end: end}
}

// maxUserLength is the longest user and password that we look for in a broken URL, in bytes.
const maxUserLength = 256

// passwordAt looks at the part of a URL that follows "://".
func passwordAt(text string, start int) place {
	authority := text[start:endOf(text, start, endsURL+"/")]
	colon := strings.Index(authority, ":")
	if colon < 0 {
		return place{}
	}
	// If what follows the colon is no port, it is a password with a "/" in it.
	afterDigits := strings.TrimLeft(authority[colon+1:], "0123456789")
	isPort := afterDigits == "" || strings.ContainsAny(afterDigits[:1], "?#")
	if !isPort && !strings.ContainsAny(authority, "@[") {
		nearby := text[:min(len(text), start+maxUserLength)]
		authority = text[start:endOf(nearby, start, endsURL)]
	}
	at := strings.LastIndex(authority, "@")
	if at < colon {
		return place{}
	}
	return place{start: start + colon + 1, end: start + at, isInURL: true}
}

// memberAt looks at "NAME": "VALUE" in JSON. The JSON may itself be inside a
// string, as it often is in a tool's result. Its quotes are then written as \".
// Python prints a dict in the same way, with single quotes.
func memberAt(text string, colon int, isOAuthRequest bool) place {
	before := strings.TrimRight(text[:colon], " ")
	var quote string
	switch {
	case strings.HasSuffix(before, `\"`):
		quote = `\"`
	case strings.HasSuffix(before, `"`), strings.HasSuffix(before, "'"):
		quote = before[len(before)-1:]
	default:
		return place{}
	}
	before = strings.TrimSuffix(before, quote)
	name := nameBefore(before)
	value, isString := strings.CutPrefix(strings.TrimLeftFunc(text[colon+1:], unicode.IsSpace), quote)
	start := len(text) - len(value)
	if !isString {
		return numberAt(text, name, start, quote)
	}
	if !endsInAny(plainName(withoutNumber(name)), memberEndings) {
		return place{}
	}
	value = value[:lengthOfString(value, quote)]
	isOAuthCode := isOAuthRequest && name == "code"
	if !isOAuthCode && !isCredentialMember(name, value) {
		return place{}
	}
	return place{start: start, end: start + len(value)}
}

// memberEndings end the names of all members that may be credentials.
var memberEndings = slices.Concat(credentialEndings, credentialWords, []string{"code", "cookie", "key"})

// isCredentialMember also looks at the value where a name has other meanings too.
func isCredentialMember(name, value string) bool {
	switch {
	case name == "token": // A tool may mean a word of a sentence, or a coin.
		return isUnlikeAWord(value)
	case isCredentialName(name):
		return true
	case endsInWord(name, "cookie"):
		return strings.Contains(value, "=")
	case endsInWord(name, "key"): // A key may also be public, or be the name of a stored object.
		isOfAService := plainName(name) != "key" && !strings.Contains(plainName(name), "public")
		return isOfAService && looksLikeAKey(value) && !hasExtension(value)
	}
	return false
}

// numberAt looks at a member whose value is no string. A password may be a whole number.
func numberAt(text, name string, start int, quote string) place {
	rest := strings.TrimLeft(text[start:], "0123456789")
	isWholeNumber := len(rest) < len(text)-start && rest != "" && strings.ContainsAny(rest[:1], ",} \r\n")
	if !isWholeNumber || !endsInWord(name, "password", "passwd", "pwd") {
		return place{}
	}
	return place{start: start, end: len(text) - len(rest), quote: quote}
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
