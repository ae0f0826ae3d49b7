//go:build interop

package interop

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
)

func TestANPReplicasSurviveFailures(t *testing.T) {
	nats := startNATS(t)
	set := startReplicas(t, "hub", 3, nats)

	var ran sync.Map
	var workers []*did.Identity
	for i := range 9 {
		id := publishedIdentity(t, set.origin)
		workers = append(workers, id)
		joinHub(t, set.origin, id, map[string]hub.Handler{"echo": func(_ context.Context, _, text string) (string, error) {
			if _, ok := ran.LoadOrStore(fmt.Sprint(i, " ", text), true); ok {
				t.Errorf("worker %d ran %q twice", i, text)
			}
			return "re: " + text, nil
		}})
	}

	// Each caller makes one call after another, and reports the answers that were right.
	type success struct {
		caller  int
		worker  string
		started time.Time
	}
	const callers = 6
	successes := make(chan success)
	var right, failed atomic.Int64
	load, stopLoad := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stopLoad()
	for caller := range callers {
		joined := joinHub(t, set.origin, publishedIdentity(t, set.origin), nil)
		running.Go(func() {
			for n := 0; load.Err() == nil; n++ {
				text := fmt.Sprint(caller, "/", n)
				started := time.Now()
				answer, err := joined.Call(t.Context(), "echo", text)
				if err != nil {
					failed.Add(1)
					code := message.CodeOf(err)
					if code != message.RecipientUnreachable && code != message.TargetNotFound {
						t.Errorf("call %s ended with an unclear error: %v", text, err)
					}
					continue
				}
				if answer.Text != "re: "+text {
					t.Errorf("call %s got %q", text, answer.Text)
				}
				right.Add(1)
				select {
				case successes <- success{caller: caller, worker: answer.From, started: started}:
				default:
				}
			}
		})
	}
	waitUntilAllWork := func(after string) {
		since := time.Now()
		deadline := time.After(2 * time.Minute)
		seen := map[any]bool{}
		for len(seen) < callers+len(workers) {
			select {
			case s := <-successes:
				if s.started.After(since) {
					seen[s.caller] = true
					seen[s.worker] = true
				}
			case <-deadline:
				t.Fatalf("after %s, only these take part: %v", after, seen)
			}
		}
		t.Logf("%v after %s, every caller and worker takes part", time.Since(since).Round(time.Millisecond), after)
	}

	waitUntilAllWork("the start")
	send := set.signedPost(t, workers[0], "/", getCapabilities)
	if err := send(0); err != nil {
		t.Fatal(err)
	}
	contains(t, fmt.Sprint(send(1)), "401", "invalid_nonce")

	killAndWait(set.processes[0])
	waitUntilAllWork("killing a replica")
	killAndWait(nats.process)
	contains(t, fmt.Sprint(set.signedPost(t, workers[0], "/", getCapabilities)(1)), "503")
	nats.start(t)
	waitUntilAllWork("restarting NATS")
	stopLoad()
	running.Wait()
	t.Logf("%d right answers and %d errors", right.Load(), failed.Load())

	// Replica 2 has never seen this request. Only NATS can remember it.
	contains(t, fmt.Sprint(send(2)), "401", "invalid_nonce")
	for _, id := range workers {
		for _, replica := range []int{1, 2} {
			_, err := set.join(t, replica, id, nil)
			contains(t, fmt.Sprint(err), "409", "joined already")
		}
	}
}

