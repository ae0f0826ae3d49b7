package cli

import (
	"fmt"
	"os"
)

// CalculatorArgs make this program the calculator.
var CalculatorArgs = []string{"mcp", "serve"}

// Calculator returns the command line that starts our MCP calculator on stdio.
// It is this very program, so nothing else has to be built or installed.
func Calculator() ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, CannotRun(fmt.Errorf("find this program, to start the calculator: %w", err))
	}
	return append([]string{self}, CalculatorArgs...), nil
}
