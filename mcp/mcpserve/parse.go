package mcpserve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	quickjson "github.com/segmentio/encoding/json"
)

// A parcel is what came in one line or one HTTP body.
type parcel struct {
	batch    bool              // an array, which revision 2025-03-26 allows
	messages []jsonrpc.Message // for the SDK
	replies  [][]byte          // for the client: at first, the refusals
}

// trim drops what shells and editors put around a message.
func trim(data []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
}

// parse sorts data into messages and refusals. It never fails.
func parse(data []byte) (p parcel) {
	if len(data) > MaxMessage {
		p.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is over %d bytes", MaxMessage))
		return p
	}
	data = trim(data)
	var batch []json.RawMessage
	switch {
	case !bytes.HasPrefix(data, []byte("[")) || json.Unmarshal(data, &batch) != nil || len(batch) == 0:
		p.add(data)
	case len(batch) > maxOpen:
		p.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the batch has over %d messages", maxOpen))
	default:
		p.batch = true
		for _, item := range batch {
			p.add(item)
		}
	}
	return p
}

// add takes one message. The SDK's decoder is not enough: it overlooks trailing
// text, answers id 1.5 as id 1, and meets id null or no method with silence.
func (p *parcel) add(data []byte) {
	msg, err := jsonrpc.DecodeMessage(data)
	unmarshal := json.Unmarshal
	if err == nil { // The SDK's parser is quicker, and safe once the depth is known.
		unmarshal = quickjson.Unmarshal
	}
	var sent struct{ ID, Method, Result, Error json.RawMessage }
	if _, bad := errors.AsType[*json.SyntaxError](unmarshal(data, &sent)); bad {
		p.refuse(nil, jsonrpc.CodeParseError, "not JSON; send each message on one line, in UTF-8")
		return
	}
	isResponse := sent.Method == nil && (sent.Result != nil || sent.Error != nil)
	switch {
	case isResponse && err != nil:
		// Answering a response could start an endless exchange.
	case !isResponse && sent.ID != nil && !isID(sent.ID):
		p.refuse(nil, jsonrpc.CodeInvalidRequest, "the id must be a string or an integer")
	case !isResponse && (err != nil || sent.Method == nil):
		p.refuse(sent.ID, jsonrpc.CodeInvalidRequest, `not a request, like {"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	default:
		p.messages = append(p.messages, msg)
	}
}

func isID(id json.RawMessage) bool {
	_, err := strconv.ParseInt(string(id), 10, 64)
	return err == nil || id[0] == '"'
}

// refuse adds an error response. JSON-RPC wants id null where none was read.
func (p *parcel) refuse(id json.RawMessage, code int64, message string) {
	reply, _ := json.Marshal(struct {
		Version string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Error   jsonrpc.Error   `json:"error"`
	}{"2.0", id, jsonrpc.Error{Code: code, Message: message}})
	p.replies = append(p.replies, reply)
}
