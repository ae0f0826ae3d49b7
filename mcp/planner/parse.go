package planner

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Parse reads a question such as "What is (123 + 456) * 2?" or "12 除以 4".
// Its error is [ErrNotArithmetic], [ErrTooLarge], a [*NotUnderstoodError] or
// a [*MissingNumberError].
func Parse(question string) (*Plan, error) {
	p, err := parse(question)
	if err != nil {
		return nil, err
	}
	return &Plan{todo: p.out}, nil
}

// Supply puts reply into the first gap of a question for which [Parse] gave a
// [*MissingNumberError]: "12 /" and "it is 4" make "12 / 4". It fails as Parse
// does if the reply is no number or sum. The new question may have more gaps.
func Supply(question, reply string) (string, error) {
	_, err := parse(question)
	gap, ok := errors.AsType[*MissingNumberError](err)
	if !ok {
		return "", errors.New("the question is not missing a number")
	}
	p, err := parse(reply)
	if err != nil {
		return "", err
	}
	number := p.tokens[0].value
	if len(p.tokens) > 1 {
		start := p.tokens[0].start
		end := p.tokens[len(p.tokens)-1].end
		number = "(" + string(p.text[start:end]) + ")"
	}
	return gap.Before + number + gap.After, nil
}

// A parser has one method for each rule of this grammar. The methods write the
// numbers and tools to out, in the order that a [Plan] needs.
//
//	sentence = (command | pair | sum) {"then" operator factor}
//	command  = verb sum link factor                  divide 12 by 4
//	         | (verb | noun) sum {"and" factor}      sum of 1, 2 and 3
//	pair     = number "and" number suffix            3 和 4 的积
//	sum      = product {("+" | "-") product}
//	product  = factor {["*" | "/"] factor}           the "*" is implied before "("
//	factor   = {sign} (number | "(" sentence ")")
//
// After the first error it sees no more tokens, so every method soon returns.
type parser struct {
	text   []rune
	tokens []token
	next   int // index in tokens
	depth  int
	out    []string
	err    error
}

func parse(question string) (*parser, error) {
	if len(question) > MaxLength {
		return nil, fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, MaxLength)
	}
	p := &parser{text: []rune(question)}
	folded := strings.Map(fold, question)
	p.tokens = scan([]rune(folded))
	if !p.isArithmetic() {
		return nil, ErrNotArithmetic
	}
	// The question as typed is searched too, because folding hides which comma it has.
	for _, text := range slices.Compact([]string{folded, question}) {
		if t, ok := findAmbiguity(text); ok {
			p.refuse(t, t.reason)
		}
	}
	for _, t := range p.tokens {
		if t.kind == unknown || t.kind == badNumber {
			p.refuse(t, t.reason)
		}
	}
	p.sentence()
	p.end(none)
	return p, p.err
}

// isArithmetic reports whether the question is about numbers at all.
func (p *parser) isArithmetic() bool {
	has := func(k kind) bool {
		return slices.ContainsFunc(p.tokens, func(t token) bool { return t.kind == k })
	}
	if !has(number) && !has(badNumber) {
		return false
	}
	hasDigits := slices.ContainsFunc(p.text, func(r rune) bool { return isDigit(fold(r)) })
	if hasDigits || !has(unknown) {
		return true
	}
	// A spelled-out number among unknown words, as in "tell me one joke", is not enough.
	return slices.ContainsFunc(p.tokens, token.isOperator)
}

func (p *parser) sentence() {
	rest := p.tokens[p.next:]
	switch {
	case p.peek().kind == verb, p.peek().kind == noun:
		p.command()
	case p.peek().kind == number && startsWithPair(rest):
		p.out = append(p.out, rest[0].value, rest[2].value, rest[3].value)
		p.next += 4
	default:
		p.factor()
		p.restOfSum()
	}
	for p.peek().kind == then {
		p.step()
	}
}

// startsWithPair matches "3 和 4 的积", given that the first token is a number.
func startsWithPair(tokens []token) bool {
	if len(tokens) < 4 {
		return false
	}
	return tokens[1].value == "and" && tokens[2].kind == number && tokens[3].kind == suffix
}

// step reads "then times 3", which works on all that came before.
func (p *parser) step() {
	then := p.take()
	if !p.peek().isOperator() {
		p.refuse(then, errors.New("an operation must follow it"))
	}
	tool := p.take().value
	// Skip "the result by" in "multiply the result by 3".
	rest := p.tokens[p.next:]
	i := slices.IndexFunc(rest, func(t token) bool { return t.kind != filler })
	if i >= 0 && rest[i].value == "by" {
		p.next += i + 1
	}
	p.factor()
	p.out = append(p.out, tool)
	p.noOperator()
}

// links gives the word between a verb's two numbers.
var links = map[string]string{"add": "to", "subtract": "from", "multiply": "by", "divide": "by"}

