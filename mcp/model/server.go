package model

// This file is the other end of [Chat]: it answers Chat Completions requests.

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
)

const (
	// StandInName is the one model that a [Server] lists. A request may name any other.
	StandInName = "stand-in"
	// Notice ends each of a [Server]'s answers, so that nobody takes it for a model's.
	Notice = "(From a stand-in, not a language model.)"
	// MaxRequestBytes is the size of the largest request that a [Server] reads.
	MaxRequestBytes = 16 << 20
)

// A Server puts a stand-in for a model behind OpenAI's Chat Completions API, under /v1.
// It asks for no key, so serve it only on loopback, behind httpserve.Guard.
type Server struct {
	Model host.Model
	// OnError, if set, is told why a request got an error.
	OnError func(error)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	listed := object{"id": StandInName, "object": "model", "created": 0, "owned_by": "protocols"}
	route := r.Method + " " + r.URL.Path
	switch {
	case route == "POST /v1/chat/completions":
		s.complete(w, r)
	case route == "GET /v1/models":
		writeJSON(w, http.StatusOK, object{"object": "list", "data": []object{listed}})
	case strings.HasPrefix(route, "GET /v1/models/"):
		writeJSON(w, http.StatusOK, listed)
	case strings.HasSuffix(route, "/responses"):
		s.refuse(w, http.StatusNotFound, errors.New(`the stand-in speaks Chat Completions, not the Responses API; in the OpenAI Agents SDK, call set_default_openai_api("chat_completions")`))
	default:
		s.refuse(w, http.StatusNotFound, errors.New("the stand-in has only POST /v1/chat/completions and GET /v1/models; the base URL must end in /v1"))
	}
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxRequestBytes))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		s.refuse(w, http.StatusRequestEntityTooLarge, fmt.Errorf("the request to the stand-in is %w of %s", limit.ErrExceeded, limit.FormatSize(MaxRequestBytes)))
		return
	}
	if err != nil {
		s.refuse(w, http.StatusBadRequest, err)
		return
	}
	request, err := readRequest(body)
	if err != nil {
		s.refuse(w, http.StatusBadRequest, err)
		return
	}
	reply, err := s.Model.Next(r.Context(), request.Request)
	switch {
	case r.Context().Err() != nil:
		w.WriteHeader(http.StatusServiceUnavailable) // The caller has gone, or we are stopping.
	case err != nil:
		s.refuse(w, http.StatusInternalServerError, err)
	case request.mustCall && len(reply.Calls) == 0:
		s.refuse(w, http.StatusBadRequest, fmt.Errorf("tool_choice demands a call, but the stand-in has only this answer: %.300s", reply.Text))
	default:
		writeCompletion(w, request, reply)
	}
}

// refuse writes an error in OpenAI's shape.
func (s *Server) refuse(w http.ResponseWriter, status int, err error) {
	if s.OnError != nil {
		s.OnError(err)
	}
	kind := "invalid_request_error"
	if status == http.StatusInternalServerError {
		kind = "server_error"
	}
	writeJSON(w, status, object{"error": object{"message": err.Error(), "type": kind, "param": nil, "code": nil}})
}

func writeCompletion(w http.ResponseWriter, request chatRequest, reply host.Message) {
	reply.Role = host.RoleModel
	giveDistinctIDs(reply.Calls, request.Messages)
	finishReason := "tool_calls"
	if len(reply.Calls) == 0 {
		finishReason = "stop"
		text := strings.ReplaceAll(reply.Text, Notice, "") // It may pass on another stand-in's answer.
		reply.Text = strings.TrimSpace(strings.TrimSpace(text) + "\n" + Notice)
	}
	message := writeMessage(reply, func(name string) string { return name })
	if reply.Text == "" {
		message["content"] = nil
	}
	completion := object{"id": "chatcmpl-" + rand.Text(), "created": time.Now().Unix(), "model": StandInName}
	if request.stream {
		writeStream(w, completion, message, finishReason, request.includeUsage)
		return
	}
	completion["object"] = "chat.completion"
	completion["choices"] = []object{{"index": 0, "message": message, "finish_reason": finishReason}}
	completion["usage"] = noTokens
	writeJSON(w, http.StatusOK, completion)
}

// noTokens is the usage of every request, since a stand-in has no tokens to count.
var noTokens = object{"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}

// writeStream sends a message in pieces, which the client joins: the role, each line
// of the text, each call in two halves, and last the reason why it has ended.
func writeStream(w http.ResponseWriter, chunk, message object, finishReason string, includeUsage bool) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(data string) {
		_, _ = w.Write(decode.Event{Data: []byte(data)}.Bytes()) // It fails only if the client has gone.
	}
	sendDelta := func(delta object, finishReason any) {
		chunk["choices"] = []object{{"index": 0, "delta": delta, "finish_reason": finishReason}}
		send(host.JSONText(chunk))
	}
	chunk["object"] = "chat.completion.chunk"
	if includeUsage {
		chunk["usage"] = nil
	}

	sendDelta(object{"role": message["role"]}, nil)
	text, _ := message["content"].(string)
	for line := range strings.Lines(text) {
		sendDelta(object{"content": line}, nil)
	}
	calls, _ := message["tool_calls"].([]object)
	for i, call := range calls {
		function := call["function"].(object)
		arguments := []rune(function["arguments"].(string))
		half := len(arguments) / 2
		function["arguments"] = string(arguments[:half])
		call["index"] = i
		sendDelta(object{"tool_calls": []object{call}}, nil)
		rest := object{"index": i, "function": object{"arguments": string(arguments[half:])}}
		sendDelta(object{"tool_calls": []object{rest}}, nil)
	}
	sendDelta(object{}, finishReason)
	if includeUsage {
		chunk["choices"] = []object{}
		chunk["usage"] = noTokens
		send(host.JSONText(chunk))
	}
	send("[DONE]")
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, host.JSONText(body)) // It fails only if the client has gone.
}
