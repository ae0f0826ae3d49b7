package a2acmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/cmd/internal/download"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// saveFiles saves the files in a result to the folder of --save. Without that
// flag, it says so if there is a file whose content would not be shown. arrivals
// is nil for a result that did not come in a stream.
func (c *client) saveFiles(ctx context.Context, result a2a.SendMessageResult, arrivals map[a2a.ArtifactID]arrival) error {
	var failures []error
	for _, file := range filesIn(result, arrivals) {
		if c.saveFolder != "" {
			failures = append(failures, c.saveFile(ctx, file))
			continue
		}
		isShown := file.url != "" || file.isText || c.json
		if !isShown {
			c.Say("a2a.unsaved")
			return nil
		}
	}
	return errors.Join(failures...)
}

func (c *client) saveFile(ctx context.Context, f *file) error {
	if f.url != "" {
		u, err := httpserve.ParseURL(f.url)
		if err != nil {
			return fmt.Errorf("cannot save a file: %w", err)
		}
		f.content, err = c.fetchFile(ctx, u)
		if err != nil {
			return fmt.Errorf("cannot save the file at %s: %w", secret.URL(u.String()), err)
		}
		f.name = cmp.Or(f.name, u.Path)
	}
	if f.isPartial {
		f.name = cmp.Or(f.name, "file") + ".partial"
	}
	saved, err := download.Save(c.saveFolder, f.name, f.mediaType, f.content)
	if err != nil {
		return err
	}
	c.Say("a2a.saved", "path", saved)
	return nil
}

// fetchFile fetches a URL that an agent chose. It may be at the agent's own origin,
// which gets our credentials, or at a public address, which does not.
func (c *client) fetchFile(ctx context.Context, u *url.URL) ([]byte, error) {
	agentURL, _ := httpserve.ParseURL(c.url) // It was checked at the start.
	httpClient := &http.Client{
		Timeout:   c.timeout,
		Transport: httpserve.ByOrigin(httpserve.Origins(agentURL), c.agentHTTP.Transport, httpserve.PublicTransport()),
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
		return nil, decode.Refusal(resp, &c.Secrets)
	}
	content, err := io.ReadAll(io.LimitReader(resp.Body, maxFile+1))
	if len(content) > maxFile {
		return nil, fmt.Errorf("the file is over the limit of %s", limit.FormatSize(maxFile))
	}
	return content, err
}
