package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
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

// DataDir returns the folder for what the user keeps, which may not exist yet.
func DataDir() (string, error) {
	dataHome := os.Getenv("XDG_DATA_HOME")
	if filepath.IsAbs(dataHome) {
		return filepath.Join(dataHome, "protocols"), nil
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		config, err := os.UserConfigDir() // Application Support, AppData
		return filepath.Join(config, "protocols"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "protocols"), err
}
