package hub_test

import (
	"bufio"
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/hub/natshub"
)

// The load of the benchmarks that make calls.
const (
	benchAgents   = 16 // workers, and as many callers
	callsInFlight = 64
	callsPerTurn  = 1000 // Two things that are compared take turns of this size.
)

// timeInParallel runs do count times, callsInFlight at once, and returns how long that took.
func timeInParallel(count int, do func(i int)) time.Duration {
	start := time.Now()
	var next atomic.Int64
	var all sync.WaitGroup
	for range callsInFlight {
		all.Go(func() {
			for i := int(next.Add(1)); i <= count; i = int(next.Add(1)) {
				do(i)
			}
		})
	}
	all.Wait()
	return time.Since(start)
}

// callsOn spreads workers and callers over the given hubs. It returns a function
// that makes one call and checks its answer.
func callsOn(hubs ...*network) func(i int) {
	var callers []*hub.Agent
	for i := range benchAgents {
		n := hubs[i%len(hubs)]
		n.worker(echo)
		callers = append(callers, n.caller())
	}
	return func(i int) { hubs[0].call(callers[i%benchAgents], fmt.Sprint(i)) }
}

// BenchmarkCall makes checked calls over TLS, with hub and agents in one
// process. A call is a pick and two messages, and each message is signed once
// and verified twice. "of-bare" is the rate as a share of what those six
// signature operations alone allow, in turns on the same cores. The pick, which
// is not signed, counts against it.
func BenchmarkCall(b *testing.B) {
	// The protocols command lets a server make 16 MiB of garbage between
	// collections. This gives as much to the hub and its 32 agents together.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	n := newNetwork(b, hub.Options{})
	call := callsOn(n)
	key := n.identity().Key
	public := key.Public().(ed25519.PublicKey)
	text := make([]byte, 450)
	signAndVerify := func(int) {
		signature := ed25519.Sign(key, text)
		for range 2 {
			if !ed25519.Verify(public, text, signature) {
				b.Error("a good signature was refused")
			}
		}
	}

	var calls, bare time.Duration
	b.ReportAllocs()
	b.ResetTimer()
	for left := b.N; left > 0; left -= callsPerTurn {
		calls += timeInParallel(min(left, callsPerTurn), call)
		b.StopTimer()
		bare += timeInParallel(2*min(left, callsPerTurn), signAndVerify)
		b.StartTimer()
	}
	b.ReportMetric(2*float64(b.N)/calls.Seconds(), "messages/s")
	b.ReportMetric(bare.Seconds()/calls.Seconds(), "of-bare")
}

// BenchmarkReplicas makes the same calls on one hub and on two replicas, in turns
// on the same cores. The NATS server at $NATS_URL runs on those cores too.
func BenchmarkReplicas(b *testing.B) {
	natsURL := os.Getenv("NATS_URL")
	if natsURL == "" {
		b.Skip("NATS_URL does not name a NATS server")
	}
	defer runtime.KeepAlive(make([]byte, 16<<20)) // as in BenchmarkCall
	var replicas []*network
	for range 2 {
		conn := must(natshub.Connect(b.Context(), natsURL, slog.New(slog.DiscardHandler)))
		b.Cleanup(conn.Close)
		replicas = append(replicas, newNetwork(b, hub.Options{Nonces: conn, Cluster: must(conn.Cluster(b.Context()))}))
	}
	replicas[1].documents = replicas[0].documents
	callReplicas := callsOn(replicas...)
	callOneHub := callsOn(newNetwork(b, hub.Options{}))

	var two, one time.Duration
	b.ResetTimer()
	for left := b.N; left > 0; left -= callsPerTurn {
		two += timeInParallel(min(left, callsPerTurn), callReplicas)
		one += timeInParallel(min(left, callsPerTurn), callOneHub)
	}
	b.ReportMetric(2*float64(b.N)/two.Seconds(), "messages/s")
	b.ReportMetric(2*float64(b.N)/one.Seconds(), "one-hub-messages/s")
}

const crowd = 10_000

// BenchmarkConnected reports the hub's heap and stacks for each of 10,000 agents
// on TLS, each of which has made a call and answered one. The resolver's cache
// counts too. The agents are in a process of their own. Use -benchtime 1x.
func BenchmarkConnected(b *testing.B) {
	n := newNetwork(b, hub.Options{Resolver: crowdResolver(), Heartbeat: crowdHeartbeat})
	inUse := func() float64 {
		var m runtime.MemStats
		for range 3 { // each collection may halve a stack, and it takes two to empty a pool
			runtime.GC()
		}
		runtime.ReadMemStats(&m)
		return float64(m.HeapInuse + m.StackInuse)
	}
	before := inUse()
	child := exec.CommandContext(b.Context(), os.Args[0])
	child.Env = append(os.Environ(), "HUB_CROWD="+n.url)
	child.Stderr = os.Stderr
	stdin := must(child.StdinPipe())
	stdout := must(child.StdoutPipe())
	must(0, child.Start())
	fmt.Fprintf(stdin, "%x\n", n.certificate.Raw)
	_, err := bufio.NewReader(stdout).ReadString('\n')
	joined := len(n.hub.Load().Agents("work"))
	if err != nil || joined != crowd {
		b.Fatalf("%d agents joined: %v", joined, err)
	}
	b.ReportMetric((inUse()-before)/crowd/1024, "KiB/agent")
	stdin.Close()
	must(0, child.Wait())
}

const crowdHeartbeat = 30 * time.Second // a busy machine must not lose agents

// crowdMain is the process of the agents. It ends when its input does.
func crowdMain() {
	url := os.Getenv("HUB_CROWD")
	if url == "" {
		return
	}
	var certificate []byte
	must(fmt.Scanf("%x\n", &certificate))
	roots := x509.NewCertPool()
	roots.AddCert(must(x509.ParseCertificate(certificate)))
	opts := &hub.AgentOptions{
		Skills: map[string]hub.Handler{"work": echo}, Resolver: crowdResolver(), Heartbeat: crowdHeartbeat,
		Dialer: &websocket.Dialer{TLSClientConfig: &tls.Config{RootCAs: roots}},
	}
	ctx := context.Background()
	var agents []*hub.Agent
	for i := range crowd {
		agents = append(agents, must(hub.Join(ctx, url, crowdIdentity(fmt.Sprint(i)), opts)))
	}
	for _, a := range agents {
		answer := must(a.Call(ctx, "work", "hi"))
		if answer.Text != "re: hi" {
			panic(answer.Text)
		}
	}
	fmt.Println("ready")
	must(io.Copy(io.Discard, os.Stdin))
	os.Exit(0)
}

// The crowd's keys follow from their names, so either process can make a document.
func crowdIdentity(name string) *did.Identity {
	seed := sha256.Sum256([]byte(name))
	return must(did.FromKey(ed25519.NewKeyFromSeed(seed[:]), "agents.example", name))
}

func crowdResolver() *did.Resolver { return did.NewResolver(&http.Client{Transport: crowdSite{}}, nil) }

type crowdSite struct{}

func (crowdSite) RoundTrip(r *http.Request) (*http.Response, error) {
	document := crowdIdentity(strings.Split(r.URL.Path, "/")[1]).Document()
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(document))}, nil
}
