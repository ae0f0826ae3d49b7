package mcpserve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	quickjson "github.com/segmentio/encoding/json"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

const maxBatch = 1024 // messages

// A batch holds the messages of one line or one HTTP body. Most hold just one.
type batch struct {
	isArray  bool              // they came in an array, which revision 2025-03-26 allows
	messages []jsonrpc.Message // the valid ones, for the SDK
	replies  [][]byte          // for the client: at first, an error for each invalid one
}

// trim removes the byte order mark and the spaces that shells and editors add.
func trim(data []byte) []byte {
	return bytes.TrimSpace(decode.TrimBOM(data))
}

// parse reads the messages in data, and makes an error reply for each bad one.
func parse(data []byte) (b batch) {
	if len(data) > MaxMessage {
		b.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is over %d bytes", MaxMessage))
		return b
	}
	data = trim(data)
	if err := limit.CheckDepth(data); err != nil {
		b.refuseTooDeep(data, err)
		return b
	}

	var items []json.RawMessage
	b.isArray = bytes.HasPrefix(data, []byte("[")) && json.Unmarshal(data, &items) == nil && len(items) > 0
	switch {
	case !b.isArray:
		b.add(data)
	case len(items) > maxBatch:
		b.isArray = false // One error answers the whole array.
		b.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the batch has over %d messages", maxBatch))
	default:
		for _, item := range items {
			b.add(item)
		}
	}
	return b
}

// rawMessage holds the fields of a message exactly as they were sent.
type rawMessage struct {
	ID, Method, Result, Error json.RawMessage
}

func (m rawMessage) isResponse() bool {
	return m.Method == nil && (m.Result != nil || m.Error != nil)
}

// add checks one message. The SDK's decoder alone would ignore text after the
// message, answer id 1.5 as id 1, and never answer a request whose id is null.
func (b *batch) add(data []byte) {
	msg, decodeErr := jsonrpc.DecodeMessage(data)
	var raw rawMessage
	if isSyntaxError(quickjson.Unmarshal(data, &raw)) {
		b.refuse(nil, jsonrpc.CodeParseError, "not JSON; send each message on one line, in UTF-8")
		return
	}
	switch {
	case raw.isResponse():
		// A bad response gets no error, since that could start an endless exchange.
		if decodeErr == nil {
			b.messages = append(b.messages, msg)
		}
	case raw.ID != nil && !isValidID(raw.ID):
		b.refuse(nil, jsonrpc.CodeInvalidRequest, "the id must be a string, or an integer that fits in 64 bits")
	case decodeErr != nil || raw.Method == nil:
		b.refuse(raw.ID, jsonrpc.CodeInvalidRequest, `not a request, like {"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	default:
		b.messages = append(b.messages, msg)
	}
}

// refuseTooDeep answers with the request's id if that can be read. It uses
// encoding/json, which stays fast and safe at any depth.
func (b *batch) refuseTooDeep(data []byte, reason error) {
	var raw rawMessage
	switch {
	case isSyntaxError(json.Unmarshal(data, &raw)):
		b.refuse(nil, jsonrpc.CodeParseError, reason.Error())
	case raw.isResponse() || !isValidID(raw.ID):
		b.refuse(nil, jsonrpc.CodeInvalidRequest, reason.Error())
	default:
		b.refuse(raw.ID, jsonrpc.CodeInvalidRequest, reason.Error())
	}
}

func (b *batch) refuse(id json.RawMessage, code int64, message string) {
	b.replies = append(b.replies, errorReply(id, code, message))
}

// request returns the batch's message if that is a single request, or else nil.
func (b *batch) request() *jsonrpc.Request {
	if b.isArray || len(b.messages) != 1 {
		return nil
	}
	req, _ := b.messages[0].(*jsonrpc.Request)
	return req
}

// errorReply encodes an error response. A nil id is sent as null, as JSON-RPC
// requires when the request's id could not be read.
func errorReply(id json.RawMessage, code int64, message string) []byte {
	type response struct {
		Version string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Error   jsonrpc.Error   `json:"error"`
	}
	reply, _ := json.Marshal(response{ // This cannot fail, because id is valid JSON.
		Version: "2.0",
		ID:      id,
		Error:   jsonrpc.Error{Code: code, Message: message},
	})
	return reply
}

func isValidID(id json.RawMessage) bool {
	_, err := strconv.ParseInt(string(id), 10, 64)
	return err == nil || bytes.HasPrefix(id, []byte(`"`))
}

func isSyntaxError(err error) bool {
	_, ok := errors.AsType[*json.SyntaxError](err)
	return ok
}
