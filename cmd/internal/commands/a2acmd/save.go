package a2acmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/download"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// A file is one file in a result. An agent may have sent it in several parts.
type file struct {
	name      string
	mediaType string
	url       string // if the agent sent a link, and no content
	content   []byte
	isText    bool
}

// saveFiles saves the files in a result to the folder of --save. Without that
// flag, it says so if there is a file whose content would not be shown. chunked
// has the artifacts that were seen to arrive in chunks, and may be nil.
func (c *client) saveFiles(ctx context.Context, result a2a.SendMessageResult, chunked map[a2a.ArtifactID]bool) error {
	var failures []error
	for _, file := range filesIn(result, chunked) {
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

func filesIn(result a2a.SendMessageResult, chunked map[a2a.ArtifactID]bool) []*file {
	var artifacts []*a2a.Artifact
	var messages []*a2a.Message
	switch result := result.(type) {
	case *a2a.Task:
		artifacts, messages = tasks.Answer(result)
	case *a2a.Message:
		messages = []*a2a.Message{result}
	}

	var files []*file
	for _, message := range messages {
		for _, part := range message.Parts {
			if isFile(part) {
				files = append(files, newFile(part))
			}
		}
	}
	for _, artifact := range artifacts {
		files = append(files, filesInArtifact(artifact, chunked[artifact.ID])...)
	}
	return files
}

// filesInArtifact joins the chunks of each file. A file with no name of its own
// gets the artifact's.
func filesInArtifact(artifact *a2a.Artifact, isChunked bool) []*file {
	isNamedAsFile := path.Ext(artifact.Name) != "" && !strings.Contains(artifact.Name, " ")
	var files []*file
	var open *file // the file that the part before belongs to
	for _, part := range artifact.Parts {
		switch {
		case open != nil && open.isContinuedBy(part, isChunked || isNamedAsFile):
			open.content = append(open.content, contentOf(part)...)
		case isFile(part), tasks.IsText(part) && isNamedAsFile:
			open = newFile(part)
			files = append(files, open)
		default:
			open = nil
		}
	}
	for _, file := range files {
		file.name = cmp.Or(file.name, artifact.Name)
	}
	return files
}

// isContinuedBy reports whether part is the next chunk of f. A2A does not mark
// that in a stored task. So the part must have the file's name, or no name. A part
// with a type and no name is another file, unless the artifact is one file.
func (f *file) isContinuedBy(part *a2a.Part, isOneFile bool) bool {
	isMoreText := f.isText && tasks.IsText(part)
	isMoreBytes := !f.isText && part.Raw() != nil
	isSameKind := f.url == "" && (isMoreText || isMoreBytes)
	isSameType := part.MediaType == "" || part.MediaType == f.mediaType
	switch {
	case !isSameKind || !isSameType:
		return false
	case part.Filename != "":
		return part.Filename == f.name
	}
	return isOneFile || (f.name != "" && part.MediaType == "")
}

func isFile(part *a2a.Part) bool {
	return part.Raw() != nil || part.URL() != "" || (tasks.IsText(part) && part.Filename != "")
}

func contentOf(part *a2a.Part) []byte {
	if tasks.IsText(part) {
		return []byte(part.Text())
	}
	return slices.Clone(part.Raw())
}

func newFile(part *a2a.Part) *file {
	return &file{
		name:      part.Filename,
		mediaType: part.MediaType,
		url:       string(part.URL()),
		content:   contentOf(part),
		isText:    tasks.IsText(part),
	}
}

func (c *client) saveFile(ctx context.Context, f *file) error {
	if f.url != "" {
		u, err := httpserve.ParseURL(f.url)
		if err != nil {
			return fmt.Errorf("cannot save a file: %w", err)
		}
		f.content, err = c.fetchFile(ctx, u)
		if err != nil {
			return fmt.Errorf("cannot save %s: %w", secret.URL(u.String()), err)
		}
		f.name = cmp.Or(f.name, u.Path)
	}
	saved, err := download.Save(c.saveFolder, f.name, f.mediaType, f.content)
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
