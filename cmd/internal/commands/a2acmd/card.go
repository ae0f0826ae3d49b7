package a2acmd

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/wire"
)

func newCard(app *cli.App) *cobra.Command {
	return calling(app, &cobra.Command{
		Use:   "card URL",
		Short: "Show what an agent offers",
		Example: `  protocols a2a card http://127.0.0.1:8080
  protocols a2a card https://agent.example/cards/math.json --json`,
		Args: cobra.ExactArgs(1),
	}, showCard)
}

func showCard(ctx context.Context, c *call, _ []string) error {
	card, sent, err := remote.ReadCard(ctx, c.client.HTTP(wire.A2A, c.url), c.url)
	if err != nil {
		return err
	}
	if c.json {
		return c.JSON(json.RawMessage(sent))
	}
	c.Printf("%s %s\n%s\n\n", card.Name, card.Version, card.Description)
	for _, place := range card.SupportedInterfaces {
		c.Printf("interface  %-9s %s  %s\n", place.ProtocolBinding, place.ProtocolVersion, place.URL)
	}
	c.Printf("streaming  %t\npush       %t\n", card.Capabilities.Streaming, card.Capabilities.PushNotifications)
	for _, name := range slices.Sorted(maps.Keys(card.SecuritySchemes)) {
		c.Printf("security   %s\n", name)
	}
	for _, skill := range card.Skills {
		c.Printf("\nskill      %s [%s]\n           %s\n", skill.ID, strings.Join(skill.Tags, ", "), skill.Description)
		for _, example := range skill.Examples {
			c.Printf("example    %s\n", example)
		}
	}
	return nil
}
