package site

import (
	"maps"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/layers/choose"
)

// chartNode is one place in the decision chart. It is either a question, with a
// branch for each answer, or the advice at the end. The page holds the whole
// tree, and CSS shows the branch whose radio button is checked.
type chartNode struct {
	ID, Question string
	Yes, No      *chartNode

	Recommendation phrase
	Advice         []choose.Advice
}

// chartNode returns the part of the chart that follows these answers.
func (r *renderer) chartNode(answers choose.Answers) *chartNode {
	question, unanswered := answers.Next()
	if !unanswered {
		recommendation := translate(r.view, func(_ int, lang string) string { return story.Recommendation(lang, answers) })
		return &chartNode{Recommendation: recommendation, Advice: answers.Advise()}
	}
	branch := func(answer bool) *chartNode {
		next := choose.Answers{question: answer}
		maps.Copy(next, answers)
		return r.chartNode(next)
	}
	return &chartNode{ID: r.ids.add("choose"), Question: string(question), Yes: branch(true), No: branch(false)}
}
