//go:build interop

package interop

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub"
)

// startUntil starts a server, and waits for a line on its stderr that has marker.
// It returns the address on that line, and the process.
func startUntil(t *testing.T, marker string, argv ...string) (address string, process *exec.Cmd) {
	t.Helper()
	cmd := command(t, argv...)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The end of the test's context has killed it.
	var log strings.Builder
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		fmt.Fprintln(&log, lines.Text())
		if strings.Contains(lines.Text(), marker) {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(lines.Text()), cmd
		}
	}
	t.Fatalf("%s ended:\n%s", cmd, &log)
	return "", nil
}

func killAndWait(process *exec.Cmd) {
	_ = process.Process.Kill()
	_ = process.Wait()
}

// A natsServer is a real nats-server with JetStream.
type natsServer struct {
	address string
	store   string
	process *exec.Cmd
}

func startNATS(t *testing.T) *natsServer {
	n := &natsServer{address: "127.0.0.1:-1", store: t.TempDir()} // -1 is any free port.
	n.start(t)
	return n
}

func (n *natsServer) start(t *testing.T) {
	_, port, _ := strings.Cut(n.address, ":")
	n.address, n.process = startUntil(t, "Listening for client", "nats-server", "-a", "127.0.0.1", "-p", port, "-js", "-sd", n.store)
}

func (n *natsServer) url() string { return "nats://" + n.address }

// startNATSCluster starts three servers, and returns them by name.
func startNATSCluster(t *testing.T) map[string]*natsServer {
	// Each must know the others' ports, so we hold those until it starts.
	var reserved []net.Listener
	var routes []string
	for range 3 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		reserved = append(reserved, listener)
		routes = append(routes, "nats://"+listener.Addr().String())
	}
	servers := map[string]*natsServer{}
	for i, route := range routes {
		name := fmt.Sprint("server", i)
		reserved[i].Close()
		servers[name] = &natsServer{}
		servers[name].address, servers[name].process = startUntil(t, "Listening for client", "nats-server", "-a", "127.0.0.1", "-p", "-1",
			"-js", "-sd", t.TempDir(), "-n", name, "--cluster_name", "test", "--cluster", route, "--routes", strings.Join(routes, ","))
	}
	return servers
}

func connectJetStream(t *testing.T, url string) jetstream.JetStream {
	conn, err := nats.Connect(url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	jetStream, err := jetstream.New(conn)
	if err != nil {
		t.Fatal(err)
	}
	return jetStream
}

// eventually repeats try until it succeeds, for up to two minutes.
func eventually(t *testing.T, after string, try func() error) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatalf("after %s: %v", after, err)
		}
	}
}

// A replicaSet is several processes with one identity, behind one proxy.
type replicaSet struct {
	origin    string
	addresses []string
	processes []*exec.Cmd
}

// startReplicas runs "anp hub" or "anp serve" count times.
func startReplicas(t *testing.T, server string, count int, nats *natsServer) *replicaSet {
	set := &replicaSet{}
	var turn atomic.Int64
	dialAny := func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
		for range count {
			conn, err = new(net.Dialer).DialContext(ctx, network, set.addresses[int(turn.Add(1))%count])
			if err == nil {
				break
			}
		}
		return conn, err
	}
	reverseProxy := &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: r.In.Host}) },
		Transport: &http.Transport{DialContext: dialAny, DisableKeepAlives: true},
		ErrorLog:  slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).EnableFullDuplex() // or a quick reply may be cut off
		reverseProxy.ServeHTTP(w, r)
	}))
	host := strings.Replace(proxy.Listener.Addr().String(), "127.0.0.1", "localhost", 1)
	set.origin = "http://" + host
	file := filepath.Join(t.TempDir(), "id.json")
	run(t, protocols(t), "anp", "id", "new", host, "--id", file)
	for range count {
		address, process := startUntil(t, "Listening on",
			protocols(t), "anp", server, "--lang", "en", "--id", file, "--public-url", set.origin, "--nats", nats.url())
		set.addresses = append(set.addresses, address)
		set.processes = append(set.processes, process)
	}
	proxy.Start()
	t.Cleanup(proxy.Close)
	return set
}

// join connects an agent to one replica only, without the proxy.
func (s *replicaSet) join(t *testing.T, replica int, id *did.Identity, skills map[string]hub.Handler) (*hub.Agent, error) {
	dialer := &websocket.Dialer{NetDial: func(network, _ string) (net.Conn, error) { return net.Dial(network, s.addresses[replica]) }}
	joined, err := hub.Join(t.Context(), s.origin, id, &hub.AgentOptions{Dialer: dialer, Skills: skills, Repeatable: slices.Collect(maps.Keys(skills))})
	if err == nil {
		t.Cleanup(joined.Close)
	}
	return joined, err
}

// signedPost returns a function that sends one and the same signed request to a replica.
func (s *replicaSet) signedPost(t *testing.T, id *did.Identity, path, body string) func(replica int) error {
	proof := auth.Signer{Identity: id}.Sign(auth.Message{Method: http.MethodPost, TargetURI: s.origin + path, Body: []byte(body)})
	return func(replica int) error {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+s.addresses[replica]+path, strings.NewReader(body))
		proof.SetHeaders(req.Header)
		_, err := fetch.Do(fetch.Local(), req, 1<<20)
		return err
	}
}

// publishedIdentity makes a DID on localhost whose document names the hub at hubURL.
func publishedIdentity(t *testing.T, hubURL string) *did.Identity {
	site := httptest.NewUnstartedServer(nil)
	id, err := did.New(strings.Replace(site.Listener.Addr().String(), "127.0.0.1", "localhost", 1))
	if err != nil {
		t.Fatal(err)
	}
	service, err := hub.MessageService(hubURL)
	if err != nil {
		t.Fatal(err)
	}
	site.Config.Handler = id.Handler(service)
	site.Start()
	t.Cleanup(site.Close)
	return id
}

func joinHub(t *testing.T, hubURL string, id *did.Identity, skills map[string]hub.Handler) *hub.Agent {
	joined, err := hub.Join(t.Context(), hubURL, id, &hub.AgentOptions{Skills: skills, Repeatable: slices.Collect(maps.Keys(skills))})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(joined.Close)
	return joined
}

var echoSkill = map[string]hub.Handler{"echo": func(_ context.Context, _, text string) (string, error) { return "re: " + text, nil }}

const getCapabilities = `{"jsonrpc":"2.0","id":"1","method":"anp.get_capabilities"}`