func TestANPReplicasActAsOne(t *testing.T) {
	nats := startNATS(t)
	set := startReplicas(t, "hub", 3, nats)
	mustJoin := func(t *testing.T, replica int, id *did.Identity, skills map[string]hub.Handler) *hub.Agent {
		joined, err := set.join(t, replica, id, skills)
		if err != nil {
			t.Fatal(err)
		}
		return joined
	}

	t.Run("one of three joins at the same time succeeds", func(t *testing.T) {
		for range 20 {
			id := publishedIdentity(t, set.origin)
			var joined atomic.Int32
			var joins sync.WaitGroup
			for replica := range 3 {
				joins.Go(func() {
					if _, err := set.join(t, replica, id, nil); err == nil {
						joined.Add(1)
					}
				})
			}
			joins.Wait()
			if joined.Load() != 1 {
				t.Fatalf("one DID joined %d times", joined.Load())
			}
		}
	})

	t.Run("a call fails over from one replica to another", func(t *testing.T) {
		bob := publishedIdentity(t, set.origin)
		carol := publishedIdentity(t, set.origin)
		var doomed atomic.Pointer[hub.Agent]
		doomed.Store(mustJoin(t, 1, bob, map[string]hub.Handler{"echo": func(context.Context, string, string) (string, error) {
			if _, err := set.join(t, 2, carol, echoSkill); err != nil {
				t.Error(err)
			}
			doomed.Load().Kill()
			return "never sent", nil
		}}))
		answer, err := mustJoin(t, 0, publishedIdentity(t, set.origin), nil).Call(t.Context(), "echo", "hi")
		if err != nil || answer.From != carol.DID || !slices.Equal(answer.Failed, []string{bob.DID}) {
			t.Errorf("got %+v, %v", answer, err)
		}
	})

	t.Run("another hub reaches an agent on any replica", func(t *testing.T) {
		outside := serve(t, "XDG_DATA_HOME="+t.TempDir(), protocols(t), "anp", "hub")
		stranger := publishedIdentity(t, outside)
		fromOutside := joinHub(t, outside, stranger, echoSkill)
		for replica := range 3 {
			id := publishedIdentity(t, set.origin)
			inside := mustJoin(t, replica, id, echoSkill)
			for caller, to := range map[*hub.Agent]string{fromOutside: id.DID, inside: stranger.DID} {
				answer, err := caller.CallAgent(t.Context(), to, "echo", "hi")
				if err != nil || answer.Text != "re: hi" {
					t.Errorf("replica %d: got %+v, %v", replica, answer, err)
				}
			}
		}
	})

	t.Run("an agent can leave a replica that hangs", func(t *testing.T) {
		id := publishedIdentity(t, set.origin)
		disconnected := make(chan struct{})
		dialer := &websocket.Dialer{NetDial: func(network, _ string) (net.Conn, error) { return net.Dial(network, set.addresses[0]) }}
		header := http.Header{}
		auth.Signer{Identity: id}.Sign(auth.Message{Method: http.MethodGet, TargetURI: set.origin + "/"}).SetHeaders(header)
		old, _, err := dialer.Dial(strings.Replace(set.origin, "http", "ws", 1), header) //nolint:bodyclose // It is in memory.
		if err != nil {
			t.Fatal(err)
		}
		defer old.Close()
		go func() {
			_, _, _ = old.ReadMessage() // It answers pings until the hub closes the connection.
			close(disconnected)
		}()

		pid := strconv.Itoa(set.processes[0].Process.Pid)
		run(t, "sh", "-c", "kill -STOP "+pid)
		_, err = set.join(t, 1, id, nil)
		run(t, "sh", "-c", "kill -CONT "+pid)
		if err != nil {
			t.Fatal(err)
		}
		select {
		case <-disconnected:
		case <-time.After(time.Minute):
			t.Error("the replica woke up and kept the old connection")
		}
	})
}

func TestANPTwoHubsOnOneMachineShareNATS(t *testing.T) {
	nats := startNATS(t)
	first := serve(t, protocols(t), "anp", "hub", "--nats", nats.url())
	second := serve(t, protocols(t), "anp", "hub", "--nats", nats.url())
	serve(t, protocols(t), "anp", "hub", "join", first)
	contains(t, run(t, protocols(t), "anp", "hub", "ask", second, "math", "123 + 456"), "579")

	output, _ := command(t, protocols(t), "anp", "hub", "ask", second, "*", "1 + 1").CombinedOutput()
	contains(t, string(output), `no agent has the skill "*"`)

	// The hubs also recover if NATS comes back with an empty store.
	caller := joinHub(t, second, publishedIdentity(t, second), nil)
	killAndWait(nats.process)
	nats.store = t.TempDir()
	nats.start(t)
	deadline := time.Now().Add(2 * time.Minute)
	for {
		answer, err := caller.Call(t.Context(), "math", "1 + 1")
		if err == nil && answer.Text == "2" {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("got %+v, %v", answer, err)
		}
	}
}

func TestANPServeSharesItsNonces(t *testing.T) {
	set := startReplicas(t, "serve", 2, startNATS(t))
	contains(t, run(t, protocols(t), "anp", "call", set.origin, "add", "a=123", "b=456"), "579")
	send := set.signedPost(t, publishedIdentity(t, set.origin), "/rpc", `{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":1,"b":2}}`)
	if err := send(0); err != nil {
		t.Fatal(err)
	}
	contains(t, fmt.Sprint(send(1)), "401", "invalid_nonce")
}

func TestANPExplainsWhatIsWrongWithNATS(t *testing.T) {
	plain, process := startUntil(t, "Listening for client", "nats-server", "-a", "127.0.0.1", "-p", "-1", "--user", "hub", "--pass", "secret")
	startHub := func(environment ...string) string {
		output, _ := command(t, append(environment, protocols(t), "anp", "hub", "--lang", "en", "--nats", plain)...).CombinedOutput()
		return string(output)
	}
	contains(t, startHub(), "Authorization Violation", "NATS_PASSWORD")
	contains(t, startHub("NATS_USER=hub", "NATS_PASSWORD=secret"), "JetStream is turned off", "-js")
	killAndWait(process)
	contains(t, startHub(), "connecting to NATS", "nats-server -js")
}

