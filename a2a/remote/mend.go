package remote

// This file mends the JSON of tasks, messages and updates, so that the SDK can decode it.
//
// A field that only describes the answer, such as a timestamp, is left empty if
// it cannot be mended. A field that holds the answer is an error if it cannot be
// mended, because the caller must never take a part of an answer for the whole.

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// A mender mends the replies to one call.
type mender struct {
	*call
	binding     binding
	wantsStream bool // the SDK expects a stream, and not one reply
}

// errUnknownEvent is the error of an event that is none of the four kinds.
var errUnknownEvent = errors.New("the result has no task, message, statusUpdate or artifactUpdate")

// mendResult mends what the call's method returns.
func (m mender) mendResult(path string, result any) (object, error) {
	fields := fieldsOf(result)
	switch m.method {
	case "ListTasks":
		return m.mendObject(path, "page", fields)
	case "GetTask", "CancelTask":
		if fields["task"] != nil { // Some agents wrap it, as they do for SendMessage.
			path = joinPath(path, "task")
			fields = fieldsOf(fields["task"])
		}
		if fields["id"] == nil && fields["status"] == nil {
			return nil, errors.New("the result is not a task: it has no id and no status")
		}
		return m.mendObject(path, "task", fields)
	}

	kind, wrapper := eventKind(fields)
	isUpdate := kind == "statusUpdate" || kind == "artifactUpdate"
	switch {
	case kind == "":
		return nil, errUnknownEvent
	case isUpdate && !m.wantsStream:
		return nil, errors.New("the result is neither a task nor a message")
	case wrapper != "":
		path = joinPath(path, wrapper)
		result = fields[wrapper]
	}
	event, err := m.mendObject(path, kind, result)
	if m.binding == legacyJSONRPC {
		return event, err
	}
	return object{kind: event}, err
}

// eventKind returns the kind of event in a result, and the field that wraps it, if any.
func eventKind(result object) (kind, wrapper string) {
	// 1.0 puts the event in a field that names its kind.
	for _, kind := range []string{"task", "statusUpdate", "artifactUpdate", "message"} {
		if result[kind] != nil {
			return kind, kind
		}
	}
	// 0.3 has a field "kind". Some agents leave it out, so the other fields count too.
	switch {
	case result["msg"] != nil: // 0.3's REST binding
		return "message", "msg"
	case result["kind"] == "task":
		return "task", ""
	case result["kind"] == "artifact-update", result["artifact"] != nil:
		return "artifactUpdate", ""
	case result["kind"] == "message", result["parts"] != nil:
		return "message", ""
	case result["kind"] == "status-update", result["taskId"] != nil:
		return "statusUpdate", ""
	case result["status"] != nil:
		return "task", ""
	}
	return "", ""
}

// fieldNames has the fields of each kind of object.
var fieldNames = map[string][]string{
	"page":           {"tasks", "nextPageToken", "pageSize", "totalSize"},
	"task":           {"id", "contextId", "status", "artifacts", "history", "metadata"},
	"statusUpdate":   {"taskId", "contextId", "status", "metadata"},
	"artifactUpdate": {"taskId", "contextId", "artifact", "append", "lastChunk", "metadata"},
	"status":         {"state", "timestamp", "message"},
	"message":        {"messageId", "taskId", "contextId", "role", "parts", "referenceTaskIds", "extensions", "metadata"},
	"artifact":       {"artifactId", "name", "description", "parts", "extensions", "metadata"},
}

func (m mender) mendObject(path, kind string, value any) (object, error) {
	if err := checkObject(path, value); err != nil {
		return nil, err
	}
	fields := fieldsOf(value)
	if text, ok := value.(string); ok && text != "" { // A bare string may stand for a message or an artifact.
		fields = object{"role": "agent", "parts": []any{text}}
	}
	if kind == "message" && fields["parts"] == nil {
		fields["parts"] = fields["content"] // its name in 0.3's REST binding
	}

	mended := object{}
	for _, name := range fieldNames[kind] {
		field, err := m.mendField(joinPath(path, name), name, fields[name])
		if err != nil && name == "history" && hasAnswer(mended) {
			continue
		}
		if err != nil {
			return nil, err
		}
		mended[name] = field
	}
	m.useLegacyNames(kind, mended)
	return mended, nil
}

// hasAnswer reports whether a mended task has an answer outside its history.
func hasAnswer(task object) bool {
	artifacts, _ := task["artifacts"].([]object)
	return len(artifacts) > 0 || fieldsOf(task["status"])["message"] != nil
}

