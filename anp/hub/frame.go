package hub

// This file reads and writes the JSON-RPC frames that wire.go describes.

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/message"
)

// A frame is whatever may arrive: a request, a notification or a response.
type frame struct {
	agent.Request
	Result jsontext.Value `json:"result"`
	Error  *agent.Error   `json:"error"`
}

// A Conn carries whole WebSocket messages. You can wrap it, for example to
// record them. One read and one write may run at the same time.
type Conn interface {
	ReadMessage() ([]byte, error)
	WriteMessage([]byte) error
}

// parseRequest reads a request to the hub. Even with an error, the request has
// the ID for the response: its own, or nil if it has no valid one.
func parseRequest(data []byte) (agent.Request, error) {
	var req agent.Request
	err := json.Unmarshal(data, &req)
	tooDeep := fetch.CheckDepth(data)
	if err != nil && tooDeep != nil { // The decoder has a far higher limit of its own.
		return agent.Request{}, &agent.Error{Code: agent.CodeInvalidRequest, Message: tooDeep.Error()}
	}
	if _, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return agent.Request{}, &agent.Error{Code: agent.CodeParse, Message: fmt.Sprintf("the frame is not JSON: %.200v", err)}
	}
	if jsontext.Value(data).Kind() == '[' {
		return agent.Request{}, message.BatchNotSupported.Errorf("send one request in each frame")
	}
	if err != nil || req.JSONRPC != "2.0" {
		return agent.Request{}, &agent.Error{Code: agent.CodeInvalidRequest, Message: `send one object with "jsonrpc": "2.0", "id" and "method"`}
	}
	idLength := len(req.ID) - len(`""`)
	if idLength < 1 || idLength > message.MaxID || req.ID[0] != '"' {
		return agent.Request{}, message.InvalidRequestID.Errorf("the id must be a string of 1 to %d bytes", message.MaxID)
	}
	if tooDeep != nil {
		return req, &agent.Error{Code: agent.CodeInvalidRequest, Message: tooDeep.Error()}
	}
	return req, nil
}

// encodeRequest and encodeNotification put params, which is JSON, into a frame
// without changing it.
func encodeRequest(id, method string, params []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"method":"%s","params":%s}`, id, method, params)
}

func encodeNotification(method string, params []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","method":"%s","params":%s}`, method, params)
}

// encodeResponse returns a response with err if there is one, and else with result.
func encodeResponse(id []byte, result any, err error) []byte {
	if err != nil {
		return encode(agent.Response{JSONRPC: "2.0", ID: id, Error: agent.ErrorFor(err)})
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":%s}`, id, encode(result))
}

// encode is for our own types, which cannot fail.
func encode(v any) []byte {
	// An error's text may have any bytes. Deterministic sorts the keys of maps.
	data, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	return data
}
