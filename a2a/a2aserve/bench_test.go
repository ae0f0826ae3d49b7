package a2aserve_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
)

// BenchmarkSendMessage runs an echo task for 16 callers. It calls the handlers
// directly, so that only the server's work is timed.
func BenchmarkSendMessage(b *testing.B) {
	ours := func(path string) http.Handler {
		kept := a2atest.Must(store.Open(path))
		b.Cleanup(func() { kept.Close() })
		return a2atest.Must(a2aserve.New(echo, mathagent.Card(), &a2aserve.Options{Store: kept}))
	}
	// Each message needs an id of its own, or it would be a repeat and start no task.
	var sent atomic.Int64
	nextCall := func() string {
		params := fmt.Sprintf(`{"message":{"messageId":"m%d","role":"ROLE_USER","parts":[{"text":"hello"}]}}`, sent.Add(1))
		return rpc("SendMessage", params)
	}
	run := func(name string, handler http.Handler) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			b.SetParallelism(max(1, 16/runtime.GOMAXPROCS(0)))
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					req, _ := http.NewRequest(http.MethodPost, "http://localhost/", strings.NewReader(nextCall()))
					req.Header.Set("Content-Type", "application/json")
					req.Header.Set("A2A-Version", "1.0")
					reply := httptest.NewRecorder()
					handler.ServeHTTP(reply, req)
					got := reply.Body.String()
					if !strings.Contains(got, "COMPLETED") || strings.Count(got, "hello") != 2 {
						b.Errorf("got %s", got)
						return
					}
				}
			})
		})
	}
	run("stock", a2asrv.NewJSONRPCHandler(a2asrv.NewHandler(echo)))
	run("memory", ours(":memory:"))
	run("disk", ours(filepath.Join(b.TempDir(), "tasks.db")))
}

// BenchmarkChunks runs one task that sends its artifact in many chunks.
func BenchmarkChunks(b *testing.B) {
	for _, count := range []int{100, 1000, 10_000} {
		agent := a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
			first := a2a.NewArtifactEvent(req, a2a.NewTextPart("ha"))
			emit(first)
			for range count - 1 {
				emit(a2a.NewArtifactUpdateEvent(req, first.Artifact.ID, a2a.NewTextPart("ha")))
			}
			emit(tasks.Status(req, a2a.TaskStateCompleted, ""))
		})
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			b.ReportAllocs()
			site := a2atest.Serve(b, agent, mathagent.Card(), nil)
			for b.Loop() {
				result := a2atest.Must(site.SendMessage(b.Context(), &a2a.SendMessageRequest{Message: a2atest.Say("go")}))
				if len(tasks.Text(result)) != 2*count {
					b.Fatalf("got %.200s", tasks.Text(result))
				}
			}
		})
	}
}
