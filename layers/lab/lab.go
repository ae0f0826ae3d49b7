// Package lab runs web sites on the loopback address, and records every message.
//
// Its sites have names such as math.example. The lab's own dialer sends those
// names to one local port, where a temporary certificate covers them all. So
// transcripts show real HTTPS URLs and DIDs with no random port in them, and
// nothing leaves the machine. Start with [New].
package lab

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"example.com/protocols/layers/wire"
)

// Domain ends every site's name. What comes before it names the site in frames.
const Domain = ".example"

// Lab serves sites and makes the clients that can reach them.
type Lab struct {
	recorder *wire.Recorder
	sites    *http.ServeMux
	server   *http.Server
	addr     string
	tls      *tls.Config
	serving  sync.WaitGroup
	callers  sync.Map // maps a connection's client address to the name of its caller
}

// New starts a lab that records into recorder. Close it when done.
func New(recorder *wire.Recorder) (*Lab, error) {
	config, err := temporaryTLS()
	if err != nil {
		return nil, err
	}
	listener, err := tls.Listen("tcp", "127.0.0.1:0", config)
	if err != nil {
		return nil, err
	}
	l := &Lab{recorder: recorder, sites: http.NewServeMux(), addr: listener.Addr().String(), tls: config}
	l.server = &http.Server{
		Handler:  l.sites,
		ErrorLog: log.New(io.Discard, "", 0), // Scenes cut connections on purpose.
	}
	go l.server.Serve(listener) //nolint:errcheck // It ends with Close.
	return l, nil
}

// Close cuts every connection.
func (l *Lab) Close() error { return l.server.Close() }

// Handle serves handler at a pattern that starts with a site, such as
// "math.example/", and records its traffic as protocol.
func (l *Lab) Handle(protocol wire.Protocol, pattern string, handler http.Handler) {
	recorded := l.recorder.Handler(func(req *http.Request) wire.Link {
		caller, _ := l.callers.Load(req.RemoteAddr)
		return wire.Link{Protocol: protocol, From: fmt.Sprint(caller), To: strings.TrimSuffix(req.Host, Domain)}
	}, handler)
	l.sites.HandleFunc(pattern, func(w http.ResponseWriter, req *http.Request) {
		l.serving.Add(1)
		defer l.serving.Done()
		recorded.ServeHTTP(w, req)
	})
}

// Wait returns once no site is serving a request. Send no new request while it waits.
func (l *Lab) Wait() { l.serving.Wait() }

// Client returns an HTTP client whose requests are recorded as coming from caller.
func (l *Lab) Client(caller string) *http.Client {
	return &http.Client{Transport: &http.Transport{DialTLSContext: l.Dialer(caller), DisableCompression: true}}
}

// Dialer returns a function that opens caller's TLS connections to the lab's sites.
func (l *Lab) Dialer(caller string) func(ctx context.Context, network, addr string) (net.Conn, error) {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		site, _, err := net.SplitHostPort(addr)
		if err != nil {
			return nil, err
		}
		conn, err := new(net.Dialer).DialContext(ctx, network, l.addr)
		if err != nil {
			return nil, err
		}
		l.callers.Store(conn.LocalAddr().String(), caller)
		config := l.tls.Clone()
		config.ServerName = site
		return tls.Client(conn, config), nil
	}
}

// temporaryTLS makes one certificate for all the sites. The config that it returns
// serves that certificate and trusts no other. The key is only kept in memory.
func temporaryTLS() (*tls.Config, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		DNSNames:  []string{"*" + Domain},
		NotBefore: time.Now().Add(-time.Hour),
		NotAfter:  time.Now().Add(24 * time.Hour),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return nil, err
	}
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	roots.AddCert(certificate)
	return &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private}},
		RootCAs:      roots,
	}, nil
}
