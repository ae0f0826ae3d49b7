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
	minKeyRun       = 16 // No name or setting has this many in a row.
)

// credentialEndings end the names that only credentials have, such as
// "access_token" or "DB_PASSWORD". They are written as [plainName] returns them.
var credentialEndings = []string{
	"accesskey", "accountkey", "apikey", "assertion", "authorization", "codeverifier", "credential", "credentials",
	"devicecode", "jwt", "passphrase", "passwd", "password", "privatekey", "secret", "secretkey", "token",
}

// credentialWords do the same, but only as a word of their own: "pass", and not "bypass".
var credentialWords = []string{"auth", "pass", "pat", "pw", "pwd"}

// otherTokens are the protocols' own fields. They end in "token", and are no credentials.
var otherTokens = []string{"nextpagetoken", "pagetoken", "progresstoken"}

// doubtfulWords end the names that credentials share with ordinary values, as in
// "?key=weather" or "?code=python".
var doubtfulWords = slices.Concat(keyWords, []string{"code", "session", "sig", "signature"})

// keyWords are what services call an API key.
var keyWords = []string{"ak", "appid", "appkey", "key", "sk"}

// settingWords end the names of values that are no credentials, however they look.
var settingWords = []string{"bucket", "database", "db", "host", "model", "project", "region", "timezone", "version"}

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

// endsInWord reports whether the last word of a name is one of words.
func endsInWord(name string, words ...string) bool {
	return slices.Contains(words, lastWord(withoutNumber(name)))
}

// hasWord reports whether any word of a name such as "DB_PASSWORD_PROD" is one of words.
func hasWord(name string, words ...string) bool {
	for word := range strings.FieldsFuncSeq(name, isNotLetterOrDigit) {
		if slices.Contains(words, strings.ToLower(word)) {
			return true
		}
	}
	return false
}

// mentionsCredential is true for a name such as "PASSWORD_PROD", but also for "PASSWORD_POLICY".
func mentionsCredential(name string) bool {
	return hasWord(name, "pass", "passwd", "password", "pw", "pwd", "secret", "token") || strings.Contains(plainName(name), "apikey")
}

func isDoubtfulName(name string) bool {
	return endsInWord(name, doubtfulWords...) || mentionsCredential(name)
}

// isSettingName is true for "DB", "SECRET_NAME" and "PUBLIC_KEY", and false for "PASSWORD_DB".
func isSettingName(name string) bool {
	isPublic := endsInAny(plainName(name), []string{"publickey", "publishablekey"})
	return isPublic || endsInWord(name, "address", "name") || (endsInWord(name, settingWords...) && !mentionsCredential(name))
}

// stockPasswords are the ones in every tutorial. They are ordinary words, and protect nothing.
var stockPasswords = []string{"changeme", "example", "password", "postgres", "secret"}

// switches are values that say whether to use a credential, as in USE_AUTH=enabled.
var switches = []string{"bearer", "default", "disabled", "enabled", "oauth2", "optional", "required"}

// isSetting reports whether a value with a credential's name is only about one: a
// switch, or the path of the file that holds it.
func isSetting(value string) bool {
	isPath := strings.IndexAny(value, "/.~") == 0 || strings.Index(value, `:\`) == 1
	isFile := isPath && (hasExtension(value) || strings.Contains(value, "/.ssh/"))
	hasKeyFileEnding := endsInAny(value, []string{".json", ".p12", ".pem"})
	return isFile || hasKeyFileEnding || slices.Contains(switches, strings.ToLower(value))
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

// looksLikeAKey is stricter than [looksRandom]. It is the test where a mistake would change data.
func looksLikeAKey(value string) bool {
	if len(value) < minKeyRun || !isOneWord(value) {
		return false
	}
	for run := range strings.FieldsFuncSeq(value, isNotLetterOrDigit) {
		if len(run) >= minKeyRun && hasLetterAndDigit(run) {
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
