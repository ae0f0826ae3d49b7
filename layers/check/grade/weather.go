package grade

// This file grades 11.1/weather, a server with one tool.

import (
	"context"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

var weatherExercise = Exercise{
	Section: "11.1", ID: "weather", Core: true, start: startOnStdio,
	rules: []rule{
		{id: "weather.listed", spec: toolSpec, run: weatherListed},
		{id: "weather.described", spec: toolSpec, run: weatherDescribed},
		{id: "weather.call", spec: toolResultSpec, run: weatherCall},
		{id: "weather.unknown", spec: toolErrorSpec, run: weatherUnknown},
	},
}

func weatherListed(ctx context.Context, a *attempt) error {
	return a.findListed(ctx, "tools", "name", "get_weather").Err
}

func weatherDescribed(ctx context.Context, a *attempt) error {
	tool := a.findListed(ctx, "tools", "name", "get_weather")
	return check.First(
		expectText(tool, "description"),
		tool.Equal("inputSchema.properties.city.type", "string"),
		tool.Expect(tool.Get(`inputSchema.required.#(=="city")`).Exists(), `inputSchema.required = ["city"]`),
	)
}

// weatherCall asks about the cities of the table. The learner may have put the table into Chinese.
func weatherCall(ctx context.Context, a *attempt) error {
	forecasts := []struct{ city, english, chinese string }{
		{city: "Beijing", english: "sunny", chinese: "晴"},
		{city: "London", english: "rainy", chinese: "雨"},
	}
	for _, forecast := range forecasts {
		r := a.mcp.CallTool(ctx, "get_weather", probe.Object{"city": forecast.city})
		if err := expectSuccessWith(r, forecast.city); err != nil {
			return err
		}
		err := expectWord(r, resultText, forecast.english)
		if err != nil && expectWord(r, resultText, forecast.chinese) != nil {
			return err
		}
	}
	return nil
}

// weatherUnknown accepts made-up weather, or a tool error.
func weatherUnknown(ctx context.Context, a *attempt) error {
	for _, city := range []string{"New " + randomWord(), "新" + randomWord()} {
		r := a.mcp.CallTool(ctx, "get_weather", probe.Object{"city": city})
		err := expectToolError(r)
		if expectSuccess(r) == nil {
			hasNone := strings.Contains(textAt(r, resultText), "None")
			err = check.First(expectNoErrorText(r), expectWord(r, resultText, city), check.WithCause(NoneInText, r.Expect(!hasNone, "")))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
