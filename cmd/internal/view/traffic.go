package view

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
)

// Traffic returns a function that writes a frame to w whole and unwrapped, so
// that it can be copied.
func Traffic(w io.Writer) func(wire.Frame) {
	screen := term.ScreenOf(w)
	return func(f wire.Frame) {
		writeFrame(w, screen, "", f)
		fmt.Fprintln(w)
	}
}

func writeFrame(w io.Writer, screen term.Screen, indent string, f wire.Frame) {
	fmt.Fprintln(w, indent+screen.Paint(colours[f.Protocol], arrow(f)))
	writeContent(w, screen, f)
}

func writeContent(w io.Writer, screen term.Screen, f wire.Frame) {
	if f.Line != "" {
		fmt.Fprintln(w, term.Safe(f.Line))
	}
	for _, name := range slices.Sorted(maps.Keys(f.Header)) {
		for _, value := range f.Header[name] {
			fmt.Fprintln(w, screen.Paint(term.Dim, name+": "+value))
		}
	}
	if f.Body != "" {
		fmt.Fprintln(w, term.Safe(strings.TrimSuffix(f.Body, "\n")))
	}
	if f.Truncated {
		fmt.Fprintln(w, "…")
	}
}

var colours = map[wire.Protocol]term.Style{wire.MCP: term.Green, wire.A2A: term.Blue, wire.ANP: term.Magenta, wire.Model: term.Cyan}

// arrow keeps the caller on the left, so that a reply points back at it.
func arrow(f wire.Frame) string {
	if f.Kind == wire.Reply {
		return f.To + " ◀── " + f.From
	}
	return f.From + " ──▶ " + f.To
}
