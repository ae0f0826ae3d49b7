package decode_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/secret"
)

func TestText(t *testing.T) {
	for _, file := range []string{"a城", "\ufeffa城", "\xff\xfea\x00\xce\x57", "\xfe\xff\x00a\x57\xce"} {
		got := string(decode.Text([]byte(file)))
		if got != "a城" {
			t.Errorf("%q: got %q", file, got)
		}
	}
}

func TestJSON(t *testing.T) {
	var value any
	if err := decode.JSON([]byte(`[9007199254740993]`), &value); err != nil || fmt.Sprint(value) != "[9007199254740993]" {
		t.Errorf("got %v, %v", value, err)
	}
	for _, text := range []string{"", "{", "1 2", "{}}"} {
		if err := decode.JSON([]byte(text), &value); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestBase64(t *testing.T) {
	for _, text := range []string{"+/8=", "+/8", "-_8=", "-_8", "+/\r\n8=\n"} {
		got, err := decode.Base64(text)
		if string(got) != "\xfb\xff" || err != nil {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	if _, err := decode.Base64("not Base64!"); err == nil {
		t.Error("other text was accepted")
	}
}

func TestIsEventStream(t *testing.T) {
	for contentType, want := range map[string]bool{
		"text/event-stream":                 true,
		"Text/Event-Stream ; charset=utf-8": true,
		"text/event-streams":                false,
		"application/json":                  false,
	} {
		if decode.IsEventStream(http.Header{"Content-Type": {contentType}}) != want {
			t.Errorf("%s: want %t", contentType, want)
		}
	}
}

func readEvents(t *testing.T, stream io.Reader) []decode.Event {
	var events []decode.Event
	reader := decode.NewEventReader(stream)
	for {
		event, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return events
		}
		if err != nil {
			t.Fatal(err)
		}
		events = append(events, event)
	}
}

func TestEventsWithEveryLineEnding(t *testing.T) {
	lines := []string{"\ufeffevent: a", ": comment", "id:1", "data: x", "data:  y", "", ": ping", "", "", "retry: 5", "", "data", "", "data: cut"}
	want := []decode.Event{
		{Name: "a", ID: "1", Data: []byte("x\n y")},
		{Retry: "5"},
		{Data: []byte{}},
		{Data: []byte("cut"), Unfinished: true},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var stream string
		for _, line := range lines {
			ending := []string{"\r", "\r\n", "\n"}[random.IntN(3)]
			if line == "" && strings.HasSuffix(stream, "\r") {
				ending = "\r\n" // CR and then LF would be one ending.
			}
			stream += line + ending
		}
		got := readEvents(t, iotest.OneByteReader(strings.NewReader(stream)))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %+v", stream, got)
		}
	}
}

func TestAnEventIsReturnedBeforeTheNextByteArrives(t *testing.T) {
	stream := io.MultiReader(strings.NewReader("data: x\r\r"), iotest.ErrReader(errors.New("read too far")))
	event, err := decode.NewEventReader(stream).Next()
	if string(event.Data) != "x" || err != nil {
		t.Errorf("got %q, %v", event.Data, err)
	}
}

func TestRewriteEvents(t *testing.T) {
	stop := errors.New("stop")
	body := io.NopCloser(strings.NewReader("data: drop\n\nid: 1\ndata: a\n\ndata: stop\n\n"))
	got, err := io.ReadAll(decode.RewriteEvents(body, func(event *decode.Event) (bool, error) {
		data := string(event.Data)
		if data == "stop" {
			return false, stop
		}
		event.Data = []byte(data + "\nb")
		return data != "drop", nil
	}))
	if string(got) != "id: 1\ndata: a\ndata: b\n\n" || !errors.Is(err, stop) {
		t.Errorf("got %q, %v", got, err)
	}
}

// FuzzEvents checks that an event that is written again reads as the same event.
func FuzzEvents(f *testing.F) {
	f.Add("event: a\r\nid: 1\rdata:  x\ndata\n\n: ping\n\nretry: 5")
	f.Fuzz(func(t *testing.T, stream string) {
		for _, event := range readEvents(t, strings.NewReader(stream)) {
			event.Unfinished = false
			again := append(readEvents(t, strings.NewReader(string(event.Bytes()))), decode.Event{})
			if !reflect.DeepEqual(again[0], event) {
				t.Errorf("%+v became %+v", event, again[0])
			}
		}
	})
}

func TestRefusal(t *testing.T) {
	var secrets secret.Set
	secrets.Add("k3y-0123456789")
	for body, want := range map[string]string{
		"":                               "HTTP 403 Forbidden",
		"Forbidden\n":                    "HTTP 403 Forbidden",
		"no\n  way":                      "HTTP 403 Forbidden: no way",
		`{"detail":"expired"}`:           "HTTP 403 Forbidden: expired",
		"\ufeff" + `{"error":"expired"}`: "HTTP 403 Forbidden: expired",
		`{"error":{"message":"k3y-0123456789?"}}`: "HTTP 403 Forbidden: [redacted]?",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprint(w, body)
		}))
		resp, err := http.Get(server.URL) //nolint:bodyclose // Refusal closes it.
		if err != nil {
			t.Fatal(err)
		}
		refusal := decode.Refusal(resp, &secrets)
		server.Close()
		if refusal.Error() != want || strings.Contains(string(refusal.Body), "k3y") {
			t.Errorf("%q: got %q, with the body %q", body, refusal, refusal.Body)
		}
	}
}
