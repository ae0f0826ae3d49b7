package a2acmd

import (
	"context"
	"mime"
	"net/http"
	"path"
	"path/filepath"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

// maxFile is the size of the largest file to send or to download, in bytes.
const maxFile = remote.MaxReply

// dataPart reads the value of --data: JSON, "@" and a file's name, or "-" for stdin.
func (c *client) dataPart(ctx context.Context, flag string) (*a2a.Part, error) {
	text := []byte(flag)
	if flag == "-" || strings.HasPrefix(flag, "@") {
		content, err := c.ReadInput(ctx, strings.TrimPrefix(flag, "@"), maxFile)
		if err != nil {
			return nil, cli.CannotRun(err)
		}
		text, err = decode.CheckedText(content)
		if err != nil {
			return nil, cli.Usagef("--data: %w", err)
		}
	}
	if err := limit.CheckDepth(text); err != nil {
		return nil, cli.Usagef("--data: %w", err)
	}
	var data any
	if err := decode.JSON(text, &data); err != nil || data == nil {
		return nil, cli.Usagef(`--data takes JSON such as '{"a": 1}', or @FILE`)
	}
	return a2a.NewDataPart(data), nil
}

// filePart reads the value of --file. A URL is sent as it is, for the agent to fetch.
func (c *client) filePart(ctx context.Context, flag string) (*a2a.Part, error) {
	u, err := httpserve.ParseURL(flag)
	if err == nil {
		part := a2a.NewFileURLPart(a2a.URL(flag), mediaTypeOf(u.Path, nil))
		_, part.Filename = path.Split(u.Path)
		return part, nil
	}
	content, err := c.ReadInput(ctx, flag, maxFile)
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	part := a2a.NewRawPart(content)
	part.MediaType = mediaTypeOf(flag, content)
	if flag != "-" {
		part.Filename = filepath.Base(flag)
	}
	return part, nil
}

// mediaTypeOf goes by the file's extension, or else by its first bytes.
func mediaTypeOf(name string, content []byte) string {
	mediaType := mime.TypeByExtension(filepath.Ext(name))
	if mediaType == "" && content != nil {
		mediaType = http.DetectContentType(content)
	}
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return mediaType
}
