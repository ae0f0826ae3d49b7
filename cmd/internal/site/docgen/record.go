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

// attempts is how often a scene is played before its recording counts as stale.
// Programs that run at the same time do not always send the same messages.
const attempts = 3

// Record plays a scene and compares the result with the stored transcript. If
// they match, it returns nil. If they never do, it returns the JSON of the last
// attempt, and the first line that differs.
func Record(ctx context.Context, scene scenario.Scene, options scenario.Options, stored *scenario.Transcript) (fresh []byte, change string, err error) {
	var want []string
	if stored != nil {
		want = Normalize(stored)
	}
	var played *scenario.Transcript
	for range attempts {
		played, err = scene.Play(ctx, options)
		if err != nil {
			return nil, "", err
		}
		if slices.Equal(Normalize(played), want) {
			return nil, "", nil
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err = encoder.Encode(played)
	return out.Bytes(), firstDifference(want, Normalize(played)), err
}

// varying matches what differs from run to run.
var varying = regexp.MustCompile(strings.Join([]string{
	`[\w+/-]{22,}=+`, // base64: digests, signatures and WebSocket keys
	`\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]{5})`, // timestamps
	`\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT`,    // HTTP dates
	`\b1\d{9}\b`,                              // Unix times
	`\b[\d.]+ ?(ns|µs|ms|s)\b`,                // durations
	`[\w-]{22,}`,                              // ids, keys and nonces
	`(call_|#)[A-Z2-7]{8}`,                    // the ids of the planner's calls, and of an assistant
	`"id":\d+`,                                // JSON-RPC ids, which depend on the order of calls
	`Content-Length:\[\d+`,                    // lengths, which depend on all of the above
}, "|"))

// longName matches a long text that is not an id, such as TASK_STATE_INPUT_REQUIRED.
var longName = regexp.MustCompile(`^([A-Z]+(_[A-Z]+)+|[a-z]+([_-][a-z]+)+|[A-Za-z][a-z]{2,}([A-Z][a-z]{2,})+|\d{22,})$`)

// Normalize returns a transcript as lines that are the same in every run. Ids,
// times, nonces and signatures are masked, and each step's frames are sorted.
func Normalize(t *scenario.Transcript) []string {
	mask := func(values ...any) string {
		return varying.ReplaceAllStringFunc(fmt.Sprintln(values...), func(text string) string {
			if longName.MatchString(text) {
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
		lines = append(lines, mask(step))
		lines = append(lines, frames...)
	}
	return lines
}

func firstDifference(was, now []string) string {
	for i := range max(len(was), len(now)) {
		if lineAt(was, i) != lineAt(now, i) {
			return fmt.Sprintf("was: %snow: %s", lineAt(was, i), lineAt(now, i))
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
