package wire

// This file reads the body of a frame.

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/mcp/decode"
)

// MethodAndID returns the method of a JSON-RPC message, and its id as it was
// written. Each is empty if the message has none, or is not a JSON object.
func MethodAndID(body string) (method, id string) {
	if !strings.HasPrefix(strings.TrimSpace(body), "{") {
		return "", ""
	}
	return shortCopy(gjson.Get(body, "method").Str), shortCopy(gjson.Get(body, "id").Raw)
}

// EventData returns the data of a body that is one server-sent event. It returns
// any other body as it is.
func EventData(body string) string {
	if strings.HasPrefix(body, "{") {
		return body
	}
	event, err := decode.NewEventReader(strings.NewReader(body)).Next()
	if err != nil || event.Data == nil {
		return body
	}
	return string(event.Data)
}

// failedStates are the states of a task that has failed, in A2A 1.0 and 0.3.
var failedStates = []string{"TASK_STATE_FAILED", "TASK_STATE_REJECTED", "failed", "rejected"}

// Failure reports whether a JSON-RPC response is an error, a tool's error or a
// failed task. If so, path leads to the field that tells a reader most about it.
func Failure(response gjson.Result) (path string, failed bool) {
	if response.Get("error").Exists() {
		return "error.message", true
	}
	if response.Get("result.isError").Bool() {
		return "result.isError", true
	}
	for _, task := range []string{"result", "result.task", "result.statusUpdate"} {
		if slices.Contains(failedStates, response.Get(task+".status.state").Str) {
			return task + ".status.message.parts.0.text", true
		}
	}
	return "", false
}
