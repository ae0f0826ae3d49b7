// Loop answers each line of stdin with our agent loop, as a new conversation.
// "protocols mcp ask" would hold one conversation, which grows with each line.
//
// Usage: loop MODEL_URL SERVER_COMMAND...
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
)

func main() {
	ctx := context.Background()
	chat := &model.Chat{BaseURL: os.Args[1], Model: "stand-in"}
	session, err := host.Connect(ctx, host.Server{Command: os.Args[2:]}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for questions := bufio.NewScanner(os.Stdin); questions.Scan(); {
		conversation := host.Conversation{Model: chat, Toolsets: []host.Toolset{session}}
		answer, err := conversation.Ask(ctx, questions.Text())
		if err != nil {
			log.Fatal(err)
		}
		firstLine, _, _ := strings.Cut(answer, "\n") // The rest says that the stand-in is not a model.
		fmt.Println(firstLine)
	}
}
