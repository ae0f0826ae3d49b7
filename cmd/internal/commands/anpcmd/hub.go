package anpcmd

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/layers/stack"
	"example.com/protocols/mcp/host"
)

func newHub(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hub",
		Short: "Run a hub that agents join, and call them by skill",
		Long: `Agents join over WebSocket and exchange ANP's signed messages. A message for an
agent on another hub is forwarded there, as ANP's federation profile says. The
registry by skill, heartbeats, failover and replicas are this course's own.

Without --id the hub is on localhost. With an identity on a domain, put an
HTTPS proxy for that domain in front of it.`,
		Example: `  protocols anp hub --addr 8080
  protocols anp hub join localhost:8080
  protocols anp hub ask localhost:8080 math "123 + 456"
  protocols anp hub --addr 8081 --nats nats://localhost:4222`,
	}
	serverFlags := identity.NewServerFlags(app, cmd)
	serverFlags.AddNATS("act as one hub with all others that use the NATS server at this `URL`")
	choose := cmd.Flags().String("choose", "round-robin", "pick a worker by this `rule`: round-robin or least-load")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		choices := map[string]hub.Choice{"round-robin": hub.RoundRobin, "least-load": hub.LeastLoad}
		choice, ok := choices[*choose]
		if !ok {
			return cli.Usagef("--choose is round-robin or least-load, not %q", *choose)
		}
		server, err := serverFlags.Listen("hub")
		if err != nil {
			return err
		}
		defer server.Close()
		return serveHub(cmd.Context(), server, choice)
	}
	cmd.AddCommand(newHubJoin(app), newHubAsk(app))
	return cmd
}

func serveHub(ctx context.Context, server *identity.Server, choice hub.Choice) error {
	options := &hub.Options{
		Key:      server.Identity.Key,
		Resolver: server.Auth.Resolver,
		Client:   fetch.For(server.Identity.Host()),
		Allow:    server.Auth.Allow,
		Nonces:   server.Auth.Nonces,
		Choice:   choice,
		Logger:   server.Logger,
	}
	if server.NATS != nil {
		cluster, err := server.NATS.Cluster(ctx)
		if err != nil {
			return cli.CannotRun(err)
		}
		options.Cluster = cluster
	}
	h := hub.New(server.Origin, options)
	defer h.Close()

	mux := http.NewServeMux()
	mux.Handle("/{$}", h)
	mux.Handle("/.well-known/did.json", h) // the document that other hubs check its signature with
	mux.Handle(server.Identity.DocumentPath(), server.Identity.Handler())
	return server.Serve(ctx, "", mux)
}

func newHubJoin(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join HUB",
		Short: "Join a hub as a worker that does arithmetic",
		Example: `  protocols anp hub join localhost:8080
  protocols anp hub join localhost:8080 --delay 10s`,
		Args: cobra.ExactArgs(1),
	}
	memberFlags := newMemberFlags(app, cmd)
	cmd.Flag("timeout").Usage = "give up if joining takes longer than this"
	skill := cmd.Flags().String("skill", "math", "offer the skill under this `name`")
	delay := cmd.Flags().Duration("delay", 0, "take this long over each question")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := memberFlags.newMember(cmd.Context(), args[0], "worker")
		if err != nil {
			return err
		}
		options := &hub.AgentOptions{Logger: app.Logger()}
		if !m.temporary { // Its DID outlives this process, and so could an old question to it.
			nonces, err := identity.OpenNonces(app, m.id.DID)
			if err != nil {
				return err
			}
			defer nonces.Close()
			options.Nonces = nonces
		}

		// The calculator is closed after the worker has left. So after Ctrl-C a
		// caller gets no error from it, and asks another worker.
		tools := newCalculator()
		defer tools.Close()
		options.Skills = map[string]hub.Handler{*skill: solveAfter(*delay, tools, options.Logger)}
		options.Repeatable = []string{*skill} // Doing a sum twice changes nothing.
		var worker *hub.Agent
		err = memberFlags.withTimeout(cmd.Context(), func(ctx context.Context) error {
			worker, err = m.join(ctx, options)
			return err
		})
		if err != nil {
			return err
		}
		defer worker.Close()
		app.Printf("%s %s\n", m.hubURL, m.id.DID)
		app.Say("anp.hub.joined", "hub", args[0], "skill", *skill, "did", m.id.DID)
		<-cmd.Context().Done()
		return nil
	}
	return cmd
}

// solveAfter returns a skill that waits for delay, and then does the arithmetic.
func solveAfter(delay time.Duration, tools *host.Reconnecting, logger *slog.Logger) hub.Handler {
	return func(ctx context.Context, caller, question string) (string, error) {
		logger.Info("asked", "question", question, "caller", caller)
		select {
		case <-time.After(delay):
			return stack.Solve(ctx, tools, question)
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}
