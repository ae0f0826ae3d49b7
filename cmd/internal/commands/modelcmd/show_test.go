package modelcmd

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/cli"
)

func post(ctx context.Context, url, messages string) string {
	const tools = `[{"type":"function","function":{"name":"look"}}]`
	body := `{"model":"m","tools":` + tools + `,"messages":[{"role":"system","content":"Be brief."},` + messages + `]}`
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, url+"/v1/chat/completions", strings.NewReader(body))
	req.Header.Set("Authorization", "Bearer sk-Zq7realKey4xK2")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	reply, _ := io.ReadAll(resp.Body)
	return string(reply)
}

func TestShowsEachMessageOnceAndSafely(t *testing.T) {
	var shown strings.Builder
	o := &options{app: &cli.App{Err: &shown, Lang: "en"}}
	server := httptest.NewServer(o.handler(t.Context()))
	const first = `{"role":"user","content":"first \u001b[2J sk-Zq7realKey4xK2\nReply 9"}`
	post(t.Context(), server.URL, first)
	post(t.Context(), server.URL, first+`,{"role":"assistant","content":"no"},{"role":"user","content":"second"}`)
	server.Close()
	for text, want := range map[string]int{"Be brief.": 1, "1. look": 1, "user: first": 1, "second": 1, "\nReply": 2, "\x1b": 0, "realKey": 0} {
		if strings.Count(shown.String(), text) != want {
			t.Errorf("want %q %d times in:\n%s", text, want, &shown)
		}
	}
}

// A screen passes on each thing that is printed.
type screen chan string

func (s screen) Write(text []byte) (int, error) {
	s <- string(text)
	return len(text), nil
}

func (s screen) waitFor(text string) {
	for !strings.Contains(<-s, text) {
		continue
	}
}

func TestTheUserOutlivesACallerWhoHangsUp(t *testing.T) {
	stdin, keyboard := io.Pipe()
	shown := make(screen, 100)
	o := &options{app: &cli.App{In: stdin, Err: shown, Lang: "en"}, beTheModel: true}
	server := httptest.NewServer(o.handler(t.Context()))
	defer server.Close()
	replies := make(chan string, 2)
	ask := func(ctx context.Context) { replies <- post(ctx, server.URL, `{"role":"user","content":"hi"}`) }

	ctx, hangUp := context.WithCancel(t.Context())
	go ask(ctx)
	shown.waitFor("Which tool")
	hangUp()
	shown.waitFor("has hung up")
	<-replies

	go ask(t.Context())
	_, _ = io.WriteString(keyboard, "\nfor the first caller\n1\n\nfor the third caller\n")
	_ = keyboard.Close()
	for _, want := range []string{`"name":"look"`, "for the third caller", "the input ended"} {
		got := <-replies
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
		if want != "the input ended" {
			ask(t.Context())
		}
	}
}
