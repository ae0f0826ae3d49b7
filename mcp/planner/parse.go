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
	number := string(p.text[p.tokens[0].start:p.tokens[len(p.tokens)-1].end])
	if len(p.tokens) > 1 {
		number = "(" + number + ")"
	}
	return gap.Before + number + gap.After, nil
}

// A parser descends this grammar, writing each rule's numbers and tools to out:
//
//	sentence = (command | pair | sum) {"then" operator …}
//	command  = verb sum link factor {link factor}    divide 12 by 4
//	pair     = number "and" number suffix            3 和 4 的积
//	sum      = product {("+" | "-") product}
//	product  = factor {["*" | "/"] factor}           the "*" is implied before "("
//	factor   = {sign} (number | "(" sentence ")")
//
// After the first error it sees no more tokens, so every rule unwinds.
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
	p.tokens = scan(p.text)
	if !p.isArithmetic() {
		return nil, ErrNotArithmetic
	}
	for _, t := range p.tokens {
		if t.kind == unknown || t.kind == badNumber {
			p.refuse(t, t.value)
		}
	}
	p.sentence()
	p.end(none)
	return p, p.err
}

// isArithmetic wants a number. If all are spelled out among words that it does
// not know, as in "tell me one joke", it wants an operator too.
func (p *parser) isArithmetic() bool {
	has := func(k kind) bool { return slices.ContainsFunc(p.tokens, func(t token) bool { return t.kind == k }) }
	hasDigits := slices.ContainsFunc(p.text, func(r rune) bool { return isDigit(fold(r)) })
	return (has(number) || has(badNumber)) && (hasDigits || !has(unknown) || slices.ContainsFunc(p.tokens, token.isOperator))
}

func (p *parser) sentence() {
	switch rest := p.tokens[p.next:]; {
	case p.peek().kind == verb:
		p.command()
	case p.peek().kind == number && len(rest) > 3 && rest[1].value == "and" && rest[2].kind == number && rest[3].kind == suffix:
		p.out = append(p.out, rest[0].value, rest[2].value, rest[3].value)
		p.next += 4
	default:
		p.factor()
		p.restOfSum()
	}
	// "1 + 2, then times 3" works on all that came before: (1 + 2) * 3.
	for p.peek().kind == then {
		p.take()
		if !p.peek().isOperator() {
			p.refuse(p.tokens[p.next-1], "an operation must follow it")
		}
		p.restOfSum()
	}
}

// links lists the words that may join a verb's numbers, the usual one first.
var links = map[string][]string{
	"add": {"and", "to", ","}, "subtract": {"from"}, "multiply": {"by", "and", ","}, "divide": {"by"},
}

func (p *parser) command() {
	tool := p.take().value
	atLink := func() bool { return p.peek().kind == link && slices.Contains(links[tool], p.peek().value) }
	first := len(p.out)
	p.factor()
	p.restOfSum()
	if p.peek().kind == none {
		p.missing(" " + links[tool][0])
	} else if !atLink() {
		p.refuse(p.peek(), "")
	}
	for atLink() {
		p.take()
		second := len(p.out)
		p.factor()
		if tool == "subtract" { // "subtract 3 from 10" is 10 - 3
			copy(p.out[first:], slices.Concat(p.out[second:], p.out[first:second]))
		}
		p.out = append(p.out, tool)
		if tool == "subtract" {
			break
		}
	}
	if p.peek().isOperator() { // "multiply 2 by 3 + 4": 10, or 14?
		p.refuse(p.peek(), "use brackets to say what it applies to")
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
	for tool := ""; ; {
		switch t := p.peek(); {
		case t.kind == opening && tool == "divide": // 6/2(1+2): 9, or 1?
			p.refuse(t, "write * before it, or bracket the divisor")
		case t.kind == opening:
			tool = "multiply"
		case t.isOperator() && (t.value == "multiply" || t.value == "divide"):
			tool = p.take().value
			if by := p.peek(); by.kind == link && by.value == "by" {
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
		negative = negative != (p.take().value == "subtract")
	}
	switch t := p.peek(); {
	case t.kind == number && negative:
		p.out = append(p.out, "-"+p.take().value)
	case t.kind == number:
		p.out = append(p.out, p.take().value)
	case t.kind == opening && negative: // even this is the calculator's job: 0 - (…)
		p.out = append(p.out, "0")
		p.brackets()
		p.out = append(p.out, "subtract")
	case t.kind == opening:
		p.brackets()
	case t.kind == filler, t.kind == suffix, t.kind == newline:
		p.refuse(t, "")
	default:
		p.missing("")
	}
}

func (p *parser) brackets() {
	open := p.take()
	if p.depth++; p.depth > MaxDepth {
		p.err = fmt.Errorf("%w: the limit is %d brackets inside one another", ErrTooLarge, MaxDepth)
	}
	p.sentence()
	p.depth--
	if p.peek().kind == none {
		p.refuse(open, "it is never closed")
	}
	p.end(closing)
}

// end takes the token that must follow a sentence.
func (p *parser) end(want kind) {
	switch t := p.take(); t.kind {
	case want:
	case closing:
		p.refuse(t, "it was never opened")
	case newline:
		p.refuse(t, "ask one question, on one line")
	case number:
		p.refuse(t, "an operator is missing before it")
	default:
		p.refuse(t, "")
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

func (p *parser) refuse(t token, reason string) {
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
	p.err = &MissingNumberError{
		Before: strings.TrimLeft(strings.TrimSpace(string(p.text[:at]))+link+" ", " "),
		After:  strings.TrimRight(" "+strings.TrimSpace(string(p.text[at:])), " "),
	}
}