func (p *parser) command() {
	head := p.take()
	tool := head.value
	first := len(p.out) // where the first number's part of the plan starts
	if head.kind == noun && p.peek().kind == link {
		p.refuse(p.peek(), nil) // "sum from 1 to 100"
	}
	p.factor()
	p.restOfSum()
	takesList := tool == "add" || tool == "multiply"
	atList := func() bool { return takesList && (p.peek().value == "and" || p.peek().value == ",") }
	switch {
	case p.err != nil:
	case atList():
		for atList() {
			link := p.take()
			if p.peek().kind == operator || p.peek().kind == verb {
				p.refuse(link, errors.New(`write "then" before the next operation`))
			}
			p.factor()
			p.out = append(p.out, tool)
		}
	case head.kind == verb && p.peek().value == links[tool]: // not a noun: "sum of 1 to 100" is a range
		p.take()
		second := len(p.out)
		p.factor()
		if tool == "subtract" { // "subtract 3 from 10" is 10 - 3
			copy(p.out[first:], slices.Concat(p.out[second:], p.out[first:second]))
		}
		p.out = append(p.out, tool)
	case p.out[len(p.out)-1] == tool: // "add 2 + 3" names the operation twice, and needs it once.
	case p.peek().kind != none:
		p.refuse(p.peek(), nil)
	case takesList:
		p.missing(" and")
	default:
		p.missing(" " + links[tool])
	}
	p.noOperator()
}

// noOperator refuses the + of "multiply 2 by 3 + 4", which could make 10 or 14.
func (p *parser) noOperator() {
	if p.peek().isOperator() {
		p.refuse(p.peek(), errors.New(`use brackets or "then" to say what it applies to`))
	}
}

// restOfSum reads what follows a sum's first factor.
func (p *parser) restOfSum() {
	p.restOfProduct()
	for p.peek().isOperator() {
		tool := p.take().value
		p.factor()
		p.restOfProduct()
		p.out = append(p.out, tool)
	}
}

func (p *parser) restOfProduct() {
	tool := ""
	for {
		t := p.peek()
		switch {
		case t.kind == opening && tool == "divide": // 6/2(1+2): 9, or 1?
			p.refuse(t, errors.New("write * before it, or bracket the divisor"))
		case t.kind == opening:
			tool = "multiply"
		case t.isOperator() && (t.value == "multiply" || t.value == "divide"):
			tool = p.take().value
			if p.peek().value == "by" {
				p.take()
			}
		default:
			return
		}
		p.factor()
		p.out = append(p.out, tool)
	}
}

func (p *parser) factor() {
	negative := false
	for p.peek().kind == sign || p.peek().kind == negation {
		if p.take().value == "subtract" {
			negative = !negative
		}
	}
	t := p.peek()
	switch {
	case t.kind == number && negative:
		p.out = append(p.out, "-"+p.take().value)
	case t.kind == number:
		p.out = append(p.out, p.take().value)
	case t.kind == opening && negative: // The calculator does this too, as 0 - (…).
		p.out = append(p.out, "0")
		p.brackets()
		p.out = append(p.out, "subtract")
	case t.kind == opening:
		p.brackets()
	case t.kind == filler, t.kind == noun, t.kind == suffix, t.kind == newline:
		p.refuse(t, nil)
	default:
		p.missing("")
	}
}

func (p *parser) brackets() {
	open := p.take()
	p.depth++
	if p.depth > MaxDepth {
		p.err = fmt.Errorf("%w: the limit is %d brackets inside one another", ErrTooLarge, MaxDepth)
	}
	p.sentence()
	p.depth--
	if p.peek().kind == none {
		p.refuse(open, errors.New("it is never closed"))
	}
	p.end(closing)
}

// end takes the token that must follow a sentence.
func (p *parser) end(want kind) {
	t := p.take()
	switch t.kind {
	case want:
	case closing:
		p.refuse(t, errors.New("it was never opened"))
	case newline:
		p.refuse(t, errors.New("ask one question, on one line"))
	case number:
		p.refuse(t, errors.New("an operator is missing before it"))
	default:
		p.refuse(t, nil)
	}
}

func (p *parser) peek() token {
	if p.err != nil || p.next == len(p.tokens) {
		return token{}
	}
	return p.tokens[p.next]
}

func (p *parser) take() token {
	t := p.peek()
	if t.kind != none {
		p.next++
	}
	return t
}

func (p *parser) refuse(t token, reason error) {
	if p.err == nil {
		p.err = &NotUnderstoodError{Part: string(p.text[t.start:t.end]), Column: t.start + 1, Reason: reason}
	}
}

// missing reports a gap before the next token, after adding link to the question.
func (p *parser) missing(link string) {
	if p.err != nil {
		return
	}
	at := p.tokens[0].start
	if p.next > 0 {
		at = p.tokens[p.next-1].end
	}
	before := strings.TrimSpace(string(p.text[:at])) + link
	after := strings.TrimSpace(string(p.text[at:]))
	p.err = &MissingNumberError{
		Before: strings.TrimLeft(before+" ", " "),
		After:  strings.TrimRight(" "+after, " "),
	}
}
