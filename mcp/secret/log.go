package secret

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Log hides what may be a credential in a program's log. A program may read a key
// from a file of its own, so that no [Set] knows it. A log is only read by people,
// so Log can hide more than [Text] does: also a word that only looks like a key.
func Log(text string) string {
	var found Set
	for i, char := range text {
		if char != ':' && char != '=' && char != '：' {
			continue
		}
		before := strings.TrimRight(text[:i], ` '"`)
		if !isCredentialName(nameBefore(before)) && !endsInAny(before, chineseNames) {
			continue
		}
		match := valueInLog().FindStringSubmatch(text[i+utf8.RuneLen(char) : min(len(text), i+maxHeld)])
		if match != nil && (match[1] != "" || isCredentialInLog(match[2])) {
			found.Add(match[2])
		}
	}
	text = found.Clean(text)
	return wordInLog().ReplaceAllStringFunc(text, func(word string) string {
		if looksLikeAKey(word) && !isNameOrAddress(word) {
			return Redacted
		}
		return word
	})
}

// CleanLog applies both [Set.Clean] and [Log].
func (s *Set) CleanLog(text string) string { return Log(s.Clean(text)) }

// chineseNames are the words for a password, a key and a token.
var chineseNames = []string{"密码", "口令", "密钥", "令牌"}

// isCredentialInLog tells the value in "password: hunter2" from the one in
// "token: expired", or in a traceback's line of code, "token = request.token".
func isCredentialInLog(value string) bool {
	isCode := strings.ContainsAny(value, "([{") || (strings.ContainsAny(value, "._") && !hasLetterAndDigit(value))
	return !isCode && !isSetting(value) && isUnlikeAWord(value)
}

// isNameOrAddress is true for a memory address such as 0x00007f3a5c2e1d90, and for a
// name from a program, such as Ed25519PrivateKey, which has digits in one place only.
func isNameOrAddress(word string) bool {
	numbers := strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) })
	isAddress := strings.HasPrefix(word, "0x") && len(word) == len("0x00007f3a5c2e1d90")
	return isAddress || (len(numbers) == 1 && !strings.Contains(word, "-") && len(word) < 2*minKeyRun)
}

var (
	// valueInLog matches what follows a name and its ":" or "=". That is a scheme such
	// as "Bearer", if there is one, and then the value.
	valueInLog = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:b?['"])?(?:(Bearer|Basic)\s+)?([^\s'",;)，。]+)`)
	})
	wordInLog = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]{16,}`) })
)
