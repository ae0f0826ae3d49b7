package docgen

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/protocols/layers/scenario"
)

// takes is how often a scene is played before its recording counts as stale.
// Programs that run side by side can, now and then, take another path.
const takes = 3

// Record plays scene until it goes as stored did, and then returns nil. If it
// never does, Record returns the JSON of its last take, and what changed.
func Record(ctx context.Context, scene scenario.Scene, options scenario.Options, stored *scenario.Transcript) (fresh []byte, change string, err error) {
	var want []string
	if stored != nil {
		want = Gist(stored)
	}
	var take *scenario.Transcript
	for range takes {
		if take, err = scene.Play(ctx, options); err != nil || slices.Equal(Gist(take), want) {
			return nil, "", err
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err = encoder.Encode(take)
	return out.Bytes(), difference(want, Gist(take)), err
}

// varying matches what differs from run to run.
var varying = regexp.MustCompile(strings.Join([]string{
	`[\w+/-]{22,}=+`, // base64: digests, signatures and WebSocket keys
	`\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]{5})`, // timestamps
	`\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT`,    // HTTP dates
	`\b1\d{9}\b`,                              // Unix times
	`\b[\d.]+ ?(ns|µs|ms|s)\b`,                // durations
	`[\w-]{22,}`,                              // ids, keys and nonces
	`"id":\d+`, `Content-Length:\[\d+`,        // These follow from the order of calls, and from the above.
}, "|"))

// word matches a long name that is no id, such as TASK_STATE_INPUT_REQUIRED.
var word = regexp.MustCompile(`^([A-Z]+(_[A-Z]+)+|[a-z]+([_-][a-z]+)+|[A-Za-z][a-z]{2,}([A-Z][a-z]{2,})+|\d{22,})$`)

// Gist returns what two runs of a scene have in common: its lines with ids,
// times, nonces and signatures masked, and each step's frames sorted.
func Gist(t *scenario.Transcript) []string {
	mask := func(values ...any) string {
		return varying.ReplaceAllStringFunc(fmt.Sprintln(values...), func(text string) string {
			if word.MatchString(text) {
				return text
			}
			return "*"
		})
	}
	lines := []string{mask(t.Values)}
	for _, step := range t.Steps {
		var frames []string
		for _, f := range t.Frames {
			if f.Step == step.ID {
				frames = append(frames, mask(f.Step, f.Link, f.Kind, f.Name, f.Line, f.Header, f.Body))
			}
		}
		slices.Sort(frames)
		lines = append(append(lines, mask(step)), frames...)
	}
	return lines
}

func difference(was, now []string) string {
	for i := range max(len(was), len(now)) {
		if a, b := lineAt(was, i), lineAt(now, i); a != b {
			return fmt.Sprintf("was: %snow: %s", a, b)
		}
	}
	return ""
}

func lineAt(lines []string, i int) string {
	if i >= len(lines) {
		return "nothing\n"
	}
	return lines[i]
}
