package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/cmd/internal/clitest"
)

func init() {
	clitest.Programs["canned-model"] = cannedModel
	clitest.Commands["chat"] = chat
}

// cannedModel answers with the file that the header X-Reply names. The file's name
// is its status, a dash, and a word; a file that starts with "data:" is a stream.
func cannedModel() {
	listenAndPrint(func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.Header.Get("X-Reply"))
		reply, _ := os.ReadFile(name)
		if strings.HasPrefix(string(reply), "data:") {
			w.Header().Set("Content-Type", "text/event-stream")
			reply = []byte(strings.ReplaceAll(string(reply), "\n", "\n\n"))
		}
		var status int
		_, _ = fmt.Sscanf(name, "%d-", &status)
		w.WriteHeader(status)
		_, _ = w.Write(reply)
	})
}

// chat URL REPLY [REQUEST] calls a cannedModel with a key. With no request it is a GET.
func chat(ts *testscript.TestScript, _ bool, args []string) {
	method, body := http.MethodGet, ""
	if len(args) == 3 {
		method, body = http.MethodPost, ts.ReadFile(args[2])
	}
	req, err := http.NewRequest(method, args[0], strings.NewReader(body))
	ts.Check(err)
	req.Header.Set("Authorization", "Bearer sk-hunter2hunter2")
	req.Header.Set("Api-Key", "azure0hunter2hunter2")
	req.Header.Set("X-Reply", args[1])
	resp, err := http.DefaultClient.Do(req)
	ts.Check(err)
	defer resp.Body.Close()
	_, err = io.Copy(ts.Stdout(), resp.Body)
	ts.Check(err)
}
