package cli

import (
	"os"
	"path/filepath"
	"runtime"
)

// DataDir returns the folder for what the user keeps, which may not exist yet.
func DataDir() (string, error) {
	base, err := os.Getenv("XDG_DATA_HOME"), error(nil)
	switch {
	case filepath.IsAbs(base):
	case runtime.GOOS == "darwin" || runtime.GOOS == "windows":
		base, err = os.UserConfigDir() // Application Support, AppData
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	return filepath.Join(base, "protocols"), err
}
