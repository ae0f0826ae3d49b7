// Sign prints the signature base of a request. That is the text which the
// sender signs, and which the receiver builds again to check the signature.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/url"
	"os"
	"strings"

	"example.com/protocols/anp/auth"
)

// A request is an HTTP request, with the list of its parts that are signed.
type request struct {
	Method, URL, Body string
	Components        []string // such as "@method" and "content-digest"
	Params            string   // as in the Signature-Input header, after "sig1="
}

// signatureBase returns the text to sign. values has the value of each component.
func signatureBase(req request, values map[string]string) string {
	var text strings.Builder

	// >>> solution
	for _, name := range req.Components {
		fmt.Fprintf(&text, "%q: %s\n", name, values[name])
	}
	text.WriteString(`"@signature-params": ` + req.Params)
	// >>> starter todo
	// text.WriteString(req.Method + " " + req.URL)
	// <<<

	return text.String()
}

func main() {
	var req request
	if err := json.NewDecoder(os.Stdin).Decode(&req); err != nil {
		log.Fatal(err)
	}
	target, err := url.Parse(req.URL)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(signatureBase(req, map[string]string{
		"@method":        req.Method,
		"@target-uri":    req.URL,
		"@authority":     target.Host,
		"content-digest": auth.Digest([]byte(req.Body)),
	}))
}
