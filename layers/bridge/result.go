package bridge

import (
	"fmt"
	"path"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
)

// resultEvents returns the task's artifacts, and then its last status.
func resultEvents(task a2a.TaskInfoProvider, result *mcp.CallToolResult, err error) []a2a.Event {
	if err != nil {
		return []a2a.Event{tasks.Status(task, a2a.TaskStateFailed, err.Error())}
	}
	if result.IsError {
		return []a2a.Event{tasks.Status(task, a2a.TaskStateFailed, host.FullText(result))}
	}
	texts, files := splitContent(result.Content)
	hasData := result.StructuredContent != nil
	inWords := host.FullText(result)

	var events []a2a.Event
	addArtifact := func(name string, isRepeat bool, parts ...*a2a.Part) {
		event := a2a.NewArtifactEvent(task, parts...)
		event.Artifact.Name = name
		if isRepeat {
			event.Artifact.Metadata = map[string]any{tasks.RepeatKey: true}
		}
		event.LastChunk = true
		events = append(events, event)
	}
	if len(texts) > 0 {
		addArtifact("text", false, a2a.NewTextPart(strings.Join(texts, "\n")))
	}
	if hasData {
		textSaysItAll := len(texts) > 0 && inWords == host.ResultText(result)
		addArtifact("data", textSaysItAll, a2a.NewDataPart(result.StructuredContent))
	}
	if len(files) > 0 {
		addArtifact("files", false, files...)
	}

	// Google's ADK gives its model only the text of the last event that has content.
	// So after data or files, we say the whole result once more, in words.
	completed := tasks.Status(task, a2a.TaskStateCompleted, "")
	switch {
	case !hasData && len(files) == 0:
	case len(texts) == 0: // Without a stream, ADK reads only the artifacts.
		addArtifact("text", true, a2a.NewTextPart(inWords))
	default:
		completed = tasks.Status(task, a2a.TaskStateCompleted, inWords)
	}
	return append(events, completed)
}

func splitContent(contents []mcp.Content) (texts []string, files []*a2a.Part) {
	names := map[string]int{}
	for _, content := range contents {
		file := filePart(content)
		if file != nil {
			files = append(files, withDistinctName(file, names))
		} else {
			texts = append(texts, host.Text(content))
		}
	}
	return texts, files
}

// filePart returns content as a file, or nil if it is text.
func filePart(content mcp.Content) *a2a.Part {
	switch content := content.(type) {
	case *mcp.ImageContent:
		return &a2a.Part{Content: a2a.Raw(content.Data), MediaType: content.MIMEType}
	case *mcp.AudioContent:
		return &a2a.Part{Content: a2a.Raw(content.Data), MediaType: content.MIMEType}
	case *mcp.ResourceLink:
		return &a2a.Part{Content: a2a.URL(content.URI), MediaType: content.MIMEType, Filename: content.Name}
	case *mcp.EmbeddedResource:
		resource := content.Resource
		if resource != nil && resource.Blob != nil {
			return &a2a.Part{Content: a2a.Raw(resource.Blob), MediaType: resource.MIMEType, Filename: fileName(resource.URI)}
		}
	}
	return nil
}

// fileName returns the last part of a URI, without its query.
func fileName(uri string) string {
	withoutQuery, _, _ := strings.Cut(uri, "?")
	return path.Base(withoutQuery)
}

// withDistinctName numbers a file whose name is taken, since a caller would read two
// parts with one name as the chunks of one file. counts is by name.
func withDistinctName(file *a2a.Part, counts map[string]int) *a2a.Part {
	name := file.Filename
	counts[name]++
	if name != "" && counts[name] > 1 {
		file.Filename = fmt.Sprint(counts[name], "-", name)
	}
	return file
}
