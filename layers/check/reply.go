package check

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Reply is one exchange as it crossed the wire.
//
// Its assertions return Err if there was no answer, so a check needs no error
// handling of its own, and several of them chain with [cmp.Or].
type Reply struct {
	Sent   string
	Body   string      // of an event stream, the last event's data
	Events []string    // the data of each event of a stream
	Status int         // 0 unless over HTTP
	Header http.Header // of the response
	Err    error       // why there is no answer
}

// Get finds a value in the body by its gjson path, such as "result.tools.0.name".
// Its Raw field has the very bytes, so big numbers are not rounded.
func (r Reply) Get(path string) gjson.Result {
	if !json.Valid([]byte(r.Body)) { // gjson would guess, and has no limit on nesting
		return gjson.Result{}
	}
	return gjson.Get(r.Body, path)
}

// Items narrows the reply to each element of an array, so that evidence shows
// the one element at fault.
func (r Reply) Items(path string) []Reply {
	var items []Reply
	if list := r.Get(path); list.IsArray() {
		for _, item := range list.Array() {
			items = append(items, Reply{Sent: r.Sent, Body: item.Raw})
		}
	}
	return items
}

// Expect reports the reply as wrong unless ok. Want says what would be right.
func (r Reply) Expect(ok bool, want string) error {
	if r.Err != nil || ok {
		return r.Err
	}
	got := strings.TrimSpace(r.Body)
	if r.Status != 0 {
		got = strings.TrimSpace(fmt.Sprintf("HTTP %d %s", r.Status, got))
	}
	return &Problem{Evidence: Evidence{Sent: r.Sent, Got: got, Want: want}}
}

// Equal expects the value at path to be one of the values.
func (r Reply) Equal(path string, values ...any) error {
	got, ok := r.Get(path), false
	var wants []string
	for _, v := range values {
		want := gjson.Parse(encode(v))
		ok = ok || got.Raw == want.Raw || got.Type == want.Type && got.String() == want.String() && got.Exists()
		wants = append(wants, want.Raw)
	}
	return r.Expect(ok, path+" = "+strings.Join(wants, " | "))
}

// Has expects each field, written "path: type", to be there. The types are
// string, number, boolean, array and object.
func (r Reply) Has(fields ...string) error {
	missing := slices.DeleteFunc(slices.Clone(fields), func(field string) bool {
		path, want, _ := strings.Cut(field, ": ")
		v := r.Get(path)
		return map[string]bool{
			"string": v.Type == gjson.String, "number": v.Type == gjson.Number,
			"boolean": v.IsBool(), "array": v.IsArray(), "object": v.IsObject(),
		}[want]
	})
	return r.Expect(len(missing) == 0, strings.Join(missing, ", "))
}

// HasStatus expects an HTTP status. A reply that came another way has none to be wrong.
func (r Reply) HasStatus(status int) error {
	return r.Expect(r.Status == 0 || r.Status == status, fmt.Sprint("HTTP ", status))
}

// Object is a JSON object to send.
type Object = map[string]any

// encode is for values that the checks themselves write, which always marshal.
func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

// each returns the first problem that test finds among the replies.
func each(replies []Reply, test func(Reply) error) error {
	for _, r := range replies {
		if err := test(r); err != nil {
			return err
		}
	}
	return nil
}
