// Reply answers JSON-RPC requests, one a line, with no SDK.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
)

// A request is a call of the method echo. A client may send many requests
// without waiting, and uses the id to match each response to its request.
type request struct {
	// >>> solution
	ID json.RawMessage `json:"id"` // RawMessage keeps the bytes as they were sent.
	// >>> starter todo
	// ID int `json:"id"`
	// <<<

	Params struct {
		Text string `json:"text"`
	} `json:"params"`
}

func main() {
	out := json.NewEncoder(os.Stdout) // It ends each message with a newline.
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		var req request
		response := map[string]any{"jsonrpc": "2.0", "id": nil}
		if err := json.Unmarshal(lines.Bytes(), &req); err != nil {
			response["error"] = map[string]any{"code": -32700, "message": err.Error()}
		} else {
			response["id"] = req.ID
			response["result"] = req.Params.Text
		}
		if err := out.Encode(response); err != nil {
			log.Fatal(err)
		}
	}
}
