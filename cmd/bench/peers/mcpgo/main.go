// Mcpgo is a stock calculator on mark3labs/mcp-go, as its README would have it.
// It serves stdio, or HTTP on a free port if given any argument.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"strconv"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	calculator := server.NewMCPServer("mcp-go-calculator", "1.0.0")
	add := mcp.NewTool("add", mcp.WithNumber("a", mcp.Required()), mcp.WithNumber("b", mcp.Required()))
	calculator.AddTool(add, func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		a, errA := req.RequireFloat("a")
		b, errB := req.RequireFloat("b")
		if errA != nil || errB != nil {
			return mcp.NewToolResultError("a and b must be numbers"), nil
		}
		return mcp.NewToolResultStructured(map[string]float64{"result": a + b}, strconv.FormatFloat(a+b, 'f', -1, 64)), nil
	})
	if len(os.Args) == 1 {
		log.Fatal(server.ServeStdio(calculator))
	}
	fmt.Println(httptest.NewServer(server.NewStreamableHTTPServer(calculator, server.WithStateLess(true))).URL + "/mcp")
	select {}
}
