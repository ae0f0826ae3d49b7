package tasks

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

type ownerKey struct{}

// WithOwner returns a context that names the caller. A store gives a new task to
// that caller, and hides the task from all others.
func WithOwner(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, ownerKey{}, name)
}

// Owner returns the name that [WithOwner] set. Anonymous callers share the name "".
func Owner(ctx context.Context) string {
	name, _ := ctx.Value(ownerKey{}).(string)
	return name
}

// A Webhook is a push notification config as it is stored.
type Webhook struct {
	*a2a.PushConfig
	// Version is the version of A2A that registered it, and that it expects.
	Version a2a.ProtocolVersion `json:"protocolVersion"`
	// Pending is true from when the task changes until the webhook has been told.
	Pending bool `json:"pending,omitempty"`
	// Owner is the owner of the task.
	Owner string `json:"-"`
}

// SmallSize is the [Size] up to which a task is accepted even when a limit on
// total bytes has been reached. So large tasks cannot lock out ordinary callers.
const SmallSize = 8 << 10

// Roughly what Go needs for each of these, in bytes, besides the content.
const (
	structCost = 128
	valueCost  = 32
	mapCost    = 320
)

// Size estimates how many bytes of memory a value takes. The value may be a
// task, a message, an artifact, a webhook or decoded JSON.
//
// The length of the JSON would be a poor measure: {"a":0} is 7 bytes of text,
// but over 300 bytes as a Go map.
func Size(value any) int {
	switch value := value.(type) {
	case *a2a.Task:
		size := structCost + len(value.ContextID) + Size(value.Metadata) + Size(value.Status.Message)
		return size + sizeOfAll(value.History) + sizeOfAll(value.Artifacts)
	case *a2a.Message:
		if value == nil {
			return 0
		}
		size := structCost + len(value.ID) + len(value.ContextID) + Size(value.Metadata)
		return size + sizeOfAll(value.Parts) + sizeOfAll(value.Extensions) + sizeOfAll(value.ReferenceTasks)
	case *a2a.Artifact:
		if value == nil {
			return 0
		}
		size := structCost + len(value.ID) + len(value.Name) + len(value.Description) + Size(value.Metadata)
		return size + sizeOfAll(value.Parts) + sizeOfAll(value.Extensions)
	case *a2a.Part:
		if value == nil {
			return 0
		}
		size := structCost + len(value.Filename) + len(value.MediaType) + Size(value.Metadata)
		return size + len(value.Text()) + len(value.Raw()) + len(value.URL()) + Size(value.Data())
	}
	return sizeOfJSON(value)
}

func sizeOfJSON(value any) int {
	switch value := value.(type) {
	case nil, bool, float64:
		return valueCost
	case string:
		return valueCost + len(value)
	case []any:
		return valueCost + sizeOfAll(value)
	case map[string]any:
		if len(value) == 0 {
			return 2 * valueCost
		}
		size := mapCost
		for key, item := range value {
			size += valueCost + len(key) + Size(item)
		}
		return size
	}
	encoded, _ := json.Marshal(value) // A value that cannot be encoded cannot be sent either.
	return valueCost + len(encoded)
}

func sizeOfAll[T any](values []T) int {
	size := 0
	for _, value := range values {
		size += Size(value)
	}
	return size
}

// A RepeatError is a store's refusal to create a task, because the same caller has
// started one with the same message: the same messageId, contextId and parts.
type RepeatError struct {
	First a2a.TaskID
}

func (e *RepeatError) Error() string {
	return fmt.Sprintf("this message has started the task %s already", e.First)
}

// FirstMessageKey returns a hash by which a store recognizes a repeat of the message
// that started a task. It is empty if the task has no history.
//
// The parts count too, because someone who uses curl often forgets to change the id.
func FirstMessageKey(owner string, task *a2a.Task) string {
	if len(task.History) == 0 || task.History[0] == nil {
		return ""
	}
	first := task.History[0]
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{owner, first.ID, first.ContextID, first.Parts}); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
