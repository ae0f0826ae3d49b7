//go:build !windows

package cli

// displayLanguage is for Windows. Here the locale's variables say it all.
func displayLanguage() string { return "" }
