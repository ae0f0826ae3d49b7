package model

// This file reads a request to a [Server]. It refuses what real providers refuse, so
// that a program's mistake shows before the program meets one.

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
)

// A chatRequest is a request that has been read and checked.
type chatRequest struct {
	host.Request
	mustCall             bool // tool_choice does not allow an answer
	stream, includeUsage bool
}

// A sentTool is an entry of "tools". A "tool_choice" that names a tool has the same shape.
type sentTool struct {
	Type     string
	Function struct {
		Name, Description string
		Parameters        json.RawMessage
	}
}

func readRequest(body []byte) (chatRequest, error) {
	var sent struct {
		Model         string
		Messages      []json.RawMessage
		Tools         []sentTool
		ToolChoice    json.RawMessage `json:"tool_choice"`
		N             int
		Format        struct{ Type string } `json:"response_format"`
		Stream        bool
		StreamOptions *struct {
			IncludeUsage bool `json:"include_usage"`
		} `json:"stream_options"`
	}
	if err := limit.CheckDepth(body); err != nil {
		return chatRequest{}, err
	}
	if err := decodeSent(body, &sent); err != nil {
		return chatRequest{}, err
	}
	switch {
	case sent.Model == "":
		return chatRequest{}, errors.New(`the request must name a "model"; any name will do`)
	case len(sent.Messages) == 0:
		return chatRequest{}, errors.New(`"messages" must be a list with at least one message`)
	case sent.StreamOptions != nil && !sent.Stream:
		return chatRequest{}, errors.New(`"stream_options" is allowed only when "stream" is true`)
	case sent.N > 1 || strings.HasPrefix(sent.Format.Type, "json"):
		return chatRequest{}, errors.New(`the stand-in writes one answer in plain text; leave out "n" and "response_format"`)
	}
	request := chatRequest{stream: sent.Stream, includeUsage: sent.StreamOptions != nil && sent.StreamOptions.IncludeUsage}
	if err := request.readMessages(sent.Messages); err != nil {
		return chatRequest{}, err
	}
	if err := request.readTools(sent.Tools); err != nil {
		return chatRequest{}, err
	}
	err := request.readToolChoice(sent.ToolChoice)
	return request, err
}

// decodeSent names a field of the wrong type in JSON's words, and not in Go's.
func decodeSent(data []byte, value any) error {
	err := json.Unmarshal(data, value)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case ok && wrong.Field != "":
		return fmt.Errorf("the field %q cannot be a JSON %.40s", strings.ToLower(wrong.Field), wrong.Value)
	case err != nil:
		return fmt.Errorf("a JSON object was expected, and this came: %.80q", data)
	}
	return nil
}

// readMessages also checks that each call is followed by its result, exactly once.
func (r *chatRequest) readMessages(sent []json.RawMessage) error {
	var system []string
	open := map[string]bool{} // the ids of the calls that have no result yet
	for i, data := range sent {
		message, err := readMessage(data)
		if err == nil {
			err = matchCalls(open, message)
		}
		if err != nil {
			return fmt.Errorf("in messages[%d]: %w", i, err)
		}
		if message.Role == "system" || message.Role == "developer" {
			system = append(system, message.Text)
		} else {
			r.Messages = append(r.Messages, message)
		}
	}
	r.System = strings.Join(system, "\n\n")
	return checkAllAnswered(open)
}

func matchCalls(open map[string]bool, message host.Message) error {
	if message.Role == host.RoleTool {
		if !open[message.CallID] {
			return fmt.Errorf(`the tool_call_id %.80q answers no open call; first send back the assistant's message with its "tool_calls"`, message.CallID)
		}
		delete(open, message.CallID)
		return nil
	}
	if err := checkAllAnswered(open); err != nil {
		return err
	}
	for _, call := range message.Calls {
		if call.ID == "" || open[call.ID] {
			return errors.New(`each tool call needs an "id" of its own`)
		}
		open[call.ID] = true
	}
	return nil
}

