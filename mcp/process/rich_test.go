package process

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// inColumn lays out lines as rich does on 80 columns, after a margin of that width.
func inColumn(margin int, lines string) string {
	var log strings.Builder
	for line := range strings.Lines(lines) {
		fmt.Fprintf(&log, "%*s%-*s\n", margin, "", 80-margin, strings.TrimSuffix(line, "\n"))
	}
	return log.String()
}

// richStart leaves a column of 37 characters.
const richStart = "[01/02/27 15:04:05] ERROR    The tool failed                       server.py:544\n"

func tailOf(log string) string {
	var tail Tail
	fmt.Fprint(&tail, log)
	return tail.String()
}

func TestTailKeepsTheCauseInALogOfRich(t *testing.T) {
	library := "  File\n\"/environ/lib64/python3.9/site-packag\nes/mcp/tools.py\", line 1, in run\n    await call()\n"
	cause := "  File\n\"/home/me/weather.py\", line 9, in\nget_weather\n    return cty\nNameError: cty\n"
	wrapper := "\nThe above exception was the direct\ncause of the following exception:\n" + strings.Repeat(library, 20) + "ToolError: failed\n"

	got := tailOf(richStart + inColumn(29, strings.Repeat(library, 20)+cause+wrapper) + "goodbye\n")
	if got != "[01/02/27 15:04:05] ERROR The tool failed server.py:544\n"+cause+"goodbye" {
		t.Errorf("got:\n%s", got)
	}
}

func TestTailKeepsTheUsersLineOfATracebackInABox(t *testing.T) {
	got := tailOf(inColumn(20, `Error calling tool 'get'
╭─────────── Traceback (most recent call last) ────────────╮
│ /home/me/weather.py:9 in get                             │
│                                                          │
│    8 def get():                                          │
│ ❱  9 │   return json.loads(page)                         │
│                                                          │
│ /home/me/.pyenv/versions/3.11.7/and/some/more/folders/li │
│ b/python3.11/json/decoder.py:355 in raw_decode           │
│                                                          │
│ ❱ 355 │   │   │   raise JSONDecodeError("Expecting value │
╰──────────────────────────────────────────────────────────╯
JSONDecodeError: Expecting value`))
	if got != "Error calling tool 'get'\n  /home/me/weather.py:9 in get\n    return json.loads(page)\nJSONDecodeError: Expecting value" {
		t.Errorf("got:\n%s", got)
	}
}

func TestAWordThatRichHasCutIsJoined(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		word := strings.Repeat("abcdefg", 30)[:1+random.IntN(200)]
		start, margin, column := richStart, 29, 37
		if random.IntN(2) == 0 {
			start, margin, column = "", 20, 60
		}
		lines := []string{"a short line"}
		for rest := word; rest != ""; rest = rest[min(len(rest), column):] {
			lines = append(lines, rest[:min(len(rest), column)])
		}
		joined := JoinCutWords(start + inColumn(margin, strings.Join(lines, "\n")) + "plain\n")
		if !strings.Contains(joined, " "+word+" ") || !strings.HasSuffix(joined, "\nplain\n") || JoinCutWords(joined) != joined {
			t.Fatalf("%s became:\n%s", word, joined)
		}
	}
}

func FuzzTail(f *testing.F) {
	f.Add(richStart + inColumn(29, "╭─\n│ a\n│ ❱ 1\n"+strings.Repeat("x", 37)+"\ny\n"))
	f.Fuzz(func(t *testing.T, log string) {
		withoutSpace := func(text string) int { return len(strings.Join(strings.Fields(text), "")) }
		if withoutSpace(JoinCutWords(log)) != withoutSpace(log) || len(tailOf(log)) > shownBytes {
			t.Errorf("text was lost, or too much is shown:\n%s", JoinCutWords(log))
		}
	})
}
