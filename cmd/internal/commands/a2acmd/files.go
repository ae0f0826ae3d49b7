package a2acmd

// This file finds the files in a result, and joins the chunks of each.

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// A file is one file in a result. An agent may have sent it in several parts.
type file struct {
	name      string
	mediaType string
	url       string // if the agent sent a link, and no content
	content   []byte
	isText    bool
	isPartial bool // more chunks may have been coming
}

// An arrival is what a stream has shown of one artifact. A stored task does not
// tell these things, and gets the zero value.
type arrival struct {
	sawStart     bool
	sawAppend    bool
	sawLastChunk bool
}

// after returns what is known once this event has come too.
func (a arrival) after(event *a2a.TaskArtifactUpdateEvent) arrival {
	return arrival{sawStart: a.sawStart || !event.Append, sawAppend: event.Append, sawLastChunk: event.LastChunk}
}

func filesIn(result a2a.SendMessageResult, arrivals map[a2a.ArtifactID]arrival) []*file {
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
	state := tasks.State(result)
	for _, artifact := range artifacts {
		seen := arrivals[artifact.ID]
		hasSentAll := state == a2a.TaskStateCompleted || (tasks.Paused(state) && !seen.sawAppend)
		for _, file := range filesInArtifact(artifact, seen) {
			file.name = cmp.Or(file.name, artifact.Name)
			file.isPartial = file.isPartial || (!hasSentAll && !seen.sawLastChunk && file.url == "")
			files = append(files, file)
		}
	}
	return files
}

// filesInArtifact joins the chunks of each file. A chunk has its file's name, or has no
// name and follows that file directly.
func filesInArtifact(artifact *a2a.Artifact, seen arrival) []*file {
	isNamedAsFile := path.Ext(artifact.Name) != "" && !strings.Contains(artifact.Name, " ")
	cameInOneEvent := seen.sawStart && !seen.sawAppend
	var files []*file
	var previous *file // the file that the part before belongs to
	byName := map[string]*file{}
	for _, part := range artifact.Parts {
		followsNamedFile := previous != nil && previous.name != ""
		var earlier *file // the file that this part may be a chunk of
		mayBeChunk := false
		switch {
		case part.Filename == "" && isNamedAsFile && !followsNamedFile:
			earlier = previous
		case cameInOneEvent: // So there are no chunks.
		case part.Filename != "":
			earlier = byName[part.Filename]
		case seen.sawAppend, followsNamedFile && part.Raw() != nil && part.MediaType == "":
			earlier = previous
		case previous != nil && previous.canTake(part): // A stored task does not say if this is its next chunk.
			mayBeChunk = true
			previous.isPartial = true
		}

		switch {
		case earlier != nil && earlier.canTake(part):
			earlier.content = append(earlier.content, contentOf(part)...)
			previous = earlier
		case isFile(part), tasks.IsText(part) && isNamedAsFile && !followsNamedFile:
			previous = newFile(part)
			previous.isPartial = mayBeChunk
			byName[part.Filename] = previous
			files = append(files, previous)
		default:
			previous = nil
		}
	}
	return files
}

// typesWithHeaders start with bytes that tell their type. So if a file of such a type is
// followed by a part that starts in the same way, that is another file.
var typesWithHeaders = []string{"application/pdf", "audio/wave", "image/gif", "image/jpeg", "image/png", "image/webp"}

// canTake reports whether part is of the same kind as f, and not the start of a file.
func (f *file) canTake(part *a2a.Part) bool {
	ownType := http.DetectContentType(f.content)
	startsAnother := slices.Contains(typesWithHeaders, ownType) && http.DetectContentType(part.Raw()) == ownType
	isMoreText := f.isText && tasks.IsText(part)
	isMoreBytes := !f.isText && part.Raw() != nil && !startsAnother
	isTypeUnknown := part.MediaType == "" || (part.Filename != "" && part.MediaType == "application/octet-stream")
	isSameType := isTypeUnknown || part.MediaType == f.mediaType
	return f.url == "" && (isMoreText || isMoreBytes) && isSameType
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
