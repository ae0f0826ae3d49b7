package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"

	"example.com/protocols/cmd/internal/clitest"
)

func init() { clitest.Programs["document-agent"] = documentAgent }

// documentAgent serves the script's files, with its own URL in place of ORIGIN.
// It refuses every call for want of an A2A extension.
func documentAgent() {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		data, err := os.ReadFile(path.Base(r.URL.Path))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, strings.ReplaceAll(string(data), "ORIGIN", "http://"+r.Host))
	})
	mux.HandleFunc("POST /rpc", func(w http.ResponseWriter, r *http.Request) {
		call := struct{ ID json.RawMessage }{ID: json.RawMessage("null")}
		_ = json.NewDecoder(r.Body).Decode(&call)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,"error":{"code":-32008,"message":"extension required"}}`, call.ID)
	})
	fmt.Println(httptest.NewServer(mux).URL)
	select {}
}
