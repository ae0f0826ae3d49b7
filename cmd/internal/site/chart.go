package site

import (
	"maps"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/layers/choose"
)

// fork is a place in the decision chart: a question with a branch for each
// answer, or the advice at the end. Radio buttons and CSS walk the tree.
type fork struct {
	ID, Question string
	Yes, No      *fork

	Verdict string
	Advice  []choose.Advice
}

func (d *drawer) fork(answers choose.Answers) *fork {
	question, open := answers.Next()
	if !open {
		return &fork{Verdict: story.Recommendation(d.lang, answers), Advice: answers.Advise()}
	}
	after := func(yes bool) *fork {
		next := choose.Answers{question: yes}
		maps.Copy(next, answers)
		return d.fork(next)
	}
	return &fork{ID: d.id("choose"), Question: string(question), Yes: after(true), No: after(false)}
}
