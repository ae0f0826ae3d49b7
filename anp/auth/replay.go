package auth

import (
	"errors"
	"hash/maphash"
	"sync"
)

// ErrBusy says that the replay store has no room. Forgetting a live nonce
// would let its request be replayed, so new requests are refused instead.
var ErrBusy = errors.New("too many recent requests to remember; try again later")

var errReplay = errors.New("this nonce was used before, so the request is a replay")

// keepNonce outlasts the time window, with a minute for requests that passed
// the time check and then waited for a DID document.
const keepNonce = maxSkew + maxAge + 60

// nonces remembers which requests were accepted, for as long as they could
// pass the time check again. It keeps salted hashes, so that every entry costs
// the same few bytes. Two in 2^64 collide, and then a good request is refused.
type nonces struct {
	max  int
	seed maphash.Seed

	mu      sync.Mutex
	seen    map[uint64]struct{}
	queue   []usedNonce    // oldest first
	callers map[uint64]int // how many each DID holds
}

type usedNonce struct {
	nonce, caller uint64
	at            int64
}

func newNonces(limit int) *nonces {
	return &nonces{max: limit, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}, callers: map[uint64]int{}}
}

// use records a nonce, unless that caller has used it before.
func (n *nonces) use(caller, nonce string, now int64) error {
	u := usedNonce{maphash.Comparable(n.seed, [2]string{caller, nonce}), maphash.String(n.seed, caller), now}
	n.mu.Lock()
	defer n.mu.Unlock()
	for len(n.queue) > 0 && now > n.queue[0].at+keepNonce {
		old := n.queue[0]
		n.queue = n.queue[1:]
		delete(n.seen, old.nonce)
		if n.callers[old.caller]--; n.callers[old.caller] == 0 {
			delete(n.callers, old.caller)
		}
	}
	if _, used := n.seen[u.nonce]; used {
		return errReplay
	}
	// The last quarter is kept for light callers, so one flood cannot shut them out.
	if free := n.max - len(n.queue); free <= 0 || (free <= n.max/4 && n.callers[u.caller] > n.max/100) {
		return ErrBusy
	}
	n.seen[u.nonce] = struct{}{}
	n.callers[u.caller]++
	n.queue = append(n.queue, u)
	return nil
}
