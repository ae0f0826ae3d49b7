package checkcmd

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
)

func (c *command) progress(name string) {
	if term.IsTerminal(c.app.Err) {
		c.app.Say("check.progress", "name", name)
	}
}

func (c *command) word(r check.Result) verdict.Verdict {
	v := verdict.Word(c.app, "check", r)
	// These causes say only that no answer came, so the rule has to be told too.
	unanswered := r.ID != "connect" && slices.Contains([]check.Cause{check.Silent, check.Exited, check.Unreachable}, r.Cause)
	if unanswered && r.Verdict != check.Unchecked {
		v.Why += "\n" + c.app.Text("check."+r.ID+".why")
	}
	if !unanswered || r.Cause == check.Silent { // the hints for the other two are about getting started
		v.Next = docs.Messages(c.app.Lang, "check")["check.next."+string(r.Cause)]
	}
	return v
}

func (c *command) show(report rules.Report) error {
	if c.json {
		for _, r := range report.Results {
			line := struct {
				verdict.Verdict
				rules.Report
			}{c.word(r), report}
			if err := c.app.JSON(line); err != nil {
				return err
			}
		}
		return nil
	}
	if report.Protocol != "" {
		speaks := strings.TrimSpace(strings.ToUpper(string(report.Protocol)) + " " + report.Revision)
		parts := slices.DeleteFunc([]string{speaks, report.Transport, report.URL}, func(s string) bool { return s == "" })
		c.app.Printf("%s\n\n", strings.Join(parts, " · "))
	}
	var last check.Result
	for _, r := range report.Results {
		v := c.word(r)
		if r.Verdict == check.Unchecked {
			if v.Spec = ""; r.Cause == last.Cause && r.Got == last.Got { // one cause is told once
				v.Evidence, v.Why, v.Next = check.Evidence{}, "", ""
			}
			last = r
		}
		verdict.Print(c.app, v)
	}
	if count := func(v check.Verdict) int { return check.Count(report.Results, v) }; report.Protocol != "" {
		c.app.Printf("\n%s\n", c.app.Text("check.summary", "pass", count(check.Pass), "fail", count(check.Fail),
			"warning", count(check.Warning), "unchecked", count(check.Unchecked)))
	}
	return nil
}

// hideSecrets takes out of the evidence what the user gave in headers, variables
// and the query, since a server may repeat it. Short words are not secrets.
func (c *command) hideSecrets(results []check.Result, query url.Values) {
	given := slices.Concat(append(slices.Collect(maps.Values(c.client.Header())), slices.Collect(maps.Values(query))...)...)
	for _, entry := range c.env {
		name, value, _ := strings.Cut(entry, "=")
		if wire.Credential(name) {
			given = append(given, value)
		}
	}
	for word := range strings.FieldsSeq(strings.Join(given, " ")) {
		for i := range results {
			if len(word) > len("Bearer") {
				results[i].Evidence = results[i].Rewrite(func(text string) string { return strings.ReplaceAll(text, word, wire.Redacted) })
			}
		}
	}
}
