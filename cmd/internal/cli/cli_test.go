package cli_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/secret"
)

// run runs a command made of body, and returns its exit code and stderr.
func run(t *testing.T, out io.Writer, body func(*cli.App, *cobra.Command, []string) error, args ...string) (int, string) {
	var stderr strings.Builder
	app := &cli.App{Out: out, Err: &stderr}
	root := &cobra.Command{Use: "protocols", RunE: func(cmd *cobra.Command, args []string) error { return body(app, cmd, args) }}
	root.Flags().String("ask", "", "")
	root.SetArgs(cli.KeepNegatives(append([]string{"--lang=en"}, args...)))
	return app.Run(t.Context(), root), stderr.String()
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestLostOutputFailsTheCommand(t *testing.T) {
	code, stderr := run(t, fullDisk{}, func(app *cli.App, _ *cobra.Command, _ []string) error {
		app.Printf("a result")
		return nil
	})
	if code != 1 || !strings.Contains(stderr, "the output is incomplete") {
		t.Errorf("exit code %d: %s", code, stderr)
	}
}

func TestNegativeNumbersArriveAsTyped(t *testing.T) {
	var got []string
	code, stderr := run(t, io.Discard, func(_ *cli.App, cmd *cobra.Command, args []string) error {
		got = append(slices.Clone(args), cmd.Flag("ask").Value.String())
		return nil
	}, "-3 * 2", "--ask", "-(1)", "--", " -4")
	if want := []string{"-3 * 2", " -4", "-(1)"}; code != 0 || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q: %s", got, want, stderr)
	}
}

func TestErrorsLeaveOutAURLsCredentials(t *testing.T) {
	_, stderr := run(t, io.Discard, func(*cli.App, *cobra.Command, []string) error {
		return fmt.Errorf("no card: %w", &url.Error{Op: "Get", URL: "http://agent.example/?api_key=SECRET", Err: io.EOF})
	})
	if strings.Contains(stderr, "SECRET") || !strings.Contains(stderr, "agent.example") {
		t.Error(stderr)
	}
}

func TestReadInputIsBounded(t *testing.T) {
	app := &cli.App{In: strings.NewReader(strings.Repeat("x", 1025))}
	if _, err := app.ReadInput(t.Context(), "-", 1024); err == nil || !strings.Contains(err.Error(), "1 KiB") {
		t.Errorf("too much input: %v", err)
	}

	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	app = &cli.App{In: silent}
	if _, err := app.ReadInput(ctx, "-", 1024); !errors.Is(err, context.Canceled) {
		t.Errorf("silent input: %v", err)
	}
}

func TestAnErrorWithCredentialsIsStillTranslated(t *testing.T) {
	app := &cli.App{Lang: "zh"}
	app.Secrets.Add("k3y-0f-the-agent")
	refused := &url.Error{Op: "Get", URL: "http://agent.example/?api_key=SECRET", Err: fmt.Errorf("there is no file %s", "k3y-0f-the-agent")}
	got := app.ErrorText(fmt.Errorf("connecting to the server: %w", secret.Error(refused)))
	want := `连接服务端时出错：Get "http://agent.example/?api_key=` + secret.Redacted + `": 文件 ` + secret.Redacted + " 不存在"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
