// Weather is an MCP server on stdio, with two tools.
package main

import (
	"context"
	"log"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Zone is the input of get_time. The SDK makes its JSON Schema from the tags.
type Zone struct {
	Zone string `json:"zone" jsonschema:"a time zone, such as Asia/Shanghai"`
}

// Report is what both tools return.
type Report struct {
	Report string `json:"report"`
}

func getTime(_ context.Context, _ *mcp.CallToolRequest, in Zone) (*mcp.CallToolResult, Report, error) {
	zone, err := time.LoadLocation(in.Zone)
	if err != nil {
		return nil, Report{}, err
	}
	return nil, Report{Report: time.Now().In(zone).Format(time.Kitchen)}, nil
}

// forecasts has made-up weather for a few cities.
var forecasts = map[string]string{
	"Beijing": "sunny, 25°C",
	"London":  "rainy, 14°C",
}

// >>> solution

// Place is the input of get_weather.
type Place struct {
	City string `json:"city" jsonschema:"the name of a city"`
}

func getWeather(_ context.Context, _ *mcp.CallToolRequest, in Place) (*mcp.CallToolResult, Report, error) {
	forecast, ok := forecasts[in.City]
	if !ok {
		forecast = "cloudy, 20°C"
	}
	return nil, Report{Report: in.City + ": " + forecast}, nil
}

// >>> starter todo_function
// <<<

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "weather", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "get_time", Description: "Tells the time in a time zone"}, getTime)

	// >>> solution
	mcp.AddTool(server, &mcp.Tool{Name: "get_weather", Description: "Tells today's weather in a city"}, getWeather)
	// >>> starter todo
	// <<<

	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
