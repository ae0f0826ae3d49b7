package probe

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
)

// A Reply is one exchange as it crossed the wire.
//
// Its assertions return Err if there was no answer, so a check needs no error
// handling of its own. Combine several of them with [check.First].
type Reply struct {
	Sent    string      // the request as evidence; over HTTP, with its URL and headers
	Request string      // the body of the request
	Body    string      // for an event stream, the data of the last event
	Events  []string    // the data of each event of a stream
	Status  int         // 0 unless over HTTP
	Header  http.Header // of the response
	Err     error       // why there is no answer

	// What a client needs in order to resume an event stream.
	lastEventID string
	retry       string // in milliseconds
}

// Get finds a value in the body by its gjson path, such as "result.tools.0.name".
// The value's Raw field has the exact bytes, so big numbers are not rounded.
func (r Reply) Get(path string) gjson.Result {
	if !json.Valid([]byte(r.Body)) { // gjson would guess at broken JSON.
		return gjson.Result{}
	}
	return gjson.Get(r.Body, path)
}

// Items returns one reply for each element of an array, so that evidence shows
// only the element at fault. It stops after [MaxItems].
func (r Reply) Items(path string) []Reply {
	list := r.Get(path)
	if !list.IsArray() {
		return nil
	}
	var items []Reply
	list.ForEach(func(_, item gjson.Result) bool {
		items = append(items, Reply{Sent: r.Sent, Body: item.Raw})
		return len(items) < MaxItems
	})
	return items
}

// IsResponse reports whether the body is meant as a JSON-RPC response, even a
// faulty one, and not as a request or a notification.
func (r Reply) IsResponse() bool {
	message := r.Get("@this")
	if message.Get("method").Exists() {
		return false
	}
	if r.Status >= http.StatusBadRequest && !message.Get("jsonrpc").Exists() {
		return false // It is an error page, such as {"error":"not found"}.
	}
	hasOutcome := message.Get("result").Exists() || message.Get("error").Exists()
	hasID := message.Get("id").Exists()
	if message.Get("jsonrpc").Exists() {
		return hasOutcome || hasID
	}
	return hasOutcome && hasID // A log line in JSON may well have one of the two.
}

// Expect reports the reply as wrong unless ok. Want says what would be right.
func (r Reply) Expect(ok bool, want string) error {
	if r.Err != nil || ok {
		return r.Err
	}
	return &check.Problem{Evidence: check.Evidence{Sent: r.Sent, Got: r.got(), Want: want}}
}

// Equal expects the value at path to be one of the values.
func (r Reply) Equal(path string, values ...any) error {
	got := r.Get(path)
	var wants []string
	for _, value := range values {
		want := gjson.Parse(Encode(value))
		if SameValue(got, want) {
			return r.Err
		}
		wants = append(wants, want.Raw)
	}
	return r.Expect(false, path+" = "+strings.Join(wants, " | "))
}

// SameValue reports whether two JSON values are both there and equal. It takes
// 3.0 for 3, and "\u0061" for "a".
func SameValue(a, b gjson.Result) bool {
	if !a.Exists() || !b.Exists() {
		return false
	}
	return a.Type == b.Type && a.String() == b.String()
}

// Has expects each field, written as "path: type", to be there. The types are
// string, number, boolean, array and object.
func (r Reply) Has(fields ...string) error {
	var missing []string
	for _, field := range fields {
		path, want, _ := strings.Cut(field, ": ")
		if typeOf(r.Get(path)) != want {
			missing = append(missing, field)
		}
	}
	return r.Expect(len(missing) == 0, strings.Join(missing, ", "))
}

func typeOf(value gjson.Result) string {
	switch {
	case value.Type == gjson.String:
		return "string"
	case value.Type == gjson.Number:
		return "number"
	case value.IsBool():
		return "boolean"
	case value.IsArray():
		return "array"
	case value.IsObject():
		return "object"
	}
	return "null"
}

// HasStatus expects an HTTP status. A reply that did not come over HTTP passes.
func (r Reply) HasStatus(status int) error {
	return r.Expect(r.Status == 0 || r.Status == status, fmt.Sprint("HTTP ", status))
}

// Object is a JSON object to send.
type Object = map[string]any

// Encode returns a value as JSON. It is for values that the checks write
// themselves, which always encode.
func Encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// JSONRPCRequest writes a JSON-RPC request. With a nil id it is a notification.
func JSONRPCRequest(id any, method string, params Object) string {
	type request struct {
		JSONRPC string `json:"jsonrpc"`
		ID      any    `json:"id,omitempty"`
		Method  string `json:"method"`
		Params  Object `json:"params,omitempty"`
	}
	return Encode(request{JSONRPC: "2.0", ID: id, Method: method, Params: params})
}