func TestANPReplayIsRefusedWhenNATSLosesItsStore(t *testing.T) {
	nats := startNATS(t)
	set := startReplicas(t, "serve", 2, nats)
	caller := publishedIdentity(t, set.origin)
	sign := func() func(int) error {
		return set.signedPost(t, caller, "/rpc", `{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":1,"b":2}}`)
	}
	for name, lose := range map[string]func(){
		"an empty store": func() {
			killAndWait(nats.process)
			nats.store = t.TempDir()
			nats.start(t)
		},
		"a deleted bucket": func() {
			if err := connectJetStream(t, nats.url()).DeleteKeyValue(t.Context(), "anp-nonces"); err != nil {
				t.Fatal(err)
			}
		},
	} {
		captured := sign()
		if err := captured(0); err != nil {
			t.Fatal(err)
		}
		lose()
		// Replica 0 makes the new bucket. Replica 1 has never seen the captured request.
		for replica := range 2 {
			eventually(t, name, func() error { return sign()(replica) })
		}
		contains(t, fmt.Sprint(captured(1)), "401", "older than this server's record")
	}
}

func TestANPReplayIsRefusedWhenNATSIsAddedOrRemoved(t *testing.T) {
	nats := startNATS(t)
	serve(t, protocols(t), "anp", "serve", "--nats", nats.url()) // The bucket is older than every signature.
	data := "XDG_DATA_HOME=" + t.TempDir()
	set := &replicaSet{addresses: []string{"0"}}
	var captured func(int) error
	for _, flags := range [][]string{nil, {"--nats", nats.url()}, nil} {
		argv := []string{data, protocols(t), "anp", "serve", "--lang", "en", "--addr", set.addresses[0]}
		address, process := startUntil(t, "Listening on", append(argv, flags...)...)
		set.addresses[0] = address
		set.origin = "http://" + strings.Replace(address, "127.0.0.1", "localhost", 1)
		if captured != nil {
			contains(t, fmt.Sprint(captured(0)), "401", "invalid_nonce")
		}
		captured = set.signedPost(t, publishedIdentity(t, set.origin), "/rpc", `{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":1,"b":2}}`)
		if err := captured(0); err != nil {
			t.Fatal(err)
		}
		killAndWait(process)
	}
}

func TestANPHubOutlivesOneOfThreeNATSServers(t *testing.T) {
	servers := startNATSCluster(t)
	var addresses []string
	for _, server := range servers {
		addresses = append(addresses, server.address)
	}
	cluster := &natsServer{address: strings.Join(addresses, ",")}
	// A bucket with one copy is what an earlier release has left.
	jetStream := connectJetStream(t, cluster.url())
	eventually(t, "the cluster's start", func() error {
		_, err := jetStream.CreateKeyValue(t.Context(), jetstream.KeyValueConfig{Bucket: "anp-nonces", TTL: auth.NonceLifetime})
		return err
	})
	set := startReplicas(t, "hub", 3, cluster)
	var leader string
	eventually(t, "adding copies", func() error {
		stream, err := jetStream.Stream(t.Context(), "KV_anp-nonces")
		if err != nil {
			return err
		}
		info := stream.CachedInfo().Cluster
		leader = info.Leader
		if len(info.Replicas) != 2 || !info.Replicas[0].Current || !info.Replicas[1].Current {
			return fmt.Errorf("the other copies are %v", info.Replicas)
		}
		return nil
	})

	joinHub(t, set.origin, publishedIdentity(t, set.origin), echoSkill)
	caller := joinHub(t, set.origin, publishedIdentity(t, set.origin), nil)
	captured := set.signedPost(t, publishedIdentity(t, set.origin), "/", getCapabilities)
	if err := captured(0); err != nil {
		t.Fatal(err)
	}

	killAndWait(servers[leader].process)
	stopped := time.Now()
	newcomer := joinHub(t, set.origin, publishedIdentity(t, set.origin), nil)
	t.Logf("a new agent has joined after %v", time.Since(stopped).Round(time.Millisecond))
	for _, agent := range []*hub.Agent{caller, newcomer} {
		answer, err := agent.Call(t.Context(), "echo", "hi")
		if err != nil || answer.Text != "re: hi" {
			t.Errorf("got %+v, %v", answer, err)
		}
	}
	contains(t, fmt.Sprint(captured(1)), "401", "used before")
	late := serve(t, protocols(t), "anp", "hub", "--nats", cluster.url())
	contains(t, run(t, protocols(t), "anp", "hub", "ask", late, "echo", "hi"), "re: hi")
}
