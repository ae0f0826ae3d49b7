package view

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
)

// Traffic returns a function that writes a frame to w whole and unwrapped, so
// that it can be copied.
func Traffic(w io.Writer) func(wire.Frame) {
	screen := term.ScreenOf(w)
	return func(frame wire.Frame) {
		fmt.Fprintln(w, screen.Paint(colours[frame.Protocol], arrow(frame)))
		if frame.Line != "" {
			fmt.Fprintln(w, term.Safe(frame.Line))
		}
		for _, name := range slices.Sorted(maps.Keys(frame.Header)) {
			for _, value := range frame.Header[name] {
				fmt.Fprintln(w, screen.Paint(term.Dim, name+": "+value))
			}
		}
		if frame.Body != "" {
			fmt.Fprintln(w, term.Safe(frame.Body))
		}
		fmt.Fprintln(w)
	}
}

var colours = map[wire.Protocol]term.Style{wire.MCP: term.Green, wire.A2A: term.Blue, wire.ANP: term.Magenta}

// arrow keeps the caller on the left, so that a reply points back at it.
func arrow(frame wire.Frame) string {
	if frame.Kind == wire.Reply {
		return frame.To + " ◀── " + frame.From
	}
	return frame.From + " ──▶ " + frame.To
}
