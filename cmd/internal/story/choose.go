package story

import (
	"strings"

	"example.com/protocols/docs"
	"example.com/protocols/layers/choose"
)

// Recommendation says in one sentence which layers the answers call for.
func Recommendation(lang string, answers choose.Answers) string {
	layers := answers.Layers()
	if len(layers) == 0 {
		return docs.Text(lang, "choose.none")
	}
	return docs.Text(lang, "choose.some", "layers", strings.ToUpper(strings.Join(layers, " + ")))
}