// mendField goes by a field's name, which means the same in every kind of object.
func (m mender) mendField(path, name string, value any) (any, error) {
	switch name {
	case "tasks":
		return m.mendList(path, "task", value)
	case "history":
		return m.mendList(path, "message", value)
	case "artifacts":
		return m.mendList(path, "artifact", value)
	case "parts":
		return m.mendList(path, "part", value)
	case "artifact":
		return m.mendObject(path, name, value)
	case "status":
		return m.mendObject(path, name, fieldsOf(value))
	case "message":
		if value == nil {
			return nil, nil
		}
		return m.mendObject(path, name, value)
	case "metadata":
		metadata, _ := value.(object)
		return m.fitMetadata(metadata), nil
	case "append":
		// Guessing wrongly here would replace earlier chunks, or repeat them.
		isAppend, err := strconv.ParseBool(fmt.Sprint(value))
		if err != nil && value != nil {
			return nil, fmt.Errorf("%s is not true or false", path)
		}
		return isAppend, nil
	}
	return mendDetail(name, value), nil
}

// mendList leaves out the items that are null, and the parts that have no content.
func (m mender) mendList(path, kind string, value any) ([]object, error) {
	items, isList := value.([]any)
	if value != nil && !isList {
		return nil, fmt.Errorf("%s is not a list", path)
	}
	list := []object{}
	for i, item := range items {
		itemPath := fmt.Sprintf("%s[%d]", path, i)
		var mended object
		var err error
		if kind == "part" {
			mended, err = m.mendPart(itemPath, item)
		} else if item != nil {
			mended, err = m.mendObject(itemPath, kind, item)
		}
		if err != nil {
			return nil, err
		}
		if mended != nil {
			list = append(list, mended)
		}
	}
	return list, nil
}

// mendDetail mends a field that only describes the answer.
func mendDetail(name string, value any) any {
	switch name {
	case "state":
		return mendState(textOf(value))
	case "role":
		return roles[textOf(value)]
	case "timestamp":
		return mendTime(textOf(value))
	case "lastChunk":
		return value == true
	case "pageSize", "totalSize":
		size, _ := strconv.ParseInt(textOf(value), 10, 32) // Zero means unknown.
		return size
	case "extensions", "referenceTaskIds":
		items, _ := value.([]any)
		var texts []string
		for _, item := range items {
			if item != nil {
				texts = append(texts, textOf(item))
			}
		}
		return texts
	}
	return textOf(value)
}

// Protocol Buffers allows a role or a state to be sent as its number.
var (
	roles = map[string]a2a.MessageRole{
		"1": a2a.MessageRoleUser, "user": a2a.MessageRoleUser, "ROLE_USER": a2a.MessageRoleUser,
		"2": a2a.MessageRoleAgent, "agent": a2a.MessageRoleAgent, "ROLE_AGENT": a2a.MessageRoleAgent,
	}
	oddStates = map[string]a2a.TaskState{
		"1": a2a.TaskStateSubmitted,
		"2": a2a.TaskStateWorking,
		"3": a2a.TaskStateCompleted,
		"4": a2a.TaskStateFailed,
		"5": a2a.TaskStateCanceled,
		"6": a2a.TaskStateInputRequired,
		"7": a2a.TaskStateRejected,
		"8": a2a.TaskStateAuthRequired,

		"TASK_STATE_CANCELLED": a2a.TaskStateCanceled, // 0.3's REST binding spells it so.
	}
)

func mendState(text string) a2a.TaskState {
	if state, ok := oddStates[text]; ok {
		return state
	}
	return tasks.ParseState(text)
}

// mendTime takes a time with no zone as UTC, which the spec requires.
func mendTime(text string) any {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime} {
		parsed, err := time.Parse(layout, text)
		if err == nil {
			return parsed.Format(time.RFC3339Nano)
		}
	}
	return nil
}

// useLegacyNames changes a mended object from the names of 1.0 to those of 0.3, if
// that is what the SDK expects.
func (m mender) useLegacyNames(kind string, mended object) {
	if m.binding == legacyREST && kind == "message" {
		mended["content"] = mended["parts"]
		delete(mended, "parts")
	}
	if m.binding != legacyJSONRPC {
		return
	}
	mended["kind"] = strings.Replace(kind, "Update", "-update", 1)
	if state, ok := mended["state"].(a2a.TaskState); ok {
		mended["state"] = tasks.StateName(state)
	}
	if role, ok := mended["role"].(a2a.MessageRole); ok {
		mended["role"] = strings.ToLower(strings.TrimPrefix(role.String(), "ROLE_"))
	}
}
