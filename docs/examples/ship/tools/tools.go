// Package tools holds the tools of the weather server.
package tools

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Input holds the arguments of get_weather.
type Input struct {
	City string `json:"city"`
}

// Output is what get_weather returns.
type Output struct {
	Forecast string `json:"forecast"`
}

func getWeather(_ context.Context, _ *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, Output, error) {
	return nil, Output{Forecast: "Sunny in " + in.City}, nil
}

// New returns a server with all the tools.
func New() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "weather", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "get_weather", Description: "Get a city's forecast"}, getWeather)
	return server
}
