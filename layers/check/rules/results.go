package rules

// This file puts results together, so that each check has one result and each
// fault is reported once.

import (
	"regexp"
	"slices"
	"strings"

	"example.com/protocols/layers/check"
)

// maxAlso is how many further fields one result lists.
const maxAlso = 50

// Rank orders verdicts, from 0 for the worst to 3 for a pass.
func Rank(verdict check.Verdict) int {
	return slices.Index([]check.Verdict{check.Fail, check.Warning, check.Unchecked, check.Pass}, verdict)
}

var arrayIndex = regexp.MustCompile(`\[\d+\]`)

// PathPattern takes the array indexes out of a path, as in result.tools[].name.
// Faults with the same pattern count as one, because one line of code made them.
func PathPattern(path string) string { return arrayIndex.ReplaceAllString(path, "[]") }

// at says where a problem is.
func at(path string, err error) error {
	return check.Amend(err, func(p *check.Problem) { p.Path = path })
}

// combine returns the worst of the problems, with the places of the others that
// are as bad. It returns nil if all are nil.
func combine(errs ...error) error {
	var worst error
	merged := check.Judge("", "", nil)
	for _, err := range errs {
		result := check.Judge("", "", err)
		if Rank(result.Verdict) < Rank(merged.Verdict) {
			worst = err
		}
		merged = merge(merged, result)
	}
	return check.Amend(worst, func(p *check.Problem) { p.Also = merged.Also })
}

// merge returns the worse of two results of one check. If they are equally bad,
// it adds the places of the second to the first.
func merge(first, second check.Result) check.Result {
	if Rank(second.Verdict) < Rank(first.Verdict) {
		return second
	}
	if second.Verdict != first.Verdict || first.Verdict == check.Pass {
		return first
	}
	patterns := []string{"", PathPattern(first.Path)}
	for _, field := range first.Also {
		patterns = append(patterns, PathPattern(field.Path))
	}
	first.Also = slices.Clone(first.Also)
	for _, field := range append([]check.Field{{Path: second.Path, Want: second.Want}}, second.Also...) {
		pattern := PathPattern(field.Path)
		if len(first.Also) < maxAlso && !slices.Contains(patterns, pattern) {
			first.Also = append(first.Also, field)
			patterns = append(patterns, pattern)
		}
	}
	return first
}

// A resultSet holds one result for each check.
type resultSet []check.Result

func (s resultSet) index(id string) int {
	return slices.IndexFunc(s, func(r check.Result) bool { return r.ID == id })
}

func (s *resultSet) add(results ...check.Result) {
	for _, result := range results {
		i := s.index(result.ID)
		if i < 0 {
			*s = append(*s, result)
		} else {
			(*s)[i] = merge((*s)[i], result)
		}
	}
}

// reportOnce turns a finding into a could-not-check if an earlier check has
// reported the same fault, at least as strongly.
func reportOnce(results []check.Result) {
	reported := map[string]check.Verdict{}
	for i, result := range results {
		if result.Verdict != check.Fail && result.Verdict != check.Warning {
			continue
		}
		key := faultKey(result.Evidence)
		earlier, ok := reported[key]
		if ok && Rank(earlier) <= Rank(result.Verdict) {
			results[i].Verdict = check.Unchecked
			results[i].Evidence = check.Evidence{Cause: check.SameCause}
		} else {
			reported[key] = result.Verdict
		}
	}
}

// faultKey is equal for two findings that have the same fault behind them.
func faultKey(e check.Evidence) string {
	switch e.Cause {
	case check.Exited, check.Noise, check.Indented, check.NotJSON: // whatever was sent
		return strings.Join([]string{string(e.Cause), e.Got, e.Stderr}, "\n")
	}
	return strings.Join([]string{e.Sent, e.Path, e.Got}, "\n")
}
