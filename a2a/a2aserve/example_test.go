package a2aserve_test

import (
	"context"
	"fmt"
	"iter"
	"log"
	"net/http/httptest"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
)

func Example() {
	shout := a2asrv.AgentExecutorFunc(func(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
		return func(yield func(a2a.Event, error) bool) {
			loud := a2a.NewTextPart(strings.ToUpper(tasks.Text(req.Message)))
			if yield(tasks.Submitted(req), nil) && yield(a2a.NewArtifactEvent(req, loud), nil) {
				yield(tasks.Status(req, a2a.TaskStateCompleted, ""), nil)
			}
		}
	})
	server, err := a2aserve.New(shout, &a2a.AgentCard{Name: "shouter", Version: "1.0.0"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	site := httptest.NewServer(server)
	defer site.Close()

	agent, err := remote.Find(context.Background(), nil, site.URL)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(agent.Ask(context.Background(), "hello"))
	// Output: HELLO <nil>
}
