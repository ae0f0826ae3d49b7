package natshub

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/protocols/anp/auth"
)

// A bucket is a key-value store in JetStream. NATS deletes each key after its TTL.
var (
	nonceBucket = jetstream.KeyValueConfig{Bucket: "anp-nonces", TTL: auth.NonceLifetime, Storage: jetstream.FileStorage}

	// A key in this bucket is a lock, held while one DID is joining. The TTL
	// releases the locks of a replica that has crashed.
	joinBucket = jetstream.KeyValueConfig{Bucket: "anp-joining", TTL: 4 * requestTimeout, Storage: jetstream.FileStorage}
)

const (
	// clusterCopies is how many servers of a NATS cluster hold each bucket. Two of
	// three can go on when one stops.
	clusterCopies = 3
	// electionTime is the longest wait for those two to choose a new leader.
	electionTime = 20 * time.Second
)

// streamOf returns the name of the stream in which JetStream keeps a bucket.
func streamOf(bucket jetstream.KeyValueConfig) string { return "KV_" + bucket.Bucket }

// retry makes a request to JetStream. In a cluster it tries again while no server
// answers, as happens during an election.
func (c *Conn) retry(ctx context.Context, request func(context.Context) error) error {
	start := time.Now()
	for {
		attempt, cancel := context.WithTimeout(ctx, requestTimeout)
		err := request(attempt)
		cancel()
		if !c.isCluster || !isUnanswered(err) {
			return err
		}
		isDown := !c.nats.IsConnected() && time.Since(start) > switchTime
		if isDown || time.Since(start) > electionTime {
			return err
		}
		select {
		case <-time.After(200 * time.Millisecond):
		case <-ctx.Done():
			return err
		}
	}
}

func isUnanswered(err error) bool {
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		return refusal.Code == http.StatusServiceUnavailable && !errors.Is(err, jetstream.ErrJetStreamNotEnabled)
	}
	causes := []error{
		context.DeadlineExceeded, nats.ErrTimeout, nats.ErrNoResponders,
		nats.ErrReconnectBufExceeded, jetstream.ErrNoStreamResponse,
	}
	return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
}

// openBucket creates the bucket if it does not exist. Of one that exists it only
// raises the number of copies, so an operator may give it more, or a size limit.
func (c *Conn) openBucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	var bucket jetstream.KeyValue
	err := c.retry(ctx, func(ctx context.Context) (err error) {
		bucket, err = c.jetStream.KeyValue(ctx, config.Bucket)
		if errors.Is(err, jetstream.ErrBucketNotFound) {
			bucket, err = c.createBucket(ctx, config)
		}
		return err
	})
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		return nil, errors.New("JetStream is turned off on this NATS server; start it with -js")
	}
	if err != nil {
		return nil, fmt.Errorf("opening the NATS bucket %s: %w", config.Bucket, err)
	}
	if c.isCluster {
		if err := c.addCopies(ctx, config); err != nil {
			c.logger.Warn("a NATS bucket has too few copies to outlive a server; restart once three are up", "bucket", config.Bucket, "error", err)
		}
	}
	return bucket, nil
}

// createBucket keeps only one copy if the cluster has too few servers for more.
func (c *Conn) createBucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	if c.isCluster {
		withCopies := config
		withCopies.Replicas = clusterCopies
		bucket, err := c.jetStream.CreateKeyValue(ctx, withCopies)
		if err == nil || isUnanswered(err) {
			return bucket, err
		}
	}
	bucket, err := c.jetStream.CreateKeyValue(ctx, config)
	if errors.Is(err, jetstream.ErrBucketExists) { // Another replica has just made it.
		return c.jetStream.KeyValue(ctx, config.Bucket)
	}
	return bucket, err
}

func (c *Conn) addCopies(ctx context.Context, bucket jetstream.KeyValueConfig) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.jetStream.Stream(ctx, streamOf(bucket))
	if err != nil {
		return err
	}
	config := stream.CachedInfo().Config
	if config.Replicas >= clusterCopies {
		return nil
	}
	config.Replicas = clusterCopies
	_, err = c.jetStream.UpdateStream(ctx, config)
	return err
}

// createKey adds key to a bucket, or returns [jetstream.ErrKeyExists]. If many
// processes try the same key at once, NATS lets only one succeed.
func (c *Conn) createKey(ctx context.Context, bucket jetstream.KeyValue, config jetstream.KeyValueConfig, key string) (revision uint64, err error) {
	// A try may succeed although its answer is lost. The value shows that the key is ours.
	value := []byte(rand.Text())
	tries := 0
	err = c.retry(ctx, func(ctx context.Context) error {
		tries++
		revision, err = bucket.Create(ctx, key, value)
		if errors.Is(err, jetstream.ErrNoStreamResponse) && c.isGone(ctx, config) {
			if _, err := c.openBucket(ctx, config); err != nil {
				return err
			}
			revision, err = bucket.Create(ctx, key, value)
		}
		if tries == 1 || !errors.Is(err, jetstream.ErrKeyExists) {
			return err
		}
		entry, getErr := bucket.Get(ctx, key)
		if getErr != nil || !bytes.Equal(entry.Value(), value) {
			return cmp.Or(getErr, err)
		}
		revision = entry.Revision()
		return nil
	})
	return revision, err
}

// isGone reports whether a bucket no longer exists, as when NATS was started again
// with an empty store.
func (c *Conn) isGone(ctx context.Context, config jetstream.KeyValueConfig) bool {
	_, err := c.jetStream.Stream(ctx, streamOf(config))
	return errors.Is(err, jetstream.ErrStreamNotFound)
}
