package remote

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// This file reads tasks, messages and updates, in the shapes of both 1.0 and 0.3.
//
// A field that only describes the answer, such as a timestamp, is left empty if
// it cannot be read. A field that holds the answer is an error if it cannot be
// read, because the caller must never take a part of an answer for the whole.

// errUnknownEvent is the error of an event that is none of the four kinds.
var errUnknownEvent = errors.New("the result has no task, message, statusUpdate or artifactUpdate")

func readEvent(result value) (a2a.Event, error) {
	// 1.0 puts the event in a field that names its kind.
	switch {
	case result.get("task").exists():
		return readTask(result.get("task"))
	case result.get("statusUpdate").exists():
		return readStatusUpdate(result.get("statusUpdate"))
	case result.get("artifactUpdate").exists():
		return readArtifactUpdate(result.get("artifactUpdate"))
	case result.get("message").exists():
		return readMessage(result.get("message"))
	case result.get("msg").exists(): // 0.3's REST binding
		return readMessage(result.get("msg"))
	}

	// 0.3 has a field "kind". Some agents leave it out, so the other fields count too.
	kind := result.get("kind").text()
	switch {
	case kind == "task":
		return readTask(result)
	case kind == "artifact-update", result.get("artifact").exists():
		return readArtifactUpdate(result)
	case kind == "message", result.get("parts").exists():
		return readMessage(result)
	case kind == "status-update", result.get("taskId").exists():
		return readStatusUpdate(result)
	case result.get("status").exists():
		return readTask(result)
	}
	return nil, errUnknownEvent
}

func readTask(v value) (*a2a.Task, error) {
	if err := checkObject(v); err != nil {
		return nil, err
	}
	status, err := readStatus(v.get("status"))
	if err != nil {
		return nil, err
	}
	task := &a2a.Task{
		ID:        a2a.TaskID(v.get("id").text()),
		ContextID: v.get("contextId").text(),
		Status:    status,
		Metadata:  v.metadata(),
	}
	task.Artifacts, err = readList(v.get("artifacts"), readArtifact)
	if err != nil {
		return nil, err
	}
	task.History, err = readList(v.get("history"), readMessage)
	if err != nil && len(task.Artifacts) == 0 && status.Message == nil {
		return nil, err // The answer may be in the history.
	}
	return task, nil
}

func readStatusUpdate(v value) (*a2a.TaskStatusUpdateEvent, error) {
	status, err := readStatus(v.get("status"))
	if err != nil {
		return nil, err
	}
	return &a2a.TaskStatusUpdateEvent{
		TaskID:    a2a.TaskID(v.get("taskId").text()),
		ContextID: v.get("contextId").text(),
		Status:    status,
		Metadata:  v.metadata(),
	}, nil
}

func readArtifactUpdate(v value) (*a2a.TaskArtifactUpdateEvent, error) {
	if err := checkObject(v); err != nil {
		return nil, err
	}
	artifact, err := readArtifact(v.get("artifact"))
	if err != nil {
		return nil, err
	}
	// Guessing wrongly here would replace earlier chunks, or repeat them.
	appendField := v.get("append")
	isAppend, err := strconv.ParseBool(fmt.Sprint(appendField.data))
	if err != nil && appendField.exists() {
		return nil, fmt.Errorf("%s is not true or false", appendField.path)
	}
	return &a2a.TaskArtifactUpdateEvent{
		TaskID:    a2a.TaskID(v.get("taskId").text()),
		ContextID: v.get("contextId").text(),
		Artifact:  artifact,
		Append:    isAppend,
		LastChunk: v.get("lastChunk").isTrue(),
		Metadata:  v.metadata(),
	}, nil
}

func readStatus(v value) (a2a.TaskStatus, error) {
	status := a2a.TaskStatus{State: readState(v.get("state")), Timestamp: readTime(v.get("timestamp"))}
	if !v.get("message").exists() {
		return status, nil
	}
	message, err := readMessage(v.get("message"))
	status.Message = message
	return status, err
}

