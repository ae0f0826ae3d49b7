package a2acmd

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/download"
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
		text = bytes.TrimPrefix(content, []byte("\ufeff"))
	}
	if err := limit.CheckDepth(text); err != nil {
		return nil, cli.Usagef("--data: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // Keep every digit.
	var data any
	if err := decoder.Decode(&data); err != nil || !json.Valid(text) || data == nil {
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

// saveFiles saves the files in a result to the folder of --save. Without that
// flag, it says so if there is a file whose content would not be shown.
func (c *client) saveFiles(ctx context.Context, result a2a.SendMessageResult) error {
	var failures []error
	for _, file := range filesIn(result) {
		if c.saveFolder == "" {
			if file.URL() == "" && !c.json {
				c.Say("a2a.unsaved")
				return nil
			}
			continue
		}
		failures = append(failures, c.saveFile(ctx, file))
	}
	return errors.Join(failures...)
}

// filesIn returns the file parts of a result. A file with no name gets the name of
// its artifact.
func filesIn(result a2a.SendMessageResult) []*a2a.Part {
	var artifacts []*a2a.Artifact
	var messages []*a2a.Message
	switch result := result.(type) {
	case *a2a.Task:
		artifacts, messages = tasks.Answer(result)
	case *a2a.Message:
		messages = []*a2a.Message{result}
	}

	var files []*a2a.Part
	for _, message := range messages {
		for _, part := range message.Parts {
			if part.Raw() != nil || part.URL() != "" {
				files = append(files, part)
			}
		}
	}
	for _, artifact := range artifacts {
		for _, part := range artifact.Parts {
			if part.Raw() != nil || part.URL() != "" {
				named := *part
				named.Filename = cmp.Or(part.Filename, artifact.Name)
				files = append(files, &named)
			}
		}
	}
	return files
}

func (c *client) saveFile(ctx context.Context, file *a2a.Part) error {
	name := file.Filename
	content := file.Raw()
	if file.URL() != "" {
		u, err := httpserve.ParseURL(string(file.URL()))
		if err != nil {
			return fmt.Errorf("cannot save a file: %w", err)
		}
		content, err = c.fetchFile(ctx, u)
		if err != nil {
			return fmt.Errorf("cannot save %s: %w", httpserve.RedactURL(u.String()), err)
		}
		name = cmp.Or(name, u.Path)
	}
	saved, err := download.Save(c.saveFolder, name, file.MediaType, content)
	if err != nil {
		return err
	}
	c.Say("a2a.saved", "path", saved)
	return nil
}

func (c *client) fetchFile(ctx context.Context, u *url.URL) ([]byte, error) {
	agentURL, _ := httpserve.ParseURL(c.url) // It was checked at the start.
	httpClient := &http.Client{
		Timeout:   c.timeout,
		Transport: fileTransport{agentURL: agentURL, agent: c.agentHTTP.Transport, public: httpserve.PublicTransport()},
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, err
	}
	resp, err := httpClient.Do(req)
	if err != nil {
		return nil, errors.Unwrap(err) // Our caller names the URL.
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %s", resp.Status)
	}
	content, err := io.ReadAll(io.LimitReader(resp.Body, maxFile+1))
	if len(content) > maxFile {
		return nil, fmt.Errorf("the file is over the limit of %s", limit.FormatSize(maxFile))
	}
	return content, err
}

// A fileTransport fetches a URL that an agent chose. It may be at the agent's own
// origin, which gets our credentials, or at a public address, which does not.
type fileTransport struct {
	agentURL *url.URL
	agent    http.RoundTripper
	public   http.RoundTripper
}

func (t fileTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if httpserve.SameOrigin(req.URL, t.agentURL) {
		return t.agent.RoundTrip(req)
	}
	return t.public.RoundTrip(req)
}
