// Project is an MCP server of your own design.
package main

// >>> solution

// This one keeps a shopping list. Yours can do anything.

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	mu     sync.Mutex // guards counts, because calls may run at the same time
	counts = map[string]int{}
)

// Item is the input of add_item.
type Item struct {
	Name  string `json:"name" jsonschema:"what to buy, such as apples"`
	Count int    `json:"count" jsonschema:"how many to buy"`
}

// List is what both tools return.
type List struct {
	Items map[string]int `json:"items"`
}

func addItem(_ context.Context, _ *mcp.CallToolRequest, in Item) (*mcp.CallToolResult, *List, error) {
	if strings.TrimSpace(in.Name) == "" {
		return nil, nil, errors.New("the name is empty; say what to buy")
	}
	if in.Count < 1 {
		return nil, nil, fmt.Errorf("the count must be 1 or more, not %d", in.Count)
	}
	mu.Lock()
	defer mu.Unlock()
	counts[in.Name] += in.Count
	return nil, &List{Items: maps.Clone(counts)}, nil
}

func showList(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, *List, error) {
	mu.Lock()
	defer mu.Unlock()
	return nil, &List{Items: maps.Clone(counts)}, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "shopping", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "add_item", Description: "Adds something to the shopping list"}, addItem)
	mcp.AddTool(server, &mcp.Tool{Name: "show_list", Description: "Shows the whole shopping list"}, showList)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

// >>> starter todo
//
// func main() {
// }
// <<<
