package planner

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// wellFormed matches digits that have one reading. A comma must group
// thousands, since 3,5 is three and a half in much of the world, and a leading
// zero suggests a date or another base.
var wellFormed = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?(e[+-]?\d+)?$`)
})

// digitsAt reads a number in digits, with whatever is stuck to it.
func digitsAt(text []rune, start int) token {
	end := start + 1
	for {
		r, next := at(text, end), at(text, end+1)
		if r == 'e' && (next == '+' || next == '-') && isDigit(at(text, end+2)) {
			end += 2
		} else if isDigit(r) || isDigit(next) && strings.ContainsRune(".,e", r) || r == 'x' && end == start+1 && text[start] == '0' {
			end++
		} else {
			break
		}
	}
	digits := string(text[start:end])
	if digits[0] == '.' {
		digits = "0" + digits
	}
	if !wellFormed().MatchString(digits) {
		return token{badNumber, "write numbers like 7, 3.5 or 1,000", start, end}
	}
	return token{number, strings.ReplaceAll(digits, ",", ""), start, end}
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

// scale returns what a word multiplies the words before it by, or 0.
func scale(word string) int64 {
	if n := numerals[word]; n >= 100 || word == "十" {
		return n
	}
	return 0
}

// joinNumerals turns each run of numerals into one number.
func joinNumerals(tokens []token) []token {
	var out []token
	for i := 0; i < len(tokens); {
		t := tokens[i]
		var words []string
		for ; i < len(tokens) && tokens[i].kind == numeral; i++ {
			words = append(words, strings.Split(tokens[i].value, "-")...)
			t.end = tokens[i].end
			if i+2 < len(tokens) && tokens[i+1].value == "and" && tokens[i+2].kind == numeral && isEnglish(tokens[i].value) && scale(tokens[i].value) > 0 {
				i++ // two hundred and five
			}
		}
		last := len(out) - 1
		switch {
		case words == nil:
			i++
		case last >= 0 && out[last].kind == number && !strings.Contains(out[last].value, "e") && zeros(words) > 0:
			t, out = token{number, out[last].value + "e" + strconv.Itoa(zeros(words)), out[last].start, t.end}, out[:last]
		default:
			t.kind, t.value = badNumber, "write it in digits"
			if n, ok := spelled(words, 1e10); ok {
				t.kind, t.value = number, strconv.FormatInt(n, 10)
			}
		}
		out = append(out, t)
	}
	return out
}

// zeros returns the power of ten that words give the digits before them, or 0:
// 1.5 million is 1.5e6, and 3千万 is 3e7.
func zeros(words []string) (n int) {
	below := int64(10)
	for _, word := range words {
		if scale(word) <= below {
			return 0
		}
		below = scale(word)
		n += len(strconv.FormatInt(below, 10)) - 1
	}
	return n
}

func isEnglish(word string) bool { return word[0] < utf8.RuneSelf }

// spelled reads words whose scales are all below limit. Both languages build a
// number the same way around its largest scale: "two | hundred | five", "二|百|零五".
func spelled(words []string, limit int64) (n int64, ok bool) {
	if len(words) == 0 {
		return 0, false
	}
	largest := slices.MaxFunc(words, func(a, b string) int { return int(scale(a) - scale(b)) })
	unit, i := scale(largest), slices.Index(words, largest)
	if unit == 0 {
		first, last := numerals[words[0]], numerals[words[len(words)-1]]
		if len(words) == 2 && first >= 20 && 0 < last && last < 10 {
			return first + last, true
		}
		return first, len(words) == 1
	}
	if unit >= limit {
		return 0, false
	}
	count, ok := spelled(words[:i], unit)
	if i == 0 && unit == 10 { // 十二
		count, ok = 1, true
	}
	rest := words[i+1:]
	if len(rest) == 0 || !ok {
		return count * unit, ok && count < unit
	}
	least := int64(1)
	if rest[0] == "零" {
		rest = rest[1:]
	} else if !isEnglish(largest) {
		least = unit / 10 // only 零 skips a place: in speech 一百二 is 120, and 一亿五千 is 1.5 亿
	}
	n, ok = spelled(rest, unit)
	return count*unit + n, ok && count < unit && least <= n && n < unit
}
