// Package natshub lets several processes act as one ANP hub or agent, by way of a
// NATS server (https://nats.io) that has JetStream turned on. This is the course's
// own design: ANP does not say how a domain runs its servers.
//
// [Connect] gives a [Conn], which is the shared record of nonces. [Conn.Cluster]
// adds what the replicas of a hub need; see cluster.go.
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
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/protocols/anp/auth"
)

// requestTimeout is the longest wait for NATS or for another replica.
const requestTimeout = 3 * time.Second

// A bucket is a key-value store in JetStream. NATS deletes each key after its TTL.
var (
	nonceBucket = jetstream.KeyValueConfig{Bucket: "anp-nonces", TTL: auth.NonceLifetime, Storage: jetstream.FileStorage}

	// A key in this bucket is a lock, held while one DID is joining. The TTL
	// releases the locks of a replica that has crashed.
	joinBucket = jetstream.KeyValueConfig{Bucket: "anp-joining", TTL: 4 * requestTimeout, Storage: jetstream.FileStorage}
)

// A Conn is a connection to NATS, which reconnects for as long as it is open. It
// is an [auth.NonceStore] that all processes on the same NATS share.
type Conn struct {
	nats      *nats.Conn
	jetStream jetstream.JetStream
	logger    *slog.Logger
	closed    chan struct{} // closed once the connection is

	nonces      jetstream.KeyValue
	localNonces *auth.MemoryNonces
}

// Connect connects to serverURL, such as "nats://localhost:4222". It may be a list
// of servers, with commas between them. logger is told when the connection is lost
// and when it is back. options may add credentials. Close the Conn when you are done.
func Connect(ctx context.Context, serverURL string, logger *slog.Logger, options ...nats.Option) (*Conn, error) {
	c := &Conn{logger: logger, closed: make(chan struct{}), localNonces: auth.NewMemoryNonces(0)}
	defaults := []nats.Option{
		nats.Name("anp"),
		nats.MaxReconnects(-1), // for ever
		nats.ReconnectWait(500 * time.Millisecond),
		nats.ReconnectBufSize(-1), // While NATS is down, fail at once instead of sending later.
		nats.PingInterval(5 * time.Second),
		nats.DisconnectErrHandler(c.logDisconnect),
		nats.ReconnectHandler(func(*nats.Conn) { logger.Info("connected to NATS again") }),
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
	c.jetStream, err = jetstream.New(c.nats)
	if err == nil {
		c.nonces, err = c.openBucket(ctx, nonceBucket)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close closes the connection. Close the hub first. It is safe to repeat.
func (c *Conn) Close() {
	c.nats.Close()
	<-c.closed
}

func (c *Conn) logDisconnect(_ *nats.Conn, cause error) {
	if cause != nil { // It is nil after Close.
		c.logger.Warn("lost NATS; connecting again", "cause", cause)
	}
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

// openBucket creates the bucket if it does not exist. It does not change one that
// exists, so an operator may give that more copies or a size limit.
func (c *Conn) openBucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*requestTimeout)
	defer cancel()
	bucket, err := c.jetStream.KeyValue(ctx, config.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		bucket, err = c.jetStream.CreateKeyValue(ctx, config)
	}
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		return nil, errors.New("JetStream is turned off on this NATS server; start it with -js")
	}
	if err != nil {
		return nil, fmt.Errorf("opening the NATS bucket %s: %w", config.Bucket, err)
	}
	return bucket, nil
}

// createKey adds key to a bucket, or returns [jetstream.ErrKeyExists]. If many
// processes try the same key at once, NATS lets only one succeed.
func (c *Conn) createKey(ctx context.Context, bucket jetstream.KeyValue, config jetstream.KeyValueConfig, key string) (revision uint64, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	revision, err = bucket.Create(ctx, key, nil)
	if !errors.Is(err, jetstream.ErrNoStreamResponse) {
		return revision, err
	}
	// The bucket is gone: NATS was started again with an empty store.
	if _, err := c.openBucket(ctx, config); err != nil {
		return 0, err
	}
	return bucket.Create(ctx, key, nil)
}

// token turns any text into one word that is safe in a subject or a key. A DID
// has dots, and a skill could have the wildcards "*" and ">".
func token(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}
