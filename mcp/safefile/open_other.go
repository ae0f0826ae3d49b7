//go:build !windows

package safefile

import "os"

func isBusy(error) bool { return false }

func openShared(path string) (*os.File, error) { return os.Open(path) }
