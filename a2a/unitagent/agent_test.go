package unitagent

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/calculator"
)

func TestConversions(t *testing.T) {
	math := mathagent.New(mathagent.InProcess(calculator.New()))
	defer math.Close()
	withoutHelper := a2atest.Serve(t, New(nil, nil), Card(), nil)
	site := a2atest.Serve(t, New(nil, []string{withoutHelper.URL, a2atest.Serve(t, math, mathagent.Card(), nil).URL}), Card(), nil)
	for question, want := range map[string]string{
		"5 miles in km":                 "completed 8.04672 km",
		" Convert 1,000\u00a0m to KM. ": "completed 1 km",
		"12 in in cm":                   "completed 30.48 cm",
		"3 斤等于多少克":                      "completed 1500 g",
		"把２公里换算成米。":                     "completed 2000 m",
		"what is 100°C in F?":           "completed 212 °F",
		"-40 degrees Fahrenheit to ℃":   "completed -40 °C",
		"1/2 hour in minutes":           "completed 30 min",
		"20 min in h":                   "completed 0.333333333333333 h (rounded; exactly 1/3)",
		"5 kg in km":                    "rejected cannot convert mass to length",
		"5 ms in m":                     `rejected unknown unit "ms"`,
		"5 Mm in m":                     `rejected unknown unit "Mm"`,
		"5 miles and 3 feet in km":      "rejected not a conversion",
		"3,5 km in m":                   "failed delegating 3,5 * 1000: rejected: cannot understand",
	} {
		got := a2atest.Outcome(site.Run(t.Context(), a2atest.Say(question)))
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", question, got, want)
		}
	}
	if _, err := withoutHelper.Ask(t.Context(), "1 km in m"); err == nil || !strings.Contains(err.Error(), `no agent offers the skill "arithmetic"`) {
		t.Errorf("with no math agent: %v", err)
	}
}

func TestCancelReachesTheHelper(t *testing.T) {
	started := make(chan struct{})
	canceled := make(chan struct{})
	helper := a2atest.Serve(t, a2atest.Script(func(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		emit(tasks.Status(req, a2a.TaskStateWorking, ""))
		close(started) // perhaps before the unit agent has heard the task's id
		<-ctx.Done()
		close(canceled)
	}), mathagent.Card(), nil)
	site := a2atest.Serve(t, New(nil, []string{helper.URL}), Card(), nil)
	task := site.Start(t.Context(), "1 km in m", nil)
	<-started
	a2atest.Must(site.CancelTask(t.Context(), &a2a.CancelTaskRequest{ID: task.ID}))
	<-canceled
}

// An expression holds nothing of the question but its amount.
func FuzzParse(f *testing.F) {
	for _, example := range Card().Skills[0].Examples {
		f.Add(example)
	}
	f.Fuzz(func(t *testing.T, question string) {
		expression, symbol, err := parse(question)
		if err == nil && (symbol == "" || strings.ContainsFunc(expression, unicode.IsLetter)) {
			t.Errorf("got %q and %q", expression, symbol)
		}
	})
}

func ExampleCard() {
	skill := Card().Skills[0]
	fmt.Println(skill.ID, skill.Examples)
	// Output: unit-conversion [5 miles in km 3 斤等于多少克]
}

func TestSilentHelperFailsTheTask(t *testing.T) {
	helper := a2atest.Serve(t, a2atest.Script(func(ctx context.Context, _ *a2asrv.ExecutorContext, _ func(a2a.Event)) {
		<-ctx.Done()
	}), mathagent.Card(), nil)
	site := a2atest.Serve(t, New(&http.Client{Timeout: 200 * time.Millisecond}, []string{helper.URL}), Card(), nil)
	got := a2atest.Outcome(site.Run(t.Context(), a2atest.Say("1 km in m")))
	// On a slow machine even the card may be too late.
	if !strings.HasSuffix(got, "no reply within 200ms") && !strings.Contains(got, "no agent offers") {
		t.Errorf("got %q", got)
	}
}
