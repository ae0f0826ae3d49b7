package shape

// This file has the shapes of single values, and the JSON-RPC envelope.

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"example.com/protocols/mcp/decode"
)

func text(v *value)      { v.expect(v.Type == gjson.String, "string") }
func boolean(v *value)   { v.expect(v.IsBool(), "boolean") }
func number(v *value)    { v.expect(v.Type == gjson.Number, "number") }
func integer(v *value)   { v.expect(isInteger(v), "integer") }
func count(v *value)     { v.expect(isInteger(v) && v.Num >= 0, "integer ≥ 0") }
func anyObject(v *value) { v.expect(v.IsObject(), "object") }
func anything(v *value)  { v.expect(v.Exists(), "JSON") }

var texts = arrayOf(text)

func isInteger(v *value) bool {
	return v.Type == gjson.Number && v.Num == math.Trunc(v.Num)
}

func fraction(v *value) {
	inRange := v.Num >= 0 && v.Num <= 1
	v.expect(v.Type == gjson.Number && inRange, "0 ≤ number ≤ 1")
}

func textOrInteger(v *value) {
	v.expect(v.Type == gjson.String || isInteger(v), "string | integer")
}

// protoInteger is an int32 of Protocol Buffers, which JSON may carry as a string.
func protoInteger(v *value) {
	_, err := strconv.ParseInt(v.String(), 10, 32)
	v.expect(err == nil, "integer")
}

var uriScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

func uri(v *value) { v.expect(uriScheme.MatchString(v.Str), "URI (scheme:…)") }

// base64Text is bytes in the standard Base64 alphabet.
func base64Text(v *value) { expectBase64(v, " -_") }

// protoBytes is bytes of Protocol Buffers, in either of the two Base64 alphabets.
func protoBytes(v *value) { expectBase64(v, " ") }

// expectBase64 refuses some characters that our own clients accept. It does not
// insist on the padding, because decoders do not.
func expectBase64(v *value, forbidden string) {
	_, err := decode.Base64(v.Str)
	isBase64 := err == nil && !strings.ContainsAny(v.Str, forbidden)
	v.expect(v.Type == gjson.String && isBase64, "string (Base64)")
}

const exampleTime = `"2027-01-02T10:30:00Z"`

func utcTime(v *value) {
	_, err := time.Parse(time.RFC3339, v.Str)
	v.expect(err == nil && strings.HasSuffix(v.Str, "Z"), exampleTime)
}

// advisedTime is a string that should be a time with a zone, and need not be.
func advisedTime(v *value) {
	if v.expect(v.Type == gjson.String, "string") {
		_, err := time.Parse(time.RFC3339, v.Str)
		v.asWarning().expect(err == nil, exampleTime)
	}
}

var rpcVersion = required("jsonrpc", oneOf("2.0"))

// rpcResponse leaves the id alone: only the request can say what it should be.
var rpcResponse = allOf(
	object(rpcVersion),
	exactlyOne(
		when("result", anything),
		when("error", object(required("code", integer), required("message", text))),
	),
)

var rpcRequest = object(
	rpcVersion,
	optional("id", textOrInteger),
	required("method", text),
)

// A protocol gives the shapes of one protocol's messages, by method.
type protocol struct {
	params  map[string]shape
	results map[string]shape
}

// message is a JSON-RPC message. For a response, method is that of its request.
func (p protocol) message(method string) shape {
	return func(v *value) {
		v = v.under("rpc.envelope")
		fields := v.fields()
		if fields["method"].Exists() {
			rpcRequest(v)
			params, ok := p.params[fields["method"].Str]
			if ok {
				params(v.child("params", fields["params"]))
			}
			return
		}

		// The envelope is plain JSON-RPC, where null is not the same as absent.
		protoJSON := v.walk.protoJSON
		v.walk.protoJSON = false
		rpcResponse(v)
		v.walk.protoJSON = protoJSON

		result, ok := p.results[method]
		if ok && fields["result"].Exists() && !fields["error"].IsObject() {
			result(v.child("result", fields["result"]))
		}
	}
}
