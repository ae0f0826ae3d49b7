package secret

// This file decides whether a value is a credential or an ordinary word.

import (
	"slices"
	"strings"
	"unicode"
)

const (
	minLength       = 6  // A shorter value would be found inside ordinary words.
	minRandomLength = 12 // Few words are this long.
)

// credentialEndings end the names that only credentials have, such as
// "access_token" or "DB_PASSWORD". They are written as [plainName] returns them.
var credentialEndings = []string{
	"accesskey", "apikey", "assertion", "authorization", "codeverifier", "credential", "credentials",
	"devicecode", "jwt", "passphrase", "passwd", "password", "privatekey", "secret", "secretkey", "token",
}

// credentialWords do the same, but only as a word of their own: "pass", and not "bypass".
var credentialWords = []string{"auth", "pass", "pwd"}

// otherTokens are the protocols' own fields. They end in "token", and are no credentials.
var otherTokens = []string{"nextpagetoken", "pagetoken", "progresstoken"}

// doubtfulEndings end the names that credentials share with ordinary values, as in
// "?key=weather" or "?code=python".
var doubtfulEndings = []string{"code", "key", "session", "sig", "signature"}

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

func isCredentialName(name string) bool {
	plain := plainName(name)
	if endsInAny(plain, credentialEndings) {
		return !slices.Contains(otherTokens, plain)
	}
	if !endsInAny(plain, credentialWords) {
		return false
	}
	lastWord := name[strings.LastIndexAny(name, "-_")+1:]
	return slices.Contains(credentialWords, strings.ToLower(lastWord))
}

func isDoubtfulName(name string) bool { return endsInAny(plainName(name), doubtfulEndings) }

// isUnlikeAWord is the test for a value whose name leaves a doubt.
func isUnlikeAWord(value string) bool {
	return isOneWord(value) && (hasLetterAndDigit(value) || len(value) >= minRandomLength)
}

// looksRandom is the test for a value whose name says nothing. It wants a long
// value that has letters and digits, or that is far longer than words are.
func looksRandom(value string) bool {
	if len(value) < minRandomLength || !isOneWord(value) {
		return false
	}
	isCapitals := value == strings.ToUpper(value) && value != strings.ToLower(value)
	isVeryLong := len(value) >= 2*minRandomLength
	return hasLetterAndDigit(value) || (isCapitals && strings.ContainsAny(value, "-_")) || isVeryLong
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
