package site

import (
	"bytes"
	"fmt"
	"html/template"
	"io"
	"slices"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
	"example.com/protocols/layers/wire"
)

// previewWidth is how much of a frame's body is shown before the reader opens it.
const previewWidth = 240

// Mark draws attention to a frame.
type Mark string

// The marks. A page shows each by a sign and a word, as well as by colour.
const (
	Unmarked Mark = ""
	Warning  Mark = "warning"
	Failure  Mark = "failure"
)

// NotedFrame is a frame with what the page should say about it.
type NotedFrame struct {
	wire.Frame
	Note    string // plain text, which may have several lines
	Mark    Mark
	Problem string // a few words for the list of marked frames
	Stderr  string // what the server logged
}

// Traffic is what a page of recorded traffic shows.
type Traffic struct {
	Title   string
	Summary string // plain text, which may have several lines
	Stderr  string // what the server logged, apart from that beside a frame
	Frames  []NotedFrame
}

// trafficData is what the traffic template needs.
type trafficData struct {
	Lang, Title, Policy string
	Summary, Stderr     string
	Style               template.CSS
	Script              template.JS
	Diagram             diagram
	Frames              []frameCard
	Marked              []frameCard
}

// WriteTraffic writes one HTML page with the sequence diagram of the frames, and
// a card for each. The page loads nothing else. The title, the frames and the
// notes are all shown as text, whatever they contain.
func WriteTraffic(w io.Writer, lang string, traffic Traffic) error {
	if !slices.Contains(docs.Languages, lang) {
		return fmt.Errorf("no language %q", lang)
	}
	style := joinAssets("css", []string{"base", "frame", "scene"})
	script := joinAssets("js", []string{"dom", "viewer"})
	data := trafficData{
		Lang:    lang,
		Title:   traffic.Title,
		Summary: traffic.Summary,
		Stderr:  traffic.Stderr,
		Policy:  "default-src 'none'; base-uri 'none'; style-src " + inlineHash(style) + "; script-src " + inlineHash(script),
		Style:   template.CSS(style),
		Script:  template.JS(script),
	}

	depths := map[int]int{} // by Seq
	for i, frame := range traffic.Frames {
		if frame.Parent != 0 {
			depths[frame.Seq] = depths[frame.Parent] + 1
		}
		card := frameCard{
			Message: story.Message{Frame: frame.Frame, Label: story.Label(frame.Frame), Depth: depths[frame.Seq]},
			Anchor:  fmt.Sprint("frame-", i+1),
			Number:  frame.Seq,
			Note:    frame.Note,
			Mark:    frame.Mark,
			Problem: frame.Problem,
			Stderr:  frame.Stderr,
		}
		if frame.Body != "" {
			card.NotedLines = []notedLine{{Text: term.Truncate(term.OneLine(frame.Body), previewWidth)}}
		}
		data.Frames = append(data.Frames, card)
		if card.Mark != Unmarked {
			data.Marked = append(data.Marked, card)
		}
	}
	data.Diagram = newDiagram(data.Frames)
	return templates()[lang].ExecuteTemplate(w, "traffic", data)
}

// IsTrafficPage reports whether start is the start of a page from [WriteTraffic].
func IsTrafficPage(start []byte) bool {
	return bytes.HasPrefix(start, []byte("<!doctype html>")) && bytes.Contains(start, []byte("</head>\n<body class=\"traffic\">"))
}
