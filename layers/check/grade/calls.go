package grade

// This file reads the calls that the learner lists for the project.

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/decode"
)

// CallsFile is the name of the file in which the learner lists the calls.
const CallsFile = "calls.txt"

// How a call must end. Each line starts with one of these words.
const (
	works = "works"
	fails = "fails"
)

// A Call is one line of [CallsFile], such as "works: add_item name=apples count=2".
type Call struct {
	line    int    // its number in the file
	outcome string // works or fails
	tool    string
	values  map[string]string // as typed, by the argument's name
}

// ParseCalls reads the content of a [CallsFile].
func ParseCalls(file []byte) ([]Call, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decode.Text(file)))
	var calls []Call
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "＃") {
			continue
		}
		call, err := parseCall(line)
		if err != nil {
			return nil, fmt.Errorf("line %d is not a call: %w", i+1, err)
		}
		call.line = i + 1
		calls = append(calls, call)
	}
	return calls, nil
}

func parseCall(line string) (Call, error) {
	if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
		return Call{}, errors.New("it is in another encoding, such as GBK; save the file as UTF-8")
	}
	label, rest := line, ""
	colon := strings.IndexAny(line, ":：") // A Chinese keyboard types the second.
	if colon >= 0 {
		label, rest = line[:colon], strings.TrimLeft(line[colon:], ":：")
	}
	outcome := strings.ToLower(strings.TrimSpace(label))
	if outcome != works && outcome != fails {
		return Call{}, errors.New(`start it with "works:" or "fails:", or with # if it is a comment`)
	}
	// We look at the name first, since the quotes in add(name='x') would get an error that does not help.
	fields := strings.Fields(rest)
	if len(fields) == 0 || strings.ContainsAny(fields[0], `(（'"“‘\`+arguments.EqualsSigns) {
		return Call{}, errors.New("write the tool's name after the colon, with no brackets, and then a space before each NAME=VALUE")
	}
	words, err := arguments.SplitWords(rest)
	if err != nil {
		return Call{}, err
	}

	call := Call{outcome: outcome, tool: words[0], values: map[string]string{}}
	for _, word := range words[1:] {
		if strings.HasPrefix(word, "#") {
			return Call{}, errors.New("a comment needs a line of its own")
		}
		name, value, ok := arguments.CutName(word)
		if !ok {
			return Call{}, fmt.Errorf("%.100q is not NAME=VALUE; a value with spaces needs quotes", word)
		}
		if call.has(name) {
			return Call{}, fmt.Errorf("the argument %.100q is given twice", name)
		}
		call.values[name] = value
	}
	return call, nil
}

// String returns the call as a line of the file.
func (c Call) String() string {
	words := []string{c.outcome + ":", c.tool}
	for _, name := range slices.Sorted(maps.Keys(c.values)) {
		words = append(words, arguments.Quote(name)+"="+arguments.Quote(c.values[name]))
	}
	return strings.Join(words, " ")
}

func (c Call) has(name string) bool {
	_, ok := c.values[name]
	return ok
}

// with returns a copy of the call in which an argument has this value.
func (c Call) with(name, value string) Call {
	c.values = maps.Clone(c.values)
	c.values[name] = value
	return c
}

// without returns a copy of the call that leaves an argument out.
func (c Call) without(name string) Call {
	c.values = maps.Clone(c.values)
	delete(c.values, name)
	return c
}
