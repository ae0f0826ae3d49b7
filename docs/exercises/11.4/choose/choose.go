// Choose names the layers that a project needs.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// layers gives the layer for each need: "mcp", "a2a", "anp" or "none".
var layers = map[string]string{
	// >>> solution
	"orders":    "none", // Plain function calling is enough.
	"search":    "mcp",  // One tool is used by many applications.
	"editor":    "none", // Agents in one program can call each other.
	"legal":     "a2a",  // The work is long, and the agent may ask questions.
	"carrier":   "a2a",  // It is another company, but it has our token.
	"suppliers": "anp",  // Nobody has given them an account.
	// >>> starter todo
	// "orders":    "?",
	// "search":    "?",
	// "editor":    "?",
	// "legal":     "?",
	// "carrier":   "?",
	// "suppliers": "?",
	// <<<
}

// layersFor returns the layers of a project that has these needs.
func layersFor(needs []string) []string {
	// >>> solution
	var chosen []string
	seen := map[string]bool{}
	for _, need := range needs {
		layer := layers[need]
		if layer != "none" && !seen[layer] {
			seen[layer] = true
			chosen = append(chosen, layer)
		}
	}
	if len(chosen) == 0 {
		return []string{"none"}
	}
	return chosen
	// >>> starter todo_project
	// return []string{layers[needs[0]]}
	// <<<
}

func main() {
	projects := bufio.NewScanner(os.Stdin)
	for projects.Scan() {
		needs := strings.Fields(projects.Text())
		fmt.Println(strings.Join(layersFor(needs), " "))
	}
}
