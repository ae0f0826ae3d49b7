package anpcmd

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/layers/stack"
)

func newHub(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hub",
		Short: "Run a hub that agents join, and call them by skill",
		Long: `Agents join over WebSocket and exchange ANP's signed messages. The registry by
skill, heartbeats, the choice of a worker and failover are this course's own.

Without --id the hub is on localhost. With an identity on a domain, put an
HTTPS proxy for that domain in front of it.`,
		Example: `  protocols anp hub --addr 8080
  protocols anp hub join localhost:8080      (in two more terminals)
  protocols anp hub ask localhost:8080 math "123 + 456"`,
	}
	flags := identity.NewServerFlags(app, cmd)
	choose := cmd.Flags().String("choose", "round-robin", "pick a worker by this `rule`: round-robin or least-load")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		choice, ok := map[string]hub.Choice{"round-robin": hub.RoundRobin, "least-load": hub.LeastLoad}[*choose]
		if !ok {
			return cli.Usagef("--choose is round-robin or least-load, not %q", *choose)
		}
		s, err := flags.Listen("hub")
		if err != nil {
			return err
		}
		h := hub.New(s.Origin, &hub.Options{
			DID: s.Identity.DID, Resolver: s.Auth.Resolver, Allow: s.Auth.Allow, Choice: choice, Logger: s.Logger,
		})
		defer h.Close()
		mux := http.NewServeMux()
		mux.Handle("/{$}", h)
		mux.Handle(s.Identity.DocumentPath(), s.Identity.Handler())
		return s.Serve(cmd.Context(), "", mux)
	}
	cmd.AddCommand(newHubJoin(app), newHubAsk(app))
	return cmd
}

func newHubJoin(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join HUB",
		Short: "Join a hub as a worker that does arithmetic",
		Example: `  protocols anp hub join localhost:8080
  protocols anp hub join localhost:8080 --delay 10s    (then Ctrl-C in mid-call)`,
		Args: cobra.ExactArgs(1),
	}
	flags := newMemberFlags(app, cmd)
	skill := cmd.Flags().String("skill", "math", "offer the skill under this `name`")
	delay := cmd.Flags().Duration("delay", 0, "take this long over each question")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, log := cmd.Context(), app.Logger()
		// It outlasts the membership, so that Ctrl-C is a failover and not an error.
		working, stop := context.WithCancel(context.WithoutCancel(ctx))
		defer stop()
		calculator, err := connectCalculator(working)
		if err != nil {
			return err
		}
		solve := func(ctx context.Context, caller, question string) (string, error) {
			log.Info("asked", "question", question, "caller", caller)
			select {
			case <-time.After(*delay):
				return stack.Solve(ctx, calculator, question)
			case <-ctx.Done():
				return "", ctx.Err()
			}
		}
		m, err := flags.join(ctx, args[0], "worker", &hub.AgentOptions{Skills: map[string]hub.Handler{*skill: solve}, Logger: log})
		if err != nil {
			return err
		}
		defer m.Close()
		app.Printf("%s %s\n", m.url, m.did)
		app.Say("anp.hub.joined", "hub", args[0], "skill", *skill)
		<-ctx.Done()
		return nil
	}
	return cmd
}

func newHubAsk(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ask HUB SKILL QUESTION...",
		Short:   "Ask whichever agent in a hub has a skill",
		Example: `  protocols anp hub ask localhost:8080 math "123 + 456" --wire`,
		Args:    cobra.MinimumNArgs(3),
	}
	flags := newMemberFlags(app, cmd)
	var asJSON bool
	cli.JSONFlag(cmd, &asJSON)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := flags.join(cmd.Context(), args[0], "guest", &hub.AgentOptions{})
		if err != nil {
			return err
		}
		defer m.Close()
		answer, err := m.Call(cmd.Context(), args[1], strings.Join(args[2:], " "))
		switch {
		case message.CodeOf(err) == message.TargetNotFound:
			return cli.Hint(err, app.Text("anp.hub.no_worker", "hub", args[0], "skill", args[1]))
		case err != nil:
			return err
		case asJSON:
			return app.JSON(answer)
		}
		for _, id := range answer.Failed {
			app.Say("anp.hub.failed", "did", id)
		}
		app.Say("anp.hub.answered", "did", answer.From)
		app.Printf("%s\n", answer.Text)
		return nil
	}
	return cmd
}
