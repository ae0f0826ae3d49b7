package calculator

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/segmentio/encoding/json" // The SDK uses this package too. It is faster than encoding/json.

	"example.com/protocols/mcp/number"
)

// operands checks a call's arguments against inputSchema, and returns them.
//
// The typed mcp.AddTool, which cmd/hello uses, could do this for us. We do it
// by hand for two reasons: our errors tell the model how to correct its call,
// and a call takes less CPU time.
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
	a, err = operand("a", args["a"])
	if err != nil {
		return nil, nil, err
	}
	b, err = operand("b", args["b"])
	return a, b, err
}

// operand reads one argument, a JSON number or string, and keeps every digit.
func operand(name string, value json.RawMessage) (*big.Rat, error) {
	if value == nil {
		return nil, fmt.Errorf(`argument %q is missing; give both "a" and "b"`, name)
	}
	digits := string(value)
	if value[0] == '"' {
		_ = json.Unmarshal(value, &digits) // This cannot fail, because value is a JSON string.
	}
	x, err := number.Parse(digits)
	if err != nil {
		return nil, fmt.Errorf("argument %q is %.40q: %w", name, digits, err)
	}
	return x, nil
}
