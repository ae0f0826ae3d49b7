// Choose names the layers that a project needs.
package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
)

// layers gives what each need calls for: "mcp", "a2a", "anp" or "none".
var layers = map[string]string{
	// >>> solution
	"orders":    "none", // Plain function calling will do.
	"search":    "mcp",  // One tool, many applications.
	"editor":    "none", // Agents in one program call each other.
	"legal":     "a2a",  // Long work, which may ask back.
	"carrier":   "a2a",  // Another company, but no stranger: it has our token.
	"suppliers": "anp",  // Nobody has issued them an account.
	// >>> starter
	// "orders":    "?",
	// "search":    "?",
	// "editor":    "?",
	// "legal":     "?",
	// "carrier":   "?",
	// "suppliers": "?",
	// >>> wrong
	// "orders":    "none",
	// "search":    "mcp",
	// "editor":    "none",
	// "legal":     "a2a",
	// "carrier":   "anp",
	// "suppliers": "anp",
	// <<<
}

// The layers add up: a project needs those of all its needs.
func main() {
	for projects := bufio.NewScanner(os.Stdin); projects.Scan(); {
		var needed []string
		for need := range strings.FieldsSeq(projects.Text()) {
			if layer := layers[need]; layer != "none" && !slices.Contains(needed, layer) {
				needed = append(needed, layer)
			}
		}
		fmt.Println(cmp.Or(strings.Join(needed, " "), "none"))
	}
}
