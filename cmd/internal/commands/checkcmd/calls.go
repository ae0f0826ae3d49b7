package checkcmd

// This file has --call, and the flags that describe the call before them.

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/limit"
)

// addCallFlags adds flags that fill calls in the order in which they are given.
func addCallFlags(cmd *cobra.Command, calls *[]rules.Call) {
	// current returns the call being described. The first may get its name last,
	// as in --args JSON --call add.
	current := func() *rules.Call {
		if len(*calls) == 0 {
			*calls = append(*calls, rules.Call{})
		}
		return &(*calls)[len(*calls)-1]
	}
	set := cmd.Flags()
	set.Func("call", "also call this real MCP `tool` (repeatable)", func(tool string) error {
		if current().Tool != "" {
			*calls = append(*calls, rules.Call{})
		}
		current().Tool = tool
		return nil
	})
	set.Func("args", "the arguments of the last --call, as a `JSON` object or @FILE", func(arguments string) error {
		current().Arguments = arguments
		return nil
	})
	set.Func("expect", "the result of the last --call must contain this `text`", func(text string) error {
		current().WantTexts = append(current().WantTexts, cli.Text(text))
		return nil
	})
	set.Func("expect-json", "its structuredContent must have the fields of this `JSON` or @FILE", func(value string) error {
		current().WantJSON = cli.Text(value)
		return nil
	})
	set.BoolFunc("expect-error", "the last --call must end in an error", func(value string) error {
		var err error
		current().WantError, err = strconv.ParseBool(value)
		return err
	})
}

// readCallFiles replaces each @FILE in the calls with the JSON in that file.
func (c *command) readCallFiles(ctx context.Context) error {
	for i := range c.opts.Calls {
		call := &c.opts.Calls[i]
		for _, value := range []*string{&call.Arguments, &call.WantJSON} {
			text, err := flags.ReadJSON(ctx, c.app, *value)
			if err != nil {
				return err
			}
			*value = text
		}
	}
	return nil
}

func validateCalls(calls []rules.Call) error {
	for _, call := range calls {
		if err := limit.CheckDepth([]byte(call.Arguments + call.WantJSON)); err != nil {
			return cli.Usagef("--call %s: %w", call.Tool, err)
		}
		isObject := probe.Reply{Body: call.Arguments}.Get("@this").IsObject()
		switch {
		case call.Arguments != "" && (call.Tool == "" || !isObject):
			return cli.Usagef(`--args goes with --call, and is a JSON object such as '{"a":1}'`)
		case call.Tool == "":
			return cli.Usagef("name the tool to call with --call TOOL")
		case call.WantJSON != "" && !json.Valid([]byte(call.WantJSON)):
			return cli.Usagef(`--expect-json takes JSON, such as '{"result":3}'`)
		}
	}
	return nil
}
