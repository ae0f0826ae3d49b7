package planner

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// wellFormed matches digits that have one reading. A comma must group
// thousands, since 3,5 is three and a half in much of the world. A leading zero
// is refused, since it suggests a date or another base.
var wellFormed = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?(e[+-]?\d+)?$`)
})

// digitsAt reads a number that is written in digits.
func digitsAt(text []rune, start int) token {
	end := endOfDigits(text, start)
	digits := string(text[start:end])
	if digits[0] == '.' {
		digits = "0" + digits
	}
	if !wellFormed().MatchString(digits) {
		return token{kind: badNumber, reason: errors.New("write numbers like 7, 3.5 or 1,000"), start: start, end: end}
	}
	return token{kind: number, value: strings.ReplaceAll(digits, ",", ""), start: start, end: end}
}

// endOfDigits takes in all that looks like part of a number, so that 1.2.3 and
// 0x10 are refused as a whole.
func endOfDigits(text []rune, start int) int {
	end := start + 1
	if text[start] == '0' && at(text, end) == 'x' {
		end++
	}
	for {
		r := at(text, end)
		next := at(text, end+1)
		hasSign := next == '+' || next == '-'
		switch {
		case r == 'e' && hasSign && isDigit(at(text, end+2)):
			end += 2
		case isDigit(r), strings.ContainsRune(".,e", r) && isDigit(next):
			end++
		default:
			return end
		}
	}
}

var numerals = map[string]int64{
	"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
	"ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16,
	"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
	"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
	"hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9,
	"零": 0, "〇": 0, "一": 1, "二": 2, "两": 2, "兩": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9,
	"十": 10, "百": 100, "千": 1e3, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8,
}

// scale returns what a word such as "hundred" multiplies the words before it by.
// For any other word it returns 0.
func scale(word string) int64 {
	value := numerals[word]
	if value >= 100 || word == "十" {
		return value
	}
	return 0
}

// joinNumerals turns each run of numerals into one number.
func joinNumerals(tokens []token) []token {
	var out []token
	for len(tokens) > 0 {
		words, count := leadingNumerals(tokens)
		if count == 0 {
			out = append(out, tokens[0])
			tokens = tokens[1:]
			continue
		}
		start := tokens[0].start
		end := tokens[count-1].end
		tokens = tokens[count:]

		exponent := powerOfTen(words)
		if exponent > 0 && endsInPlainDigits(out) { // 1.5 million
			digits := &out[len(out)-1]
			digits.value += "e" + strconv.Itoa(exponent)
			digits.end = end
			continue
		}
		if value, ok := readSpelled(words, 1e10); ok {
			out = append(out, token{kind: number, value: strconv.FormatInt(value, 10), start: start, end: end})
		} else {
			out = append(out, token{kind: badNumber, reason: errors.New("write it in digits"), start: start, end: end})
		}
	}
	return out
}

// leadingNumerals returns the words of the spelled-out number that tokens start
// with, and how many tokens it takes up.
func leadingNumerals(tokens []token) (words []string, count int) {
	for count < len(tokens) && tokens[count].kind == numeral {
		word := tokens[count].value
		words = append(words, strings.Split(word, "-")...)
		count++

		rest := tokens[count:]
		andFollows := len(rest) >= 2 && rest[0].value == "and" && rest[1].kind == numeral
		if andFollows && isEnglish(word) && scale(word) > 0 {
			count++ // two hundred and five
		}
	}
	return words, count
}

// endsInPlainDigits reports whether the last token is a number with no exponent.
func endsInPlainDigits(tokens []token) bool {
	if len(tokens) == 0 {
		return false
	}
	last := tokens[len(tokens)-1]
	return last.kind == number && !strings.Contains(last.value, "e")
}

// powerOfTen returns the exponent that words give the digits before them, or 0:
// 1.5 million is 1.5e6, and 3千万 is 3e7.
func powerOfTen(words []string) int {
	exponent := 0
	previous := int64(10)
	for _, word := range words {
		if scale(word) <= previous {
			return 0
		}
		previous = scale(word)
		exponent += len(strconv.FormatInt(previous, 10)) - 1
	}
	return exponent
}

func isEnglish(word string) bool { return word[0] < utf8.RuneSelf }

// readSpelled reads words whose scales are all below limit. Both languages build a
// number the same way around its largest scale: "two | hundred | five", "二|百|零五".
func readSpelled(words []string, limit int64) (value int64, ok bool) {
	if len(words) == 0 {
		return 0, false
	}
	largest := slices.MaxFunc(words, func(a, b string) int { return cmp.Compare(scale(a), scale(b)) })
	unit := scale(largest)
	if unit == 0 {
		return readSmall(words)
	}
	if unit >= limit {
		return 0, false
	}

	position := slices.Index(words, largest)
	count, ok := readSpelled(words[:position], unit)
	if position == 0 && unit == 10 { // 十二 means 一十二.
		count = 1
		ok = true
	}
	if !ok || count >= unit {
		return 0, false
	}
	rest := words[position+1:]
	if len(rest) == 0 {
		return count * unit, true
	}

	smallestRest := int64(1)
	if rest[0] == "零" {
		rest = rest[1:]
	} else if !isEnglish(largest) {
		// Only 零 skips a place. In speech 一百二 is 120, so it must not be read as 102.
		smallestRest = unit / 10
	}
	remainder, ok := readSpelled(rest, unit)
	return count*unit + remainder, ok && smallestRest <= remainder && remainder < unit
}

// readSmall reads a number with no scale in it, such as "five" or "twenty one".
func readSmall(words []string) (value int64, ok bool) {
	first := numerals[words[0]]
	if len(words) != 2 {
		return first, len(words) == 1
	}
	second := numerals[words[1]]
	return first + second, first >= 20 && 0 < second && second < 10
}
