// Loop is a host: it answers one question with a model and the tools of an MCP server.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/openai/openai-go/v4"
	"github.com/openai/openai-go/v4/option"

	"example.com/protocols/docs/examples/host"
)

// It reads OPENAI_BASE_URL and OPENAI_API_KEY. The option allows plain HTTP, but only to this machine.
var provider = openai.NewClient(option.WithUnsafeAllowHTTP())

// runCall makes one call, and returns the text to send to the model.
func runCall(ctx context.Context, server host.Server, function *openai.ChatCompletionMessageFunctionToolCallFunction) string {
	arguments := json.RawMessage(function.Arguments)
	// >>> solution
	if !json.Valid(arguments) {
		function.Arguments = "{}" // Some providers refuse a conversation with broken JSON in it.
		return "Error: the arguments are not valid JSON"
	}
	result, err := server.CallTool(ctx, &mcp.CallToolParams{Name: function.Name, Arguments: arguments})
	if err != nil {
		return "Error: " + err.Error()
	}
	// >>> starter todo_call
	// result, err := server.CallTool(ctx, &mcp.CallToolParams{Name: function.Name, Arguments: arguments})
	// if err != nil {
	// 	log.Fatal(err)
	// }
	// <<<
	text := host.Text(result)
	// >>> solution
	if result.IsError {
		return "Error: " + text
	}
	// >>> starter todo_error
	// <<<
	return text
}

// ask returns the model's answer.
func ask(ctx context.Context, server host.Server, question string) (string, error) {
	tools, err := server.Describe(ctx)
	if err != nil {
		return "", err
	}
	messages := []openai.ChatCompletionMessageParamUnion{openai.UserMessage(question)}
	// >>> solution
	const maxRequests = 10
	// >>> starter todo_limit
	// const maxRequests = 1_000_000
	// <<<
	for range maxRequests {
		request := openai.ChatCompletionNewParams{Model: os.Getenv("OPENAI_MODEL"), Messages: messages, Tools: tools}
		completion, err := provider.Chat.Completions.New(ctx, request)
		if err != nil {
			return "", err
		}
		reply := completion.Choices[0].Message
		if len(reply.ToolCalls) == 0 {
			return reply.Content, nil
		}

		var results []openai.ChatCompletionMessageParamUnion
		// >>> solution
		for i := range reply.ToolCalls {
			call := &reply.ToolCalls[i]
			results = append(results, openai.ToolMessage(runCall(ctx, server, &call.Function), call.ID))
		}
		// >>> starter todo_several
		// call := &reply.ToolCalls[0]
		// results = append(results, openai.ToolMessage(runCall(ctx, server, &call.Function), call.ID))
		// <<<
		messages = append(messages, reply.ToParam())
		messages = append(messages, results...)
	}
	return "", errors.New("the model gave no answer")
}

func main() {
	ctx := context.Background()
	server, err := host.Connect(ctx, []string{os.Getenv("MCP_URL")})
	if err != nil {
		log.Fatal(err)
	}
	input := bufio.NewScanner(os.Stdin)
	input.Scan()
	answer, err := ask(ctx, server, input.Text())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}
