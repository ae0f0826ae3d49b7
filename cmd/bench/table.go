package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A contender gives one figure each time that it has its turn.
type contender struct {
	name string
	turn func() float64
}

// Figures are what some contenders scored at the same work.
type figures struct {
	work, unit string
	names      []string
	of         map[string]float64
}

func newFigures(work, unit string) *figures {
	return &figures{work: work, unit: unit, of: map[string]float64{}}
}

func (f *figures) add(name string, value float64) {
	f.names = append(f.names, name)
	f.of[name] = value
}

// race gives the contenders turns in rotation, so that a change in the
// machine's load affects all of them. Each warms up for two turns, and then
// scores the median of the rest.
func (b *bench) race(work, unit string, rounds int, contenders ...contender) *figures {
	const warmUp = 2
	scores := make([][]float64, len(contenders))
	for round := range warmUp + rounds {
		for i := range contenders {
			i = (i + round) % len(contenders)
			scores[i] = append(scores[i], contenders[i].turn())
		}
	}
	f := newFigures(work, unit)
	for i, c := range contenders {
		f.add(c.name, slices.Sorted(slices.Values(scores[i][warmUp:]))[rounds/2])
	}
	return f
}

// A goal bounds the ratio of two figures or, with no divisor, one figure.
type goal struct {
	dividend, divisor string
	relation          string  // "≥" or "≤"
	bound             float64 // zero only shows the ratio
}

func atMost(dividend, divisor string, bound float64) goal {
	return goal{dividend: dividend, divisor: divisor, relation: "≤", bound: bound}
}

func (g goal) isMet(value float64) bool {
	if g.relation == "≥" {
		return value >= g.bound
	}
	return value <= g.bound
}

// verdict returns the cells "Goal" and "Met".
func (g goal) verdict(value float64) string {
	if g.bound == 0 {
		return "none |"
	}
	met := "**no**"
	if g.isMet(value) {
		met = "yes"
	}
	return fmt.Sprintf("%s %g | %s", g.relation, g.bound, met)
}

// print writes a line of the table for each goal.
func (f *figures) print(goals ...goal) {
	var all []string
	for _, name := range f.names {
		all = append(all, name+" "+round(f.of[name]))
	}
	lead := fmt.Sprintf("%s (%s) | %s", f.work, f.unit, strings.Join(all, ", "))
	for _, g := range goals {
		label := g.dividend
		value := f.of[g.dividend]
		if g.divisor != "" {
			label += " ÷ " + g.divisor
			value /= f.of[g.divisor]
		}
		fmt.Printf("| %s | %s = %s | %s |\n", lead, label, round(value), g.verdict(value))
		lead = "|"
	}
}

// round keeps three digits, which is more than will repeat.
func round(x float64) string {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	return strconv.FormatFloat(x, 'f', -1, 64)
}
