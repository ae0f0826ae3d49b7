package a2acmd

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
)

func newCard(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "card URL",
		Short: "Show what an agent offers",
		Example: `  protocols a2a card http://127.0.0.1:8080
  protocols a2a card https://agent.example/cards/math.json --json`,
		Args: cobra.ExactArgs(1),
	}
	newClient(app, cmd, showCard)
	return cmd
}

func showCard(ctx context.Context, c *client, _ []string) error {
	card, asSent, err := remote.ReadCard(ctx, c.newHTTPClient(), c.url)
	if err != nil {
		return err
	}
	if c.json {
		return c.JSON(json.RawMessage(asSent))
	}
	row := func(name, value string) { c.Printf("%s %s\n", c.column(name, 10), term.OneLine(value)) }

	c.Printf("%s\n%s\n\n", term.OneLine(card.Name+" "+card.Version), term.OneLine(card.Description))
	for _, endpoint := range card.SupportedInterfaces {
		binding := term.Pad(term.OneLine(string(endpoint.ProtocolBinding)), 9)
		version := term.OneLine(string(endpoint.ProtocolVersion))
		c.Printf("%s %s %s  %s\n", c.column("interface", 10), binding, version, term.OneLine(endpoint.URL))
	}
	row("streaming", c.word(strconv.FormatBool(card.Capabilities.Streaming)))
	row("push", c.word(strconv.FormatBool(card.Capabilities.PushNotifications)))
	if len(card.DefaultInputModes) > 0 {
		row("accepts", strings.Join(card.DefaultInputModes, ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(card.SecuritySchemes)) {
		row("security", string(name))
	}
	for _, extension := range card.Capabilities.Extensions {
		need := "optional"
		if extension.Required {
			need = "required"
		}
		row("extension", extension.URI+" ["+c.word(need)+"]")
		for line := range strings.Lines(extension.Description) {
			row("", line)
		}
	}
	for _, skill := range card.Skills {
		c.Printf("\n")
		row("skill", skill.ID+" ["+strings.Join(skill.Tags, ", ")+"]")
		for line := range strings.Lines(skill.Description) {
			row("", line)
		}
		if len(skill.InputModes) > 0 {
			row("accepts", strings.Join(skill.InputModes, ", "))
		}
		for _, example := range skill.Examples {
			row("example", example)
		}
	}
	return nil
}
