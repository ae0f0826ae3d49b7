package auth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"sync"
	"time"
)

// NonceLifetime is how long a nonce must be remembered. It is the whole time in
// which a signature passes the time check, plus a minute for a request that
// passed that check and then waited for a DID document.
const NonceLifetime = (maxSkew + maxAge + 60) * time.Second

// The errors of a [NonceStore].
var (
	// ErrReplay means that the caller has used the nonce before.
	ErrReplay = errors.New("this nonce was used before, so the request is a replay")
	// ErrOlderThanRecord means that the store cannot know whether a request is a replay.
	ErrOlderThanRecord = errors.New("the signature is older than this server's record of requests, so it could be a replay; check your clock, and sign the request again")
	// ErrBusy means that the store is full. To forget a nonce early would let its
	// request be replayed, so new requests are refused instead.
	ErrBusy = errors.New("too many recent requests to remember; try again later")
	// ErrNotRecorded means that the store failed, as when its disk is full.
	ErrNotRecorded = errors.New("the server cannot record the request's nonce; try again later")
)

// A NonceStore remembers which requests were accepted, so that none is accepted
// twice. It is safe for concurrent use.
type NonceStore interface {
	// Use records that caller has used nonce, for at least [NonceLifetime] from
	// now. If it does not, its error matches [ErrReplay], [ErrBusy] or [ErrNotRecorded].
	Use(ctx context.Context, caller, nonce string, now time.Time) error
	// Since returns the time from which the record is complete. A request that was
	// signed earlier may have been accepted by a record that is lost.
	Since(ctx context.Context) (time.Time, error)
}

// AcceptOnce records a nonce in store. It fails if the request, which was signed at
// the given time, was or may have been accepted before.
func AcceptOnce(ctx context.Context, store NonceStore, caller, nonce string, signed, now time.Time) error {
	if err := store.Use(ctx, caller, nonce, now); err != nil {
		return err
	}
	// This comes second, because the record may have been lost and begun again just now.
	since, err := store.Since(ctx)
	if err != nil {
		return err
	}
	if signed.Before(since) {
		return ErrOlderThanRecord
	}
	return nil
}

// NextSecond returns the first whole second after t. A signature's time has only
// seconds, so that is when a record that began at t can start to accept requests.
func NextSecond(t time.Time) time.Time { return time.Unix(t.Unix()+1, 0) }

// MemoryNonces is a [NonceStore] in the memory of one process.
type MemoryNonces struct {
	capacity int
	created  time.Time

	mu        sync.Mutex
	seen      map[uint64]struct{}
	queue     []usedNonce    // oldest first
	perCaller map[uint64]int // how many entries of the queue each caller has
}

// A usedNonce holds hashes, so every entry takes the same few bytes. If two
// hashes are ever equal, a good request is refused; a replay is never accepted.
type usedNonce struct {
	Nonce  uint64 // the hash of the caller and the nonce together
	Caller uint64 // the hash of the caller
	At     int64  // Unix seconds
}

func newUsedNonce(caller, nonce string, now time.Time) usedNonce {
	callerHash := sha256.Sum256([]byte(caller))
	nonceHash := sha256.Sum256(append(callerHash[:], nonce...))
	return usedNonce{
		Nonce:  binary.BigEndian.Uint64(nonceHash[:]),
		Caller: binary.BigEndian.Uint64(callerHash[:]),
		At:     now.Unix(),
	}
}

// NewMemoryNonces returns a store for up to capacity nonces, or for 2,000,000 if
// capacity is 0.
func NewMemoryNonces(capacity int) *MemoryNonces {
	return &MemoryNonces{
		capacity:  cmp.Or(capacity, 2_000_000),
		created:   time.Now(),
		seen:      map[uint64]struct{}{},
		perCaller: map[uint64]int{},
	}
}

// Use implements [NonceStore].
func (n *MemoryNonces) Use(_ context.Context, caller, nonce string, now time.Time) error {
	return n.use(newUsedNonce(caller, nonce, now))
}

// Since implements [NonceStore]. It is the second in which the store was made, so
// that the store can be used at once.
func (n *MemoryNonces) Since(context.Context) (time.Time, error) {
	return time.Unix(n.created.Unix(), 0), nil
}

func (n *MemoryNonces) use(used usedNonce) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.removeOlderThan(used.At - int64(NonceLifetime/time.Second))
	if _, ok := n.seen[used.Nonce]; ok {
		return ErrReplay
	}

	// The last quarter of the store is only for callers who hold little of it.
	// So one caller who sends a flood of requests cannot lock out the others.
	free := n.capacity - len(n.queue)
	heavyCaller := n.perCaller[used.Caller] > n.capacity/100
	if free <= 0 || (heavyCaller && free <= n.capacity/4) {
		return ErrBusy
	}
	n.add(used)
	return nil
}

// add and removeOlderThan need n.mu.
func (n *MemoryNonces) add(used usedNonce) {
	n.seen[used.Nonce] = struct{}{}
	n.perCaller[used.Caller]++
	n.queue = append(n.queue, used)
}

func (n *MemoryNonces) removeOlderThan(unixTime int64) {
	for len(n.queue) > 0 && n.queue[0].At < unixTime {
		old := n.queue[0]
		n.queue = n.queue[1:]
		delete(n.seen, old.Nonce)
		n.perCaller[old.Caller]--
		if n.perCaller[old.Caller] == 0 {
			delete(n.perCaller, old.Caller)
		}
	}
}
