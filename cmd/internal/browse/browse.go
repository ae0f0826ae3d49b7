// Package browse opens a page in the user's web browser.
package browse

import (
	"os"

	"github.com/cli/browser"

	"example.com/protocols/mcp/process"
)

// Open shows url in $BROWSER, or else in the system's browser. Call it in a
// goroutine, because some browsers return only when they are closed.
func Open(url string) error {
	program := os.Getenv("BROWSER")
	if program != "" {
		return process.Command("", []string{program, url}).Run()
	}
	// With no pipe to us, the browser can stay open after we have ended.
	browser.Stdout = nil
	browser.Stderr = nil
	return browser.OpenURL(url)
}
