package host

import (
	"reflect"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A ToolCache keeps something that was made from a list of tools, since the list is nearly
// always the same from one turn to the next. Its zero value is ready for concurrent use.
type ToolCache[T any] struct {
	last atomic.Pointer[cached[T]]
}

type cached[T any] struct {
	tools []*mcp.Tool
	value T
}

// Get returns what convert makes of tools. It calls convert only if the tools have changed.
func (c *ToolCache[T]) Get(tools []*mcp.Tool, convert func([]*mcp.Tool) (T, error)) (T, error) {
	last := c.last.Load()
	if last != nil && reflect.DeepEqual(last.tools, tools) {
		c.last.Store(&cached[T]{tools: tools, value: last.value}) // Keep the newer list, since the next one is often that same slice.
		return last.value, nil
	}
	value, err := convert(tools)
	if err == nil {
		c.last.Store(&cached[T]{tools: tools, value: value})
	}
	return value, err
}
