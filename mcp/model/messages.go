package model

// This file turns the loop's messages into those of Chat Completions, and back.

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
)

// An object is a JSON object to send.
type object = map[string]any

// writeMessages returns the "messages" field of a request. nameOf gives the name by
// which the model knows a tool.
func writeMessages(request host.Request, nameOf func(string) string, withImages bool) []object {
	messages := []object{{"role": "system", "content": request.System}}
	var images []object
	for i, message := range request.Messages {
		messages = append(messages, writeMessage(withValidArguments(message), nameOf))
		if withImages {
			for _, image := range imagesIn(message) {
				images = append(images, imagePart(image))
			}
		}
		// A tool's message can hold only text. So the images of a turn's results
		// follow the last of them, in a message from the user.
		isLastResult := i+1 == len(request.Messages) || request.Messages[i+1].Role != host.RoleTool
		if isLastResult && len(images) > 0 {
			caption := object{"type": "text", "text": "These images are from the tool results above."}
			messages = append(messages, object{"role": "user", "content": append([]object{caption}, images...)})
			images = nil
		}
	}
	return messages
}

func writeMessage(message host.Message, nameOf func(string) string) object {
	written := object{"role": message.Role, "content": message.Text}
	switch message.Role {
	case host.RoleTool:
		written["tool_call_id"] = message.CallID
		if message.IsError {
			written["content"] = "Error: " + message.Text // This format has no flag for errors.
		}
	case host.RoleModel:
		var calls []object
		for _, call := range message.Calls {
			calls = append(calls, writeCall(call, nameOf))
		}
		if len(calls) > 0 {
			written["tool_calls"] = calls
		}
		addExtra(written, message.Extra)
	}
	return written
}

// withValidArguments replaces a call's broken JSON, which the call's result quotes. Some
// endpoints, such as vLLM, refuse a history that has their own model's broken JSON.
func withValidArguments(message host.Message) host.Message {
	message.Calls = slices.Clone(message.Calls)
	for i, call := range message.Calls {
		if !call.HasValidArguments() {
			message.Calls[i].Arguments = "{}"
		}
	}
	return message
}

// writeCall writes a call in the strict form, whatever form the model gave it.
func writeCall(call host.Call, nameOf func(string) string) object {
	written := object{"id": call.ID, "type": "function", "function": object{"name": nameOf(call.Name), "arguments": call.Arguments}}
	addExtra(written, call.Extra)
	return written
}

func addExtra(written object, extra map[string]json.RawMessage) {
	for name, value := range extra {
		written[name] = value
	}
}

func imagePart(image *mcp.ImageContent) object {
	address := "data:" + image.MIMEType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
	return object{"type": "image_url", "image_url": object{"url": address}}
}

// imagesIn returns those images of a tool's result that have a type which models read.
func imagesIn(message host.Message) []*mcp.ImageContent {
	if message.Result == nil {
		return nil
	}
	var images []*mcp.ImageContent
	for _, content := range message.Result.Content {
		var mediaType string
		var data []byte
		switch content := content.(type) {
		case *mcp.ImageContent:
			mediaType, data = content.MIMEType, content.Data
		case *mcp.EmbeddedResource:
			resource := cmp.Or(content.Resource, &mcp.ResourceContents{})
			mediaType, data = resource.MIMEType, resource.Blob
		}
		if len(data) > 0 && slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, mediaType) {
			images = append(images, &mcp.ImageContent{MIMEType: mediaType, Data: data})
		}
	}
	return images
}

// readReply reads a model's message. Fields that we do not know are kept in Extra,
// because a reasoning model wants its own fields sent back.
func readReply(data json.RawMessage) (host.Message, error) {
	var fields map[string]json.RawMessage
	var known struct {
		Content   any
		ToolCalls []json.RawMessage `json:"tool_calls"`
	}
	if err := errors.Join(json.Unmarshal(data, &fields), json.Unmarshal(data, &known)); err != nil {
		return host.Message{}, err
	}
	if _, ok := known.Content.([]any); !ok { // A list of parts may have the reasoning in it.
		delete(fields, "content")
	}
	reply := host.Message{
		Role:  host.RoleModel,
		Text:  strings.TrimSpace(contentText(known.Content)),
		Extra: otherFields(fields, "role", "tool_calls", "refusal", "annotations"),
	}
	for _, data := range known.ToolCalls {
		call, err := readCall(data)
		if err != nil {
			return host.Message{}, err
		}
		reply.Calls = append(reply.Calls, call)
	}
	return reply, nil
}

func readCall(data json.RawMessage) (host.Call, error) {
	var fields map[string]json.RawMessage
	var known struct {
		ID       any
		Function struct {
			Name      string
			Arguments json.RawMessage
		}
	}
	if err := errors.Join(json.Unmarshal(data, &fields), json.Unmarshal(data, &known)); err != nil {
		return host.Call{}, err
	}
	// OpenAI sends the arguments as JSON inside a string. Some others send the object itself.
	var arguments string
	if err := json.Unmarshal(known.Function.Arguments, &arguments); err != nil {
		arguments = string(known.Function.Arguments)
	}
	id, _ := known.ID.(string)
	return host.Call{
		ID:        id,
		Name:      known.Function.Name,
		Arguments: cmp.Or(strings.TrimSpace(arguments), "{}"),
		Extra:     otherFields(fields, "id", "type", "function", "index"),
	}, nil
}

// otherFields returns the fields that are not null and not among the known ones. It leaves
// out one that is nested too deeply to be stored in a task.
func otherFields(fields map[string]json.RawMessage, known ...string) map[string]json.RawMessage {
	maps.DeleteFunc(fields, func(name string, value json.RawMessage) bool {
		return slices.Contains(known, name) || string(value) == "null" || limit.IsDeeperThan(value, limit.MaxDepth/2)
	})
	return fields
}

// contentText returns the text of a message's content, which is a string or a list of parts.
func contentText(content any) string {
	text, _ := content.(string)
	parts, _ := content.([]any)
	var all strings.Builder
	all.WriteString(text)
	for _, part := range parts {
		fields, _ := part.(object)
		partText, _ := fields["text"].(string)
		if fields["type"] == "text" {
			all.WriteString(partText)
		}
	}
	return all.String()
}
