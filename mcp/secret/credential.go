package secret

// This file decides whether a value is a credential or an ordinary word.

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

const (
	minLength       = 6  // A shorter value would be found inside ordinary words.
	minRandomLength = 12 // Few words are this long.
	minRandomRun    = 8  // letters and digits in a row; a name such as "gpt-4o-mini" has shorter runs
)

// credentialEndings end the names that only credentials have, such as
// "access_token" or "DB_PASSWORD". They are written as [plainName] returns them.
var credentialEndings = []string{
	"accesskey", "apikey", "assertion", "authorization", "codeverifier", "credential", "credentials",
	"devicecode", "jwt", "passphrase", "passwd", "password", "privatekey", "secret", "secretkey", "token",
}

// credentialWords do the same, but only as a word of their own: "pass", and not "bypass".
var credentialWords = []string{"auth", "pass", "pat", "pwd"}

// otherTokens are the protocols' own fields. They end in "token", and are no credentials.
var otherTokens = []string{"nextpagetoken", "pagetoken", "progresstoken"}

// doubtfulWords end the names that credentials share with ordinary values, as in
// "?key=weather" or "?code=python".
var doubtfulWords = []string{"code", "key", "session", "sig", "signature"}

// plainName returns "apikey" for "API_KEY", "api-key" and "apiKey".
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func endsInAny(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// lastWord returns "key" for "API_KEY" and "apiKey".
func lastWord(name string) string {
	start := strings.LastIndexAny(name, "-_") + 1
	capital := strings.LastIndexFunc(name, unicode.IsUpper)
	if capital > start && unicode.IsLower(rune(name[capital-1])) {
		start = capital
	}
	return strings.ToLower(name[start:])
}

// withoutNumber returns "API_KEY" for "API_KEY_2".
func withoutNumber(name string) string {
	return strings.TrimRightFunc(name, func(r rune) bool { return r == '_' || unicode.IsDigit(r) })
}

func isCredentialName(name string) bool {
	name = withoutNumber(name)
	plain := plainName(name)
	if endsInAny(plain, credentialEndings) {
		return !slices.Contains(otherTokens, plain)
	}
	return endsInAny(plain, credentialWords) && slices.Contains(credentialWords, lastWord(name))
}

func isDoubtfulName(name string) bool {
	return slices.Contains(doubtfulWords, lastWord(withoutNumber(name)))
}

// switches are values that say whether to use a credential, as in USE_AUTH=enabled.
var switches = []string{"bearer", "default", "disabled", "enabled", "oauth2", "optional", "required"}

// isSetting reports whether a value with a credential's name is only about one: a
// switch, or the path of the file that holds it.
func isSetting(value string) bool {
	isPath := strings.IndexAny(value, "/.~") == 0 || strings.Index(value, `:\`) == 1
	isFile := isPath && hasExtension(value)
	return isFile || slices.Contains(switches, strings.ToLower(value))
}

func hasExtension(value string) bool {
	extension := path.Ext(value)
	return extension != "" && len(extension) <= len(".yaml")
}

// isUnlikeAWord is the test for a value whose name leaves a doubt.
func isUnlikeAWord(value string) bool {
	const longestWord = 15
	isPlainWord := len(value) <= longestWord && !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLower(r) })
	isLong := len(value) >= minRandomLength && !isPlainWord
	return isOneWord(value) && (hasLetterAndDigit(value) || isLong)
}

// wordsInCredentials are often a part of the credential itself, as in "sk-live-123".
var wordsInCredentials = []string{"key", "password", "secret", "sk", "token"}

// looksRandom is the test for a value whose name says nothing. A setting such as
// "ap-southeast-1" is made of short words and numbers, and a key is not.
func looksRandom(value string) bool {
	if len(value) < minRandomLength || !isOneWord(value) {
		return false
	}
	for run := range strings.FieldsFuncSeq(value, isNotLetterOrDigit) {
		isRandom := len(run) >= minRandomRun && hasLetterAndDigit(run)
		isVeryLong := len(run) >= 2*minRandomLength
		if isRandom || isVeryLong || slices.Contains(wordsInCredentials, strings.ToLower(run)) {
			return true
		}
	}
	return false
}

// isOneWord is false for a sentence, a path, a URL, and text that is not ASCII.
func isOneWord(value string) bool {
	isOutsideKeys := func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' }
	isPath := strings.IndexAny(value, "/.~@") == 0
	return !strings.ContainsFunc(value, isOutsideKeys) && !isPath && !strings.Contains(value, "://")
}

func hasLetterAndDigit(value string) bool {
	return strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsFunc(value, unicode.IsDigit)
}
