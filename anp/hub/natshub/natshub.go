// Package natshub lets several processes act as one ANP hub or agent, by way of a
// NATS server (https://nats.io) that has JetStream turned on. This is the course's
// own design: ANP does not say how a domain runs its servers.
//
// [Connect] gives a [Conn], which is the shared record of nonces. [Conn.Cluster]
// adds what the replicas of a hub need; see cluster.go. Both keep their keys in the
// buckets of bucket.go.
//
// Whoever can use the NATS account can read, drop and repeat the hub's messages,
// as the hub itself can. Keep it private.
package natshub

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/protocols/anp/auth"
)

// requestTimeout is the longest wait for NATS or for another replica.
const requestTimeout = 3 * time.Second

// A Conn is a connection to NATS, which reconnects for as long as it is open. It
// is an [auth.NonceStore] that all processes on the same NATS share.
type Conn struct {
	nats      *nats.Conn
	jetStream jetstream.JetStream
	logger    *slog.Logger
	closed    chan struct{} // closed once the connection is

	nonces      jetstream.KeyValue
	localNonces *auth.MemoryNonces

	isCluster bool // NATS has several servers, so it may go on when one of them stops

	mu          sync.Mutex
	connectedAt time.Time // since then, NATS cannot have lost a nonce unnoticed
	lostAt      time.Time // when the connection last ended
	reconnects  uint64    // how many times onReconnect has seen the connection come back
}

// Connect connects to serverURL, such as "nats://localhost:4222". It may be a list
// of servers, with commas between them. logger is told when the connection is lost
// and when it is back. options may add credentials. It takes up to a second; see
// [auth.NextSecond]. Close the Conn when you are done.
func Connect(ctx context.Context, serverURL string, logger *slog.Logger, options ...nats.Option) (*Conn, error) {
	c := &Conn{logger: logger, closed: make(chan struct{}), localNonces: auth.NewMemoryNonces(0)}
	defaults := []nats.Option{
		nats.Name("anp"),
		nats.MaxReconnects(-1), // for ever
		nats.ReconnectWait(500 * time.Millisecond),
		nats.ReconnectBufSize(-1), // While NATS is down, fail at once instead of sending later.
		nats.PingInterval(5 * time.Second),
		nats.DisconnectErrHandler(c.onDisconnect),
		nats.ReconnectHandler(c.onReconnect),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { logger.Warn("NATS", "error", err) }),
		nats.ClosedHandler(func(*nats.Conn) { close(c.closed) }),
	}
	var err error
	c.nats, err = nats.Connect(serverURL, append(defaults, options...)...)
	if _, ok := errors.AsType[*url.Error](err); ok { // Its text would show a password in the URL.
		return nil, errors.New("the NATS URL must look like nats://localhost:4222")
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	c.isCluster = c.nats.ConnectedClusterName() != ""
	c.jetStream, err = jetstream.New(c.nats)
	if err == nil {
		c.nonces, err = c.openBucket(ctx, nonceBucket)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	// This process may have had another record until now, such as files.
	c.mu.Lock()
	c.connectedAt = time.Now()
	c.mu.Unlock()
	time.Sleep(time.Until(auth.NextSecond(time.Now())))
	return c, nil
}

// Close closes the connection. Close the hub first. It is safe to repeat.
func (c *Conn) Close() {
	c.nats.Close()
	<-c.closed
}

func (c *Conn) onDisconnect(_ *nats.Conn, cause error) {
	c.mu.Lock()
	c.lostAt = time.Now()
	c.mu.Unlock()
	if cause != nil { // It is nil after Close.
		c.logger.Warn("lost NATS; connecting again", "cause", cause)
	}
}

// switchTime is the longest that it takes to move to another server of a cluster.
// A longer outage means that all of them were down.
const switchTime = 2 * time.Second

// onReconnect notes that NATS may have restarted. JetStream flushes to its disk only
// every two minutes by default, so a power cut may have taken the latest nonces.
func (c *Conn) onReconnect(conn *nats.Conn) {
	reconnects := conn.Stats().Reconnects
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.isCluster || time.Since(c.lostAt) > switchTime {
		c.connectedAt = time.Now()
	}
	c.reconnects = reconnects
	c.logger.Info("connected to NATS again")
}

// Since implements [auth.NonceStore]. It asks NATS each time, because another
// process may have found the bucket gone, and made a new one.
func (c *Conn) Since(ctx context.Context) (time.Time, error) {
	var stream jetstream.Stream
	err := c.retry(ctx, func(ctx context.Context) (err error) {
		stream, err = c.jetStream.Stream(ctx, streamOf(nonceBucket))
		return err
	})
	if err != nil {
		return time.Time{}, fmt.Errorf("%w: %w", auth.ErrNotRecorded, err)
	}
	reconnects := c.nats.Stats().Reconnects
	c.mu.Lock()
	defer c.mu.Unlock()
	since := c.connectedAt
	if reconnects != c.reconnects && !c.isCluster { // onReconnect is yet to run.
		since = time.Now()
	}
	created := stream.CachedInfo().Created
	if created.After(since) {
		since = created
	}
	return auth.NextSecond(since), nil
}

// Use implements [auth.NonceStore].
func (c *Conn) Use(ctx context.Context, caller, nonce string, now time.Time) error {
	// The store in memory limits how much this process, and each caller, can add to NATS.
	if err := c.localNonces.Use(ctx, caller, nonce, now); err != nil {
		return err
	}
	_, err := c.createKey(ctx, c.nonces, nonceBucket, token(caller+" "+nonce))
	if errors.Is(err, jetstream.ErrKeyExists) {
		return auth.ErrReplay
	}
	if err != nil {
		return fmt.Errorf("%w: %w", auth.ErrNotRecorded, err)
	}
	return nil
}

// token turns any text into one word that is safe in a subject or a key. A DID
// has dots, and a skill could have the wildcards "*" and ">".
func token(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}