// Protocol Buffers allows a state to be sent as its number.
var statesByNumber = map[string]a2a.TaskState{
	"1": a2a.TaskStateSubmitted,
	"2": a2a.TaskStateWorking,
	"3": a2a.TaskStateCompleted,
	"4": a2a.TaskStateFailed,
	"5": a2a.TaskStateCanceled,
	"6": a2a.TaskStateInputRequired,
	"7": a2a.TaskStateRejected,
	"8": a2a.TaskStateAuthRequired,
}

func readState(v value) a2a.TaskState {
	if state, ok := statesByNumber[v.text()]; ok {
		return state
	}
	if v.text() == "TASK_STATE_CANCELLED" { // 0.3's REST binding spells it so.
		return a2a.TaskStateCanceled
	}
	return tasks.ParseState(v.text())
}

// readTime takes a time with no zone as UTC, which the spec requires.
func readTime(v value) *time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime} {
		parsed, err := time.Parse(layout, v.text())
		if err == nil {
			return &parsed
		}
	}
	return nil
}

func readMessage(v value) (*a2a.Message, error) {
	if v.isString() {
		return &a2a.Message{Role: a2a.MessageRoleAgent, Parts: partsOfString(v)}, nil
	}
	if err := checkObject(v); err != nil {
		return nil, err
	}
	list := v.get("parts")
	if !list.exists() {
		list = v.get("content") // its name in 0.3's REST binding
	}
	parts, err := readParts(list)
	if err != nil {
		return nil, err
	}
	message := &a2a.Message{
		ID:         v.get("messageId").text(),
		TaskID:     a2a.TaskID(v.get("taskId").text()),
		ContextID:  v.get("contextId").text(),
		Parts:      parts,
		Extensions: v.get("extensions").texts(),
		Metadata:   v.metadata(),
	}
	for _, id := range v.get("referenceTaskIds").texts() {
		message.ReferenceTasks = append(message.ReferenceTasks, a2a.TaskID(id))
	}
	switch v.get("role").text() {
	case "ROLE_USER", "user", "1":
		message.Role = a2a.MessageRoleUser
	case "ROLE_AGENT", "agent", "2":
		message.Role = a2a.MessageRoleAgent
	}
	return message, nil
}

func readArtifact(v value) (*a2a.Artifact, error) {
	if v.isString() {
		return &a2a.Artifact{Parts: partsOfString(v)}, nil
	}
	if err := checkObject(v); err != nil {
		return nil, err
	}
	parts, err := readParts(v.get("parts"))
	if err != nil {
		return nil, err
	}
	return &a2a.Artifact{
		ID:          a2a.ArtifactID(v.get("artifactId").text()),
		Name:        v.get("name").text(),
		Description: v.get("description").text(),
		Parts:       parts,
		Extensions:  v.get("extensions").texts(),
		Metadata:    v.metadata(),
	}, nil
}

// readParts leaves out the parts that have no content.
func readParts(list value) (a2a.ContentParts, error) {
	parts, err := readList(list, readPart)
	return slices.DeleteFunc(parts, func(part *a2a.Part) bool { return part.Content == nil }), err
}

// partsOfString reads a bare string that stands where a message or an artifact should.
func partsOfString(v value) a2a.ContentParts {
	if v.text() == "" {
		return nil
	}
	return a2a.ContentParts{a2a.NewTextPart(v.text())}
}

