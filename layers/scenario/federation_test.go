package scenario

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

// The scene has two hubs at work at the same time, and a transcript must not
// depend on which of them is faster.
func TestFederationFramesComeInOneOrder(t *testing.T) {
	var first string
	for range 10 {
		s, err := newStage(Scene{ID: "federation"}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), timeLimit)
		err = anpFederation(ctx, s)
		cancel()
		var order strings.Builder
		for _, frame := range s.finish().Frames {
			fmt.Fprintln(&order, frame.Step, frame.From, frame.To, frame.Kind)
		}
		if err != nil {
			t.Fatalf("%v, after:\n%s", err, &order)
		}
		if first == "" {
			first = order.String()
			t.Log(first)
		}
		if order.String() != first {
			t.Fatalf("another order:\n%s", &order)
		}
	}
}
