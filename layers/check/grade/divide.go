package grade

// This file grades 11.1/divide, a tool that must report its errors.

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

var divideExercise = Exercise{
	Section: "11.1", ID: "divide", Core: true, start: startOnStdio,
	rules: []rule{
		{id: "divide.quotient", run: divideQuotient},
		{id: "divide.error", spec: toolErrorSpec, run: divideError},
		{id: "divide.reason", spec: toolErrorSpec, run: divideReason},
	},
}

// divideQuotient tries signs, zero and fractions. Every quotient is exact in a float.
func divideQuotient(ctx context.Context, a *attempt) error {
	even := float64(2 * (1 + rand.N(10)))
	whole := float64(100 + rand.N(900))
	divisions := []struct{ divisor, quotient float64 }{
		{divisor: even, quotient: whole + 0.5},
		{divisor: even, quotient: -whole - 0.5},
		{divisor: -even, quotient: -whole},
		{divisor: -even, quotient: whole},
		{divisor: even, quotient: 0},
		{divisor: 0.5, quotient: whole + 0.25},
		{divisor: 8, quotient: 0.125},
		{divisor: 1.0 / (1 << 40), quotient: whole}, // very small, but not zero
	}
	for _, d := range divisions {
		r := a.mcp.CallTool(ctx, "divide", probe.Object{"a": d.divisor * d.quotient, "b": d.divisor})
		if err := expectQuotient(r, d.quotient); err != nil {
			return err
		}
	}
	return nil
}

// expectQuotient accepts any wording around the number, such as "7 / 2 = 3.5".
func expectQuotient(r probe.Reply, quotient float64) error {
	number := regexp.MustCompile(`-?\d+(\.\d+)?([eE][-+]?\d+)?`)
	if err := expectNoException(r); err != nil {
		return err
	}
	wrong := r.Expect(false, fmt.Sprintf(`result.content[].text = "…%v…"`, quotient))
	numbers := number.FindAllString(textAt(r, resultText), -1)
	if expectSuccess(r) != nil || len(numbers) == 0 {
		return check.WithCause(ValidRefused, wrong)
	}
	for _, text := range numbers {
		got, _ := strconv.ParseFloat(text, 64) // The pattern matches only numbers.
		if math.Abs(got-quotient) < 1e-9 {
			return nil
		}
		if got == math.Floor(quotient) || got == math.Trunc(quotient) {
			wrong = check.WithCause(WholeDivision, wrong)
		}
	}
	return wrong
}

func divideError(ctx context.Context, a *attempt) error {
	for _, dividend := range []int{1 + rand.N(9), 0, -1 - rand.N(9)} {
		r := a.mcp.CallTool(ctx, "divide", probe.Object{"a": dividend, "b": 0})
		if err := r.Equal("result.isError", true); err != nil {
			return err
		}
	}
	return nil
}

func divideReason(ctx context.Context, a *attempt) error {
	// mentionsZero matches the word, or the number 0 by itself but not the 0 in "500".
	mentionsZero := regexp.MustCompile(`(?i)zero|零|(^|[^\d.])0(\.0+)?(\.?$|\.?[^\d.])`)
	r := a.mcp.CallTool(ctx, "divide", probe.Object{"a": 1 + rand.N(9), "b": 0})
	return check.First(
		expectNoException(r),
		r.Expect(mentionsZero.MatchString(textAt(r, resultText)), `result.content[].text = "…zero…" | "… 0 …" | "…零…"`),
	)
}
