package planner

import (
	"errors"
	"fmt"
)

// Limits on a question, far above what anyone types.
const (
	MaxLength = 256 << 10 // bytes
	MaxDepth  = 100       // brackets inside brackets
)

var (
	// ErrNotArithmetic means that the question holds no number at all.
	ErrNotArithmetic = errors.New("not an arithmetic question")
	// ErrTooLarge means that the question is over [MaxLength] or [MaxDepth].
	ErrTooLarge = errors.New("the question is too large")
)

// A NotUnderstoodError names the first part of a question that the planner
// has no rule for.
type NotUnderstoodError struct {
	Part   string // as typed
	Column int    // counted in characters, from 1
	Reason error  // may be nil
}

func (e *NotUnderstoodError) Error() string {
	if e.Reason == nil {
		return fmt.Sprintf("cannot understand %.40q at character %d", e.Part, e.Column)
	}
	return fmt.Sprintf("cannot understand %.40q at character %d: %v", e.Part, e.Column, e.Reason)
}

func (e *NotUnderstoodError) Unwrap() error { return e.Reason }

// A MissingNumberError means that the question has a gap where a number
// belongs, as "12 /" has. [Supply] fills it.
type MissingNumberError struct {
	Before, After string // the question on each side of the gap
}

func (e *MissingNumberError) Error() string {
	return fmt.Sprintf("a number is missing: %q", e.Gap())
}

// Gap shows the missing number in its surroundings: "12 / _".
func (e *MissingNumberError) Gap() string {
	const shown = 30 // characters on each side
	before := []rune(e.Before)
	after := []rune(e.After)
	before = before[max(0, len(before)-shown):]
	after = after[:min(len(after), shown)]
	return string(before) + "_" + string(after)
}

// A ToolError is the calculator's refusal of a call, such as dividing by zero.
type ToolError struct {
	Tool    string
	Message string // the calculator's words
}

func (e *ToolError) Error() string { return fmt.Sprintf("%s: %s", e.Tool, e.Message) }
