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
	parts := strings.Split(name, ":") // Split first: the port's colon is still hidden.
	host, path := strings.Replace(parts[0], "%3A", ":", 1), parts[1:]
	if len(path) == 0 {
		path = []string{".well-known"}
	}
	return "https://" + host + "/" + strings.Join(path, "/") + "/did.json"
	// >>> starter
	// return "https://" + name + "/.well-known/did.json"
	// >>> wrong
	// name = strings.ReplaceAll(name, "%3A", ":")
	// if !strings.Contains(name, ":") {
	// 	name += ":.well-known"
	// }
	// return "https://" + strings.ReplaceAll(name, ":", "/") + "/did.json"
	// <<<
}

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Println(documentURL(lines.Text()))
	}
}
