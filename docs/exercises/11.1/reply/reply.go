// Reply answers JSON-RPC requests, one a line, with no SDK.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
)

// A request is a call of the method echo. A client may have many calls in
// flight, and the id is all it has to tell the answers apart.
type request struct {
	// >>> solution
	ID json.RawMessage `json:"id"` // The very bytes, whatever they mean.
	// >>> starter
	// ID int `json:"id"`
	// >>> wrong
	// ID any `json:"id"`
	// <<<

	Params struct {
		Text string `json:"text"`
	} `json:"params"`
}

func main() {
	out := json.NewEncoder(os.Stdout) // It ends each message with a newline.
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var req request
		response := map[string]any{"jsonrpc": "2.0", "id": nil}
		if err := json.Unmarshal(lines.Bytes(), &req); err != nil {
			response["error"] = map[string]any{"code": -32700, "message": err.Error()}
		} else {
			response["id"], response["result"] = req.ID, req.Params.Text
		}
		if err := out.Encode(response); err != nil {
			log.Fatal(err)
		}
	}
}
