// DID prints where the document of each did:wba identifier is published.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// documentURL returns the address of the document of a DID, such as
// did:wba:example.com:user:alice.
func documentURL(did string) string {
	name := strings.TrimPrefix(did, "did:wba:")

	// >>> solution
	// Split first, while the port's colon is still written as %3A.
	parts := strings.Split(name, ":")
	host := strings.Replace(parts[0], "%3A", ":", 1)
	path := strings.Join(parts[1:], "/")
	if path == "" {
		path = ".well-known"
	}
	return "https://" + host + "/" + path + "/did.json"
	// >>> starter todo
	// return "https://" + name + "/.well-known/did.json"
	// <<<
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		fmt.Println(documentURL(lines.Text()))
	}
}
