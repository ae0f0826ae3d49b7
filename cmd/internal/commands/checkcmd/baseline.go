package checkcmd

// This file has the baseline: a text file of findings that the user knows about
// and accepts for now. Each line is a check's id, its verdict, and the place if
// the finding has one:
//
//	mcp.lists fail result.tools[].description
//	mcp.unknown-tool warning

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/safefile"
)

const maxBaselineBytes = 1 << 20

// A finding is one line of a baseline.
type finding struct {
	id      string
	verdict check.Verdict
	place   string
}

func (f finding) String() string {
	return strings.TrimSpace(f.id + " " + string(f.verdict) + " " + f.place)
}

func isFinding(verdict check.Verdict) bool {
	return verdict == check.Fail || verdict == check.Warning
}

// findingsOf returns one finding for each place that a result names.
func findingsOf(result check.Result) []finding {
	if !isFinding(result.Verdict) {
		return nil
	}
	paths := []string{result.Path}
	for _, field := range result.Also {
		paths = append(paths, field.Path)
	}
	var findings []finding
	for _, path := range paths {
		// A path may hold a peer's text, which must not start a line or a comment.
		place := strings.Join(strings.Fields(term.Safe(rules.PathPattern(path))), " ")
		place = strings.ReplaceAll(place, "#", "%23")
		findings = append(findings, finding{id: result.ID, verdict: result.Verdict, place: place})
	}
	return findings
}

// A baseline is the content of a baseline file.
type baseline struct {
	lines    []string // as written, with the user's comments
	findings []finding
}

func (c *command) readBaseline(ctx context.Context) (baseline, error) {
	if c.baselineFile == "" {
		return baseline{}, nil
	}
	data, err := c.app.ReadInput(ctx, c.baselineFile, maxBaselineBytes)
	if errors.Is(err, fs.ErrNotExist) {
		if c.updateBaseline {
			return baseline{}, nil
		}
		return baseline{}, cli.Hint(fmt.Errorf("there is no file %s", c.baselineFile), c.app.Text("check.baseline.create"))
	}
	if err != nil {
		return baseline{}, err
	}
	return parseBaseline(c.baselineFile, data)
}

func parseBaseline(name string, file []byte) (baseline, error) {
	var b baseline
	for line := range strings.Lines(string(decode.Text(file))) {
		b.lines = append(b.lines, strings.TrimRight(line, "\r\n"))
		if strings.Contains(strings.TrimSpace(line), "\r") {
			return baseline{}, fmt.Errorf("%s has lines that end in CR alone: save it with LF or CRLF", name)
		}
		f, isEntry := parseLine(line)
		if !isEntry {
			continue
		}
		if !isSkippable(f.id) || !isFinding(f.verdict) {
			return baseline{}, fmt.Errorf(`%s, line %d: write a check's id and then fail or warning, as in "mcp.origin fail"`, name, len(b.lines))
		}
		b.findings = append(b.findings, f)
	}
	return b, nil
}

// parseLine skips a blank line, and a comment from a # at the start of a word.
func parseLine(line string) (f finding, isEntry bool) {
	words := strings.Fields(line)
	comment := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "#") })
	if comment >= 0 {
		words = words[:comment]
	}
	if len(words) < 2 {
		return finding{id: strings.Join(words, "")}, len(words) == 1
	}
	return finding{id: words[0], verdict: check.Verdict(words[1]), place: strings.Join(words[2:], " ")}, true
}

// accepts reports whether the baseline has every finding of a result.
func (b baseline) accepts(result check.Result) bool {
	for _, f := range findingsOf(result) {
		if !slices.Contains(b.findings, f) {
			return false
		}
	}
	return isFinding(result.Verdict)
}

// stale returns the entries that are no longer found. It keeps those of a check
// that was skipped or could not be checked, since nothing is known about them.
func (b baseline) stale(results []check.Result, skipped []string) []finding {
	var found []finding
	unknown := slices.Clone(skipped)
	for _, result := range results {
		found = append(found, findingsOf(result)...)
		if result.Verdict == check.Unchecked {
			unknown = append(unknown, result.ID)
		}
	}
	return slices.DeleteFunc(slices.Clone(b.findings), func(f finding) bool {
		return slices.Contains(found, f) || slices.Contains(unknown, f.id)
	})
}

// updated returns the baseline without its stale entries and with the new
// findings. Every other line stays as the user wrote it.
func (b baseline) updated(results []check.Result, skipped []string) baseline {
	stale := b.stale(results, skipped)
	var next baseline
	for _, line := range b.lines {
		f, isEntry := parseLine(line)
		if isEntry && slices.Contains(stale, f) {
			continue
		}
		next.lines = append(next.lines, line)
		if isEntry {
			next.findings = append(next.findings, f)
		}
	}
	for _, result := range results {
		for _, f := range findingsOf(result) {
			if !slices.Contains(next.findings, f) {
				next.lines = append(next.lines, f.String())
				next.findings = append(next.findings, f)
			}
		}
	}
	return next
}

func (b baseline) write(path string) error {
	var text strings.Builder
	for _, line := range b.lines {
		text.WriteString(line + "\n")
	}
	return safefile.Write(path, []byte(text.String()), 0o644)
}
