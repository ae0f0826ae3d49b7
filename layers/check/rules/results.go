package rules

// This file puts results together, so that each check has one result and each
// fault is reported once.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"example.com/protocols/layers/check"
)

// maxAlso is how many further fields one result lists.
const maxAlso = 50

// Rank orders verdicts, from 0 for the worst to 3 for a pass.
func Rank(verdict check.Verdict) int {
	return slices.Index([]check.Verdict{check.Fail, check.Warning, check.Unchecked, check.Pass}, verdict)
}

// mostHarmful lists the checks whose failure users notice, from those that stop
// everything to those that break one feature. The rest are about unusual requests.
var mostHarmful = []string{
	Connect, "mcp.auth", "mcp.auth-server", "rpc.encoding", "mcp.opening", "mcp.stdout", "mcp.handshake",
	"a2a.card-path", "a2a.card-fields", "a2a.card-url", "a2a.card-version", "a2a.extensions",
	"rpc.envelope", "mcp.content-type", "mcp.result-type", "rpc.id",
	"mcp.lists", "mcp.tool-schema", "mcp.cache", "mcp.capabilities", "mcp.pages", "mcp.tool-names",
	"mcp.call", "mcp.undeclared", "mcp.is-error", "mcp.read", "mcp.prompt", "a2a.send", "a2a.stream", "mcp.origin",
}

// sortByHarm puts failures first and passes last, and within each what harms users most.
func sortByHarm(results []check.Result) {
	position := func(id string) int {
		i := slices.Index(mostHarmful, id)
		if i < 0 {
			return len(mostHarmful)
		}
		return i
	}
	slices.SortStableFunc(results, func(a, b check.Result) int {
		if a.Verdict != b.Verdict {
			return Rank(a.Verdict) - Rank(b.Verdict)
		}
		return position(a.ID) - position(b.ID)
	})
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
	return check.Amend(worst, func(p *check.Problem) { p.Evidence = merged.Evidence })
}

// merge returns the worse of two results of one check, and keeps the other as
// its milder result. If they are equally bad, it adds the places of the second
// to the first.
func merge(first, second check.Result) check.Result {
	if Rank(second.Verdict) < Rank(first.Verdict) {
		return merge(second, first)
	}
	if second.Verdict == check.Pass {
		return first
	}
	if second.Verdict != first.Verdict {
		first.Milder = mergeMilder(first.Milder, &second)
		return first
	}
	first.Milder = mergeMilder(first.Milder, second.Milder)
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

// mergeMilder is merge for results that may be nil.
func mergeMilder(first, second *check.Result) *check.Result {
	if first == nil || second == nil {
		return cmp.Or(first, second)
	}
	merged := merge(*first, *second)
	return &merged
}

// withMilder returns the results, and each milder one as a result of its own.
func withMilder(results []check.Result) []check.Result {
	var all []check.Result
	for _, result := range results {
		all = append(all, result)
		for milder := result.Milder; milder != nil; milder = milder.Milder {
			all = append(all, check.Result{ID: result.ID, Spec: result.Spec, Verdict: milder.Verdict, Evidence: milder.Evidence})
		}
	}
	return all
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

// reportOnce turns a finding into a could-not-check if the results before it
// have reported all of its faults. The results must be sorted, worst first.
func reportOnce(results []check.Result) {
	reported := map[string]bool{}
	for i, result := range results {
		if result.Verdict != check.Fail && result.Verdict != check.Warning {
			continue
		}
		isNew := false
		for _, key := range faultKeys(result.Evidence) {
			isNew = isNew || !reported[key]
			reported[key] = true
		}
		if !isNew {
			results[i].Verdict = check.Unchecked
			results[i].Evidence = check.Evidence{Cause: check.SameCause}
		}
	}
}

// faultKeys returns a key for each fault in the evidence. Two findings have the
// same key if one mistake in the server made both.
func faultKeys(e check.Evidence) []string {
	var key string
	switch {
	case slices.Contains([]check.Cause{check.Exited, check.Noise, check.Indented, check.NotJSON}, e.Cause):
		key = fmt.Sprintln(e.Cause, e.Got, e.Stderr)
	case e.Path != "":
		key = fmt.Sprintln(PathPattern(e.Path), e.Want)
	default:
		key = fmt.Sprintln(e.Sent, e.Got)
	}
	keys := []string{key}
	for _, field := range e.Also {
		keys = append(keys, fmt.Sprintln(PathPattern(field.Path), field.Want))
	}
	return keys
}
