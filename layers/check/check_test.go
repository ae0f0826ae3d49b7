package check_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"example.com/protocols/layers/check"
)

func TestRunGivesEachOutcomeItsVerdict(t *testing.T) {
	returns := func(err error) func(context.Context, int) error {
		return func(context.Context, int) error { return err }
	}
	problem := &check.Problem{}
	checks := []check.Check[int]{
		{ID: "holds", Severity: check.Must, Run: returns(nil)},
		{ID: "must", Severity: check.Must, Run: returns(problem)},
		{ID: "should", Severity: check.Should, Run: returns(problem)},
		{ID: "unknown", Severity: check.Should, Run: returns(check.AsUnchecked(problem))},
		{ID: "error", Severity: check.Must, Run: returns(errors.New("disk full"))},
		{ID: "left-out", Severity: check.Must, Run: returns(check.ErrNotApplicable)},
	}
	var got []string
	for _, result := range check.Run(t.Context(), 0, checks) {
		got = append(got, result.ID+" "+string(result.Verdict))
	}
	want := []string{"holds pass", "must fail", "should warning", "unknown could-not-check", "error could-not-check"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
