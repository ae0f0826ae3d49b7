package flags

import (
	"context"
	"fmt"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/hostconfig"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

// ReadJSON returns the text of a flag that takes JSON, @FILE, or @- for stdin. A file
// is the way round Windows PowerShell, which drops the double quotes of an argument.
func ReadJSON(ctx context.Context, app *cli.App, value string) (string, error) {
	name, isFile := strings.CutPrefix(value, "@")
	if !isFile {
		return value, nil
	}
	content, err := app.ReadInput(ctx, hostconfig.ExpandHome(name), limit.MaxReply)
	if err != nil {
		return "", err
	}
	text, err := decode.CheckedText(content)
	if err != nil {
		return "", fmt.Errorf("in the file %s: %w", name, err)
	}
	return string(text), nil
}
