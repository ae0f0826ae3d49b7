package main

import (
	"context"
	"fmt"
	"iter"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"golang.org/x/text/encoding/unicode"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/cmd/internal/clitest"
)

func init() {
	// "firstword VAR" sets VAR to the first word of stdout, such as a task's id.
	clitest.Commands["firstword"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv(args[0], strings.Fields(ts.ReadFile("stdout"))[0])
	}
	// "contextof VAR" sets VAR to the first contextId on stdout.
	clitest.Commands["contextof"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv(args[0], gjson.Get(ts.ReadFile("stdout"), "@dig:contextId|0").Str)
	}
	// "bynumber VAR URL" sets VAR to the URL with 127.0.0.1 in place of localhost.
	clitest.Commands["bynumber"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv(args[0], strings.Replace(args[1], "localhost", "127.0.0.1", 1))
	}
	// "utf16 FILE" saves a file again as Windows PowerShell would.
	clitest.Commands["utf16"] = func(ts *testscript.TestScript, _ bool, args []string) {
		saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ts.ReadFile(args[0]))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(saved), 0o644))
	}
	clitest.Programs["a2a-peer"] = serveA2APeer
	clitest.Programs["noisy-calculator"] = func() {
		fmt.Fprintln(os.Stderr, "\x1b[2Jcleared")
		os.Exit(1)
	}
}

// serveA2APeer serves [a2aPeer], and a file at /report.txt, until it is interrupted.
func serveA2APeer() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	mux := http.NewServeMux()
	site := httptest.NewServer(mux)
	defer site.Close()

	card := &a2a.AgentCard{Name: "peer", Capabilities: a2a.AgentCapabilities{Streaming: true}}
	server, err := a2aserve.New(a2asrv.AgentExecutorFunc(a2aPeer), card, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close(ctx)
	mux.Handle("/", server)
	mux.HandleFunc("/report.txt", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "the report") })
	mux.HandleFunc("/broken.json", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "the database is down", http.StatusInternalServerError)
	})
	fmt.Println(site.URL)
	<-ctx.Done()
}

// a2aPeer sends back the parts that it gets, unless the text is one of its commands.
func a2aPeer(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	chunk := func(id a2a.ArtifactID, isAppend bool, parts ...*a2a.Part) a2a.Event {
		event := a2a.NewArtifactUpdateEvent(req, id, parts...)
		event.Append = isAppend
		return event
	}
	text := a2a.NewTextPart
	command := req.Message.Parts[0].Text()
	events := []a2a.Event{tasks.Submitted(req)}
	switch command {
	case "chunks", "hang":
		events = append(events, chunk("a", false, text("Hel")), chunk("a", true, text("lo")))
		events = append(events, chunk("b", false, text("wor")), chunk("b", false, text("world")))
	case "replace":
		events = append(events, chunk("a", false, text("draft")), chunk("a", false, text("final")))
	case "stream":
		first := &a2a.Part{Content: a2a.Raw("one,"), Filename: "data.csv", MediaType: "text/csv"}
		events = append(events, chunk("a", false, first), chunk("a", true, a2a.NewRawPart([]byte("two,"))), chunk("a", true, a2a.NewRawPart([]byte("three"))))
	case "named":
		events = append(events, chunk("a", false, &a2a.Part{Content: a2a.Text("# Notes"), Filename: "notes.md"}))
	case "escape":
		events = append(events, chunk("a", false, &a2a.Part{Content: a2a.Raw("x"), Filename: "../../escaped.txt"}))
	default:
		events = append(events, chunk("a", false, req.Message.Parts...))
	}
	return func(yield func(a2a.Event, error) bool) {
		for _, event := range events {
			if !yield(event, nil) {
				return
			}
		}
		if command == "hang" {
			<-ctx.Done()
		}
		yield(tasks.Status(req, a2a.TaskStateCompleted, ""), nil)
	}
}