func readPart(v value) (*a2a.Part, error) {
	if v.isString() {
		return a2a.NewTextPart(v.text()), nil
	}
	if err := checkObject(v); err != nil {
		return nil, err
	}
	file := v.get("file") // 0.3 has the fields of a file in an object of their own.
	text := v.get("text")
	url := firstOf(v.get("url"), file.get("uri"), file.get("fileWithUri"))
	raw := firstOf(v.get("raw"), file.get("bytes"), file.get("fileWithBytes"))
	part := &a2a.Part{
		Filename:  firstOf(v.get("filename"), file.get("name")).text(),
		MediaType: firstOf(v.get("mediaType"), file.get("mimeType")).text(),
		Metadata:  v.metadata(),
	}

	var contents []a2a.PartContent
	for _, field := range []value{text, url, raw} {
		if field.exists() && !field.isString() {
			return nil, fmt.Errorf("the field %s is not a string", field.path)
		}
	}
	if text.text() != "" {
		contents = append(contents, a2a.Text(text.text()))
	}
	if url.text() != "" {
		contents = append(contents, a2a.URL(url.text()))
	}
	if raw.text() != "" {
		decoded, err := decodeBase64(raw.text())
		if err != nil {
			return nil, fmt.Errorf("%s is not base64", raw.path)
		}
		contents = append(contents, a2a.Raw(decoded))
	}
	if v.get("data").exists() {
		contents = append(contents, a2a.Data{Value: readData(v, part)})
	}

	switch {
	case len(contents) > 1:
		return nil, fmt.Errorf("%s has more than one of text, url, raw and data", v.path)
	case len(contents) == 1:
		part.Content = contents[0]
	case text.exists():
		part.Content = a2a.Text("")
	case raw.exists():
		part.Content = a2a.Raw{}
	case url.exists(): // It is empty, and so is the part.
	default:
		return part, checkNoUnknownContent(v)
	}
	return part, nil
}

// readData undoes the wrapping with which the SDKs fit any JSON value into 0.3,
// where data must be an object.
func readData(v value, part *a2a.Part) any {
	const wrapped = "data_part_compat"
	if part.Metadata[wrapped] != true {
		return v.get("data").content()
	}
	delete(part.Metadata, wrapped)
	return v.get("data").get("value").content()
}

// checkNoUnknownContent refuses a part that seems to have content that we cannot read.
func checkNoUnknownContent(part value) error {
	descriptive := []string{"kind", "type", "metadata", "filename", "mediaType", "media_type"}
	for _, name := range slices.Sorted(maps.Keys(part.object())) {
		if part.object()[name] != nil && !slices.Contains(descriptive, name) {
			return fmt.Errorf("%s has %.40q, but none of text, url, raw and data", part.path, name)
		}
	}
	return nil
}

// decodeBase64 accepts both alphabets, with or without padding.
func decodeBase64(text string) ([]byte, error) {
	standard := strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text)
	return base64.RawStdEncoding.DecodeString(standard)
}

func firstOf(values ...value) value {
	for _, v := range values {
		if v.exists() {
			return v
		}
	}
	return value{}
}

// checkObject takes a string or an empty list for an empty object, as the Python
// client does.
func checkObject(v value) error {
	isEmpty := v.isString() || (v.isList() && len(v.items()) == 0)
	if v.exists() && v.object() == nil && !isEmpty {
		return fmt.Errorf("%s is not an object", v.path)
	}
	return nil
}

func readList[T any](list value, read func(value) (T, error)) ([]T, error) {
	if list.exists() && !list.isList() {
		return nil, fmt.Errorf("%s is not a list", list.path)
	}
	var all []T
	for _, item := range list.items() {
		one, err := read(item)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}

func readTaskList(v value) (*a2a.ListTasksResponse, error) {
	listed, err := readList(v.get("tasks"), readTask)
	if err != nil {
		return nil, err
	}
	page := &a2a.ListTasksResponse{Tasks: listed, NextPageToken: v.get("nextPageToken").text()}
	page.TotalSize, _ = strconv.Atoi(v.get("totalSize").text()) // Zero means unknown.
	page.PageSize, _ = strconv.Atoi(v.get("pageSize").text())
	return page, nil
}

// readTaskResult reads the result of GetTask or CancelTask. Some agents wrap it
// in a field "task", as they do for SendMessage.
func readTaskResult(result value) (*a2a.Task, error) {
	task := firstOf(result.get("task"), result)
	if !task.get("id").exists() && !task.get("status").exists() {
		return nil, errors.New("the result is not a task: it has no id and no status")
	}
	return readTask(task)
}
