package tap

import (
	"bufio"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"example.com/protocols/mcp/decode"
)

func TestARedirectToTheServerItselfStaysInTheTap(t *testing.T) {
	tapURL, _, stop := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/mcp/":
			http.Redirect(w, r, "http://"+r.Host+"/mcp?page=2", http.StatusTemporaryRedirect)
		case "/away":
			http.Redirect(w, r, "http://127.0.0.1:1/mcp", http.StatusTemporaryRedirect)
		}
	})
	tapURL = strings.Replace(tapURL, "127.0.0.1", "localhost", 1) // The client's own name for the tap must stay.
	for path, want := range map[string]string{"/mcp/": tapURL + "/mcp?page=2", "/away": "http://127.0.0.1:1/mcp"} {
		req, _ := http.NewRequest(http.MethodGet, tapURL+path, nil)
		resp, err := http.DefaultTransport.RoundTrip(req)
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		if got := resp.Header.Get("Location"); got != want {
			t.Errorf("%s leads to %s, want %s", path, got, want)
		}
	}
	got := findingsIn(t, stop())
	if strings.Count(got, "url_changed") != 1 || strings.Count(got, "leaves_tap") != 1 {
		t.Errorf("found %s", got)
	}
}

func findingsIn(t *testing.T, path string) string {
	analyzer := NewAnalyzer(Header{Transport: "http"})
	var findings []Finding
	for _, record := range readRecords(t, path) {
		if record.Frame != nil {
			findings = append(findings, analyzer.Add(*record.Frame).Findings...)
		}
	}
	return fmt.Sprint(findings)
}

func TestAnAbsoluteEndpointStaysInTheTap(t *testing.T) {
	tapURL, server, stop := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, ": hello\r\n\r\nevent: endpoint\r\ndata: http://%s/messages?sessionid=1\r\n\r\ndata: http://%[1]s\n\n", r.Host)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	resp, err := http.Get(tapURL + "/sse")
	if err != nil {
		t.Fatal(err)
	}
	events := decode.NewEventReader(bufio.NewReader(resp.Body))
	for _, want := range []string{tapURL + "/messages?sessionid=1", server.URL} {
		event, err := events.Next()
		for err == nil && event.Data == nil {
			event, err = events.Next()
		}
		if string(event.Data) != want {
			t.Errorf("got %s, %v; want %s", event.Data, err, want)
		}
	}
	resp.Body.Close()
	if got := findingsIn(t, stop()); got != "[url_changed]" {
		t.Errorf("found %s", got)
	}
}

func TestAClientsOriginNamesTheServer(t *testing.T) {
	tapURL, server, stop := startProxy(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Origin")) })
	defer stop()
	_, got := do(t, http.MethodPost, tapURL, nil, http.Header{"Origin": {tapURL}})
	if string(got) != server.URL {
		t.Errorf("the server saw %s, want %s", got, server.URL)
	}
}

func TestALoginThatCannotPassTheTapIsNamed(t *testing.T) {
	tapURL, _, stop := startProxy(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Www-Authenticate", `Bearer resource_metadata="http://`+r.Host+`/.well-known/oauth-protected-resource"`)
		w.WriteHeader(http.StatusUnauthorized)
	})
	do(t, http.MethodPost, tapURL, nil, nil)
	if got := findingsIn(t, stop()); got != "[needs_login failed]" {
		t.Errorf("found %s", got)
	}
}
