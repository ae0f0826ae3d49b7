package planner

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

type kind int

const (
	none      kind = iota // past the last token
	number                // value is a JSON number
	operator              // between two numbers; value is the tool, here and for the next three
	sign                  // an operator that may also stand before one number
	negation              // only before a number
	verb                  // an operator that may also open a command
	noun                  // "sum of"; value is the tool
	link                  // joins a command's numbers
	then                  // starts the next operation on the result so far
	opening               // bracket
	closing               // bracket
	suffix                // closes a Chinese command, as in "3 和 4 的积"; value is the tool
	newline               // the start of a second question, perhaps
	filler                // politeness and punctuation, dropped from both ends only
	numeral               // one word of a spelled-out number
	unknown               // value is the reason, if there is one
	badNumber             // likewise
)

type token struct {
	kind       kind
	value      string
	start, end int // in characters
}

func (t token) isOperator() bool { return t.kind == operator || t.kind == sign || t.kind == verb }

// vocabulary maps each known word, in lower case, to its meaning.
var vocabulary = sync.OnceValue(func() map[string]token {
	known := map[string]token{}
	define := func(k kind, value, words string) {
		for word := range strings.FieldsSeq(words) {
			known[word] = token{kind: k, value: value}
		}
	}
	define(sign, "add", "+")
	define(sign, "subtract", "- − – minus")
	define(negation, "subtract", "negative 负 負")
	define(operator, "add", "plus 加 加上 ➕")
	define(operator, "subtract", "减 减去 减掉 減 減去 ➖")
	define(operator, "multiply", "* × ✕ ✖ ∗ ⋅ x times multiplied 乘 乘以 乘上")
	define(operator, "divide", "/ ÷ ∕ ➗ over divided 除以")
	define(verb, "add", "add")
	define(verb, "subtract", "subtract")
	define(verb, "multiply", "multiply")
	define(verb, "divide", "divide")
	define(noun, "add", "sum total")
	define(noun, "multiply", "product")
	for _, word := range []string{"and", "to", "from", "by", ","} {
		define(link, word, word)
	}
	define(link, "and", "和 与 與 跟")
	define(suffix, "add", "的和 之和 相加 加起来")
	define(suffix, "multiply", "的积 的積 的乘积 之积 相乘")
	define(then, "", "then 再 然后 然後")
	define(opening, "", "( [ { 【")
	define(closing, "", ") ] } 】")
	define(filler, "", `what what's what’s whats how much is many it it's that the of result answer value
		calculate compute evaluate work out find solve tell give help me can could would you do does
		i i'd need want like know get when for kindly pls please thanks thank hi hello hey ok equal equals make makes exactly use
		请 请问 請 請問 你 您 你好 能 可以 麻烦 帮 帮我 帮忙 幫我 给我 告诉我 我想知道 把 用 求 算 计算 計算 算算 算一算 算出 先 一共 总共
		一下 下 的 值 结果 結果 答案 是 为 得 等于 等於 多少 什么 等于几 等於幾 是几 得几 吗 嗎 呢 吧 啊 呀 谢谢
		? ! . 。 : ; ~ _ = 「 」 " ' “ ” ‘ ’ `+"`")
	known["\n"] = token{kind: newline}
	define(unknown, "", "** // .. != ==")
	define(unknown, "it can mean either order; write 除以", "除")
	for word := range numerals {
		define(numeral, word, word)
	}
	for tens := range strings.FieldsSeq("twenty thirty forty fifty sixty seventy eighty ninety") {
		for ones := range strings.FieldsSeq("one two three four five six seven eight nine") {
			define(numeral, tens+"-"+ones, tens+"-"+ones)
		}
	}
	return known
})

// scan splits a folded question into tokens and drops the filler at its ends.
func scan(text []rune) []token {
	needless := func(t token) bool { return t.kind == filler || t.kind == newline || t.value == "," }
	var tokens []token
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		t := tokenAt(text, i)
		i = t.end
		for n, last := range slices.Backward(tokens) {
			// Some neighbours are one word: "sum of", "square root", ", and", ". And then".
			extends := last.kind == noun && string(text[t.start:t.end]) == "of" || last.kind == unknown && t.kind == unknown
			leadsIn := t.value == "and" && last.value == "," || t.kind == then && (needless(last) || last.value == "and" || last.kind == then)
			if extends {
				t.kind, t.value = last.kind, last.value
			} else if !leadsIn {
				break
			}
			t.start, tokens = last.start, tokens[:n]
		}
		tokens = append(tokens, t)
	}
	for len(tokens) > 0 && (needless(tokens[0]) || tokens[0].value == "to" || tokens[0].value == "by") {
		tokens = tokens[1:]
	}
	for n := len(tokens); n > 0 && (needless(tokens[n-1]) || tokens[n-1].value == "to" && n > 1 && needless(tokens[n-2])); n-- {
		tokens = tokens[:n-1] // "to" goes only as part of "equal to"
	}
	// A sum may be wrapped after an operator. Before one, a new sum may be starting.
	kept := tokens[:0]
	for _, t := range tokens {
		if t.kind != newline || !kept[len(kept)-1].isOperator() {
			kept = append(kept, t)
		}
	}
	return joinNumerals(kept)
}

// fold maps full-width forms to ASCII, capitals to small letters and any space
// within a line to ' '. Unicode's NFKC would go too far: it turns 2² into 22.
func fold(r rune) rune {
	switch {
	case unicode.IsSpace(r) && r != '\n', unicode.In(r, unicode.Cf, unicode.Variation_Selector): // or invisible
		return ' '
	case '！' <= r && r <= '～':
		r -= '！' - '!'
	}
	return unicode.ToLower(r)
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return unicode.Is(unicode.Latin, r) }

// at returns text[i], or a space beyond either end.
func at(text []rune, i int) rune {
	if i < 0 || i >= len(text) {
		return ' '
	}
	return text[i]
}

func tokenAt(text []rune, start int) token {
	r, end := text[start], start+1
	switch {
	case isDigit(r), r == '.' && isDigit(at(text, end)):
		return digitsAt(text, start)
	case isLetter(r): // a whole word, so that "twenty-one" is no subtraction
		for isLetter(at(text, end)) || strings.ContainsRune("-'’", at(text, end)) && isLetter(at(text, end+1)) {
			end++
		}
	default: // Chinese has no spaces: take the longest known word
		for end = min(start+4, len(text)); end > start+1; end-- {
			if vocabulary()[string(text[start:end])].kind != none {
				break
			}
		}
	}
	word := string(text[start:end])
	t := vocabulary()[word]
	if t.kind == none || word == "x" && !startsNumber(text[end:]) {
		t = token{kind: unknown}
	}
	t.start, t.end = start, end
	return t
}

// startsNumber tells the x of 3 x 4 and 3 x -4 from that of 2x + 3 and 2x - 4.
func startsNumber(text []rune) bool {
	i := slices.IndexFunc(text, func(r rune) bool { return r != ' ' })
	if i > 0 && text[i] == '-' {
		i++
	}
	return isDigit(at(text, i)) || at(text, i) == '('
}
