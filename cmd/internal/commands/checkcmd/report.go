package checkcmd

// This file prints the results: as text, as JSON lines, or as JUnit XML.

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/docs"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/safefile"
)

// noAnswer lists the causes that say only that no answer came.
var noAnswer = []check.Cause{check.Silent, check.Exited, check.Unreachable}

// word words a result, and adds the next step if we know one.
func (c *command) word(r check.Result) verdict.Verdict {
	v := verdict.Word(c.app, "check", r)
	v.Next = cmp.Or(v.Next, docs.Messages(c.app.Lang, "check")["check.next."+string(r.Cause)])
	if r.ID != rules.Connect && slices.Contains(noAnswer, r.Cause) {
		if r.Verdict != check.Unchecked { // The cause alone does not say which rule is broken.
			v.Why += "\n" + c.app.Text("check."+r.ID+".why")
		}
		if r.Cause != check.Silent { // The other two hints are about getting started.
			v.Next = ""
		}
	}
	if r.SDK != "" {
		v.Why += "\n" + c.app.Text("check.from-sdk", "sdk", r.SDK)
	}
	return v
}

// heading says what the server speaks, and where.
func heading(report rules.Report) string {
	speaks := strings.TrimSpace(strings.ToUpper(string(report.Protocol)) + " " + report.Revision)
	parts := []string{speaks, report.Transport, report.URL}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (c *command) print(report rules.Report, outcomes []outcome) error {
	if !c.json {
		c.printText(report, outcomes)
		return nil
	}
	type line struct {
		outcome
		rules.Report
	}
	for _, o := range outcomes {
		if err := c.app.JSON(line{outcome: o, Report: report}); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) printText(report rules.Report, outcomes []outcome) {
	if report.Protocol != "" {
		c.app.Printf("%s\n\n", heading(report))
	}
	counts := map[check.Verdict]int{}
	known := 0
	var previous check.Result
	for _, o := range outcomes {
		v := o.Verdict
		if v.Verdict == check.Unchecked {
			v.Spec = ""
		}
		sameReason := v.Verdict == check.Unchecked && v.Cause == previous.Cause && v.Got == previous.Got
		previous = v.Result
		if o.Known {
			v.Title = c.app.Text("check.baseline.known", "title", v.Title)
			known++
		} else {
			counts[v.Verdict]++
		}
		if o.Known || sameReason { // One line is enough.
			v = verdict.Verdict{Result: check.Result{ID: v.ID, Verdict: v.Verdict}, Title: v.Title}
		}
		verdict.Print(c.app, v)
	}
	if report.Protocol == "" {
		return
	}
	c.app.Printf("\n%s\n", c.app.Text("check.summary",
		"pass", counts[check.Pass], "fail", counts[check.Fail],
		"warning", counts[check.Warning], "unchecked", counts[check.Unchecked]))
	if known > 0 {
		c.app.Printf("%s\n", c.app.Text("check.baseline.count", "count", known))
	}
	if c.strict && counts[check.Warning] > 0 {
		c.app.Printf("%s\n", c.app.Text("check.strict"))
	}
}

// JUnit XML is the format of test reports that CI services display.
type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string       `xml:"classname,attr"`
	Name    string       `xml:"name,attr"`
	Failure *junitDetail `xml:"failure"`
	Error   *junitDetail `xml:"error"`
	Skipped *junitDetail `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

const junitClass = "protocols check"

func isOurJUnit(start []byte) bool {
	return bytes.HasPrefix(start, []byte(xml.Header+`<testsuite name="`+junitClass))
}

// writeJUnit writes a report that has a failure or an error exactly when the exit code is not 0.
func (c *command) writeJUnit(report rules.Report, outcomes []outcome, incomplete error) error {
	suite := junitSuite{Name: strings.TrimSpace(junitClass + " " + heading(report))}
	for _, o := range outcomes {
		var text strings.Builder
		verdict.Fprint(&text, c.app, o.Verdict)
		detail := &junitDetail{Message: o.Why, Text: text.String()}
		testCase := junitCase{Class: junitClass, Name: o.ID}
		switch {
		case o.failsRun:
			testCase.Failure = detail
			suite.Failures++
		case o.Known, o.Result.Verdict == check.Unchecked:
			testCase.Skipped = detail
			suite.Skipped++
		case o.Result.Verdict == check.Warning:
			testCase.Output = detail.Text
		}
		suite.Cases = append(suite.Cases, testCase)
	}
	if incomplete != nil {
		detail := &junitDetail{Message: c.app.ErrorText(incomplete)}
		suite.Cases = append(suite.Cases, junitCase{Class: junitClass, Name: "run", Error: detail})
		suite.Errors++
	}
	suite.Tests = len(suite.Cases)
	data, err := xml.MarshalIndent(suite, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(c.junitFile, []byte(xml.Header+string(data)+"\n"), 0o644)
}
