package calculator

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/segmentio/encoding/json" // what the SDK itself reads with; quicker than the standard one

	"example.com/protocols/mcp/number"
)

// operands holds a call to inputSchema. The SDK's typed mcp.AddTool would do
// that for us, but through float64, and with errors that help a model less.
func operands(arguments json.RawMessage) (a, b *big.Rat, err error) {
	var args map[string]json.RawMessage
	if len(arguments) > 0 && json.Unmarshal(arguments, &args) != nil {
		return nil, nil, errors.New(`the arguments must be an object, like {"a": 1, "b": 2}`)
	}
	for name := range args {
		if name != "a" && name != "b" {
			return nil, nil, fmt.Errorf(`unknown argument %.40q; give only "a" and "b"`, name)
		}
	}
	if a, err = operand("a", args["a"]); err != nil {
		return nil, nil, err
	}
	b, err = operand("b", args["b"])
	return a, b, err
}

// operand reads a JSON number or string from the very digits that were sent.
func operand(name string, value json.RawMessage) (*big.Rat, error) {
	if value == nil {
		return nil, fmt.Errorf(`argument %q is missing; give both "a" and "b"`, name)
	}
	digits := string(value)
	if value[0] == '"' {
		_ = json.Unmarshal(value, &digits) // cannot fail: it is a JSON string
	}
	x, err := number.Parse(digits)
	if err != nil {
		return nil, fmt.Errorf("argument %q is %.40q: %w", name, digits, err)
	}
	return x, nil
}
