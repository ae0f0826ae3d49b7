package planner

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode"
)

type kind int

// The kinds of token. For an operation, the token's value is the tool's name.
const (
	none      kind = iota // there are no more tokens
	number                // the value is a JSON number
	operator              // an operation between two numbers, such as "times"
	sign                  // an operator that may also stand before one number: + or -
	negation              // stands only before a number: "negative"
	verb                  // an operator that may also start a command: "add"
	noun                  // an operation that starts a command: "sum of"
	link                  // joins a command's numbers: "by"
	then                  // starts the next operation on the result so far
	opening               // a bracket
	closing               // a bracket
	suffix                // an operation that ends a Chinese command, as in "3 和 4 的积"
	newline               // may be the start of a second question
	filler                // a polite word or punctuation, ignored at the two ends only
	numeral               // one word of a spelled-out number
	unknown               // a word that the planner has no rule for
	badNumber             // a number that has no one clear reading
)

type token struct {
	kind       kind
	value      string
	reason     error // why an unknown word or a bad number is refused; may be nil
	start, end int   // in characters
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
	known["除"] = token{kind: unknown, reason: errors.New("it can mean either order; write 除以")}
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

// scan splits a folded question into tokens, and drops the filler at its ends.
func scan(text []rune) []token {
	var tokens []token
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		next := tokenAt(text, i)
		tokens = appendToken(tokens, next, string(text[next.start:next.end]))
		i = next.end
	}
	return joinNumerals(joinWrappedLines(trimFiller(tokens)))
}

// appendToken adds next, which was typed as word. It joins next to the tokens
// before it if together they have one meaning.
func appendToken(tokens []token, next token, word string) []token {
	for len(tokens) > 0 {
		last := tokens[len(tokens)-1]
		switch {
		case last.kind == noun && word == "of", // sum of
			last.kind == unknown && next.kind == unknown: // square root
			last.end = next.end
			next = last
		case last.value == "," && next.value == "and", // , and
			next.kind == then && mayPrecedeThen(last): // . And then
			next.start = last.start
		default:
			return append(tokens, next)
		}
		tokens = tokens[:len(tokens)-1]
	}
	return append(tokens, next)
}

func mayPrecedeThen(t token) bool { return t.isFiller() || t.value == "and" || t.kind == then }

func (t token) isFiller() bool { return t.kind == filler || t.kind == newline || t.value == "," }

// trimFiller drops words such as "what is" and "please" from both ends.
func trimFiller(tokens []token) []token {
	for len(tokens) > 0 {
		first := tokens[0]
		if !first.isFiller() && first.value != "to" && first.value != "by" {
			break
		}
		tokens = tokens[1:]
	}
	for len(tokens) > 0 {
		last := len(tokens) - 1
		isEqualTo := tokens[last].value == "to" && last > 0 && tokens[last-1].isFiller()
		if !tokens[last].isFiller() && !isEqualTo {
			break
		}
		tokens = tokens[:last]
	}
	return tokens
}

// joinWrappedLines drops each line break that follows an operator. Any other line
// break stays, since a second question may start there.
func joinWrappedLines(tokens []token) []token {
	var kept []token
	for _, t := range tokens {
		if t.kind != newline || !kept[len(kept)-1].isOperator() {
			kept = append(kept, t)
		}
	}
	return kept
}

// fold maps full-width forms to ASCII, capitals to small letters and any space
// within a line to ' '. Unicode's NFKC would go too far: it turns 2² into 22.
func fold(r rune) rune {
	switch {
	case unicode.IsSpace(r) && r != '\n', unicode.In(r, unicode.Cf, unicode.Variation_Selector): // The last two are invisible.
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

// tokenAt reads the token that starts at text[start].
func tokenAt(text []rune, start int) token {
	first := text[start]
	var end int
	switch {
	case isDigit(first), first == '.' && isDigit(at(text, start+1)):
		return digitsAt(text, start)
	case isLetter(first):
		end = endOfLatinWord(text, start)
	default:
		end = endOfKnownWord(text, start)
	}
	word := string(text[start:end])
	t := vocabulary()[word]
	isVariable := word == "x" && !startsNumber(text[end:])
	if t.kind == none || isVariable {
		t = token{kind: unknown}
	}
	t.start = start
	t.end = end
	return t
}

// endOfLatinWord takes in hyphens too, so that "twenty-one" is not a subtraction.
func endOfLatinWord(text []rune, start int) int {
	for end := start + 1; ; end++ {
		joinsLetters := strings.ContainsRune("-'’", at(text, end)) && isLetter(at(text, end+1))
		if !isLetter(at(text, end)) && !joinsLetters {
			return end
		}
	}
}

// endOfKnownWord finds the longest known word, because Chinese has no spaces.
// If there is none, the word is one character long.
func endOfKnownWord(text []rune, start int) int {
	const longestWord = 4
	for end := min(start+longestWord, len(text)); end > start+1; end-- {
		if vocabulary()[string(text[start:end])].kind != none {
			return end
		}
	}
	return start + 1
}

// startsNumber reports whether a number comes next. That makes the x in 3 x 4 and
// 3 x -4 a multiplication, and the x in 2x + 3 and 2x - 4 a variable.
func startsNumber(text []rune) bool {
	i := slices.IndexFunc(text, func(r rune) bool { return r != ' ' })
	if i > 0 && text[i] == '-' {
		i++
	}
	return isDigit(at(text, i)) || at(text, i) == '('
}