func checkAllAnswered(open map[string]bool) error {
	for id := range open {
		return fmt.Errorf(`the call %.80q has no result; a message with the role "tool" and this tool_call_id must follow it`, id)
	}
	return nil
}

func readMessage(data json.RawMessage) (host.Message, error) {
	var sent struct {
		Role      host.Role
		Content   any
		CallID    string `json:"tool_call_id"`
		ToolCalls []struct {
			Type     string
			Function struct {
				Name      string
				Arguments any
			}
		} `json:"tool_calls"`
	}
	if err := decodeSent(data, &sent); err != nil {
		return host.Message{}, err
	}
	if !slices.Contains([]host.Role{"system", "developer", host.RoleUser, host.RoleModel, host.RoleTool}, sent.Role) {
		return host.Message{}, fmt.Errorf("there is no role %.40q; use system, developer, user, assistant or tool", sent.Role)
	}
	hasOnlyCalls := sent.Role == host.RoleModel && sent.Content == nil && len(sent.ToolCalls) > 0
	if !hasOnlyCalls && !isContent(sent.Content) {
		return host.Message{}, errors.New(`"content" must be a string, or a list of parts such as {"type": "text", "text": "hi"}`)
	}
	if sent.Role != host.RoleModel {
		return host.Message{Role: sent.Role, Text: contentText(sent.Content), CallID: sent.CallID}, nil
	}
	for _, call := range sent.ToolCalls {
		if err := checkFunction(call.Type, call.Function.Name); err != nil {
			return host.Message{}, err
		}
		arguments, _ := call.Function.Arguments.(string)
		if !json.Valid([]byte(arguments)) {
			return host.Message{}, fmt.Errorf("the arguments of the call to %s must be a string that has JSON in it", call.Function.Name)
		}
	}
	return readReply(data)
}

func isContent(content any) bool {
	_, isText := content.(string)
	parts, _ := content.([]any)
	for _, part := range parts {
		fields, _ := part.(object)
		if fields["type"] == nil {
			return false
		}
	}
	return isText || len(parts) > 0
}

var functionName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)
})

func checkFunction(kind, name string) error {
	if kind != "function" || name == "" {
		return errors.New(`write each tool and each call as {"type": "function", "function": {"name": …}}`)
	}
	if !functionName().MatchString(name) {
		return fmt.Errorf("the tool name %.80q must be at most 64 letters, digits, _ or -", name)
	}
	return nil
}

func (r *chatRequest) readTools(sent []sentTool) error {
	if len(sent) > OpenAI.MaxTools() {
		return fmt.Errorf("the tools in one request are %w of %d", limit.ErrExceeded, OpenAI.MaxTools())
	}
	for _, tool := range sent {
		function := tool.Function
		if err := checkFunction(tool.Type, function.Name); err != nil {
			return err
		}
		if len(function.Parameters) > 0 && function.Parameters[0] != '{' {
			return fmt.Errorf(`the "parameters" of the tool %s must be a JSON Schema, which is an object`, function.Name)
		}
		if slices.ContainsFunc(r.Tools, func(other *mcp.Tool) bool { return other.Name == function.Name }) {
			return fmt.Errorf("two tools in the request have the name %s", function.Name)
		}
		r.Tools = append(r.Tools, &mcp.Tool{Name: function.Name, Description: function.Description, InputSchema: function.Parameters})
	}
	return nil
}

// readToolChoice keeps only the tools that the model may call.
func (r *chatRequest) readToolChoice(choice json.RawMessage) error {
	switch string(choice) {
	case "", "null", `"auto"`:
		return nil
	case `"none"`:
		r.Tools = nil
		return nil
	case `"required"`:
	default:
		var named sentTool
		_ = json.Unmarshal(choice, &named) // Any other shape names no tool.
		r.Tools = slices.DeleteFunc(r.Tools, func(tool *mcp.Tool) bool { return tool.Name != named.Function.Name })
	}
	if len(r.Tools) == 0 {
		return errors.New(`"tool_choice" must be "none" or "auto" or, if there are tools, "required" or one of them`)
	}
	r.mustCall = true
	return nil
}
