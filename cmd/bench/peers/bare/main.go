// Bare is the least that a Go web server can be, to compare build times with.
package main

import (
	"log"
	"net/http"
)

func main() { log.Fatal(http.ListenAndServe("127.0.0.1:0", nil)) }
