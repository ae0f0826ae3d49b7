package anpcmd

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
)

func newHubAsk(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ask HUB SKILL QUESTION...",
		Short: "Ask an agent that has a skill, on this hub or another",
		Long: `Join HUB and ask one of its agents that has SKILL. With --to, ask the agent that
has that DID instead. It may have joined any hub: its DID document says which.`,
		Example: `  protocols anp hub ask localhost:8080 math "123 + 456" --wire
  protocols anp hub ask localhost:8080 math "123 + 456" --to did:wba:example.com:bob:e1_…`,
		Args: cobra.MinimumNArgs(3),
	}
	c := &askCommand{app: app, member: newMemberFlags(app, cmd)}
	cmd.Flags().StringVar(&c.to, "to", "", "ask the agent with this `DID`, on any hub")
	cli.JSONFlag(cmd, &c.asJSON)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c.to = identity.TrimDID(c.to)
		if cmd.Flags().Changed("to") {
			if _, err := did.Parse(c.to); err != nil {
				return cli.Usagef("--to: %w", err)
			}
		}
		return c.member.withTimeout(cmd.Context(), func(ctx context.Context) error {
			return c.run(ctx, args[0], args[1], strings.Join(args[2:], " "))
		})
	}
	return cmd
}

type askCommand struct {
	app    *cli.App
	member *memberFlags
	to     string
	asJSON bool
}

func (c *askCommand) run(ctx context.Context, typedHub, skill, question string) error {
	m, err := c.member.newMember(ctx, typedHub, "guest")
	if err != nil {
		return err
	}
	caller, err := m.join(ctx, &hub.AgentOptions{})
	if err != nil {
		return err
	}
	defer caller.Close()

	var answer *hub.Answer
	if c.to == "" {
		answer, err = caller.Call(ctx, skill, question)
	} else {
		answer, err = caller.CallAgent(ctx, c.to, skill, question)
	}
	code := message.CodeOf(err)
	switch {
	case code == message.TargetNotFound && c.to == "":
		return cli.Hint(err, c.app.Text("anp.hub.no_worker", "hub", typedHub, "skill", skill))
	case code == message.Unauthorized:
		return cli.Hint(err, c.app.Text("anp.hub.name_hub", "hub", typedHub))
	case code == message.RecipientUnreachable && c.to != "":
		return cli.Hint(err, c.app.Text("anp.hub.no_recipient", "did", c.to))
	case err != nil:
		return err
	case c.asJSON:
		return c.app.JSON(answer)
	}
	for _, id := range answer.Failed {
		c.app.Say("anp.hub.failed", "did", id)
	}
	c.app.Say("anp.hub.answered", "did", answer.From)
	c.app.Printf("%s\n", answer.Text)
	return nil
}
