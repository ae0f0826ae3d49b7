package hub

import (
	"hash/maphash"
	"sync"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/message"
)

// maxOperations is how many operations one generation of an [operationLog] holds.
const maxOperations = 500_000

// An operationLog remembers the messages that the hub has accepted. A repeat must
// get the same result, and other content under the same key an error (P1, section
// 9.1). The key is the sender, the recipient and the operation id.
//
// It has two generations. When the newer one is full or old enough, the older one is
// dropped. To forget early does no harm: the recipient still runs a question once.
type operationLog struct {
	mu           sync.Mutex
	newer, older map[uint64]operation // by the hash of the key
	newerSince   time.Time
}

type operation struct {
	content    uint64 // the hash of the message id and the body
	acceptedAt int64  // Unix seconds
}

var hashSeed = maphash.MakeSeed()

func operationKey(m *message.Message) uint64 {
	return maphash.Comparable(hashSeed, [3]string{m.Meta.SenderDID, m.Meta.Target.DID, m.Meta.OperationID})
}

// find needs l.mu.
func (l *operationLog) find(key uint64) (operation, bool) {
	found, ok := l.newer[key]
	if !ok {
		found, ok = l.older[key]
	}
	return found, ok
}

// has reports whether a message with m's key was accepted.
func (l *operationLog) has(m *message.Message) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, ok := l.find(operationKey(m))
	return ok
}

// A receipt is what the log says about a message.
type receipt struct {
	result   message.Accepted
	isRepeat bool
}

// add records m, unless it is a repeat or a conflict.
func (l *operationLog) add(m *message.Message) (receipt, error) {
	key := operationKey(m)
	content := maphash.Comparable(hashSeed, [2]string{m.Meta.MessageID, m.Digest()})
	now := time.Now()

	l.mu.Lock()
	defer l.mu.Unlock()
	first, isKnown := l.find(key)
	if isKnown && first.content != content {
		return receipt{}, errConflict
	}
	if isKnown {
		return receipt{result: m.Accept(time.Unix(first.acceptedAt, 0)), isRepeat: true}, nil
	}
	if len(l.newer) >= maxOperations || now.Sub(l.newerSince) > auth.NonceLifetime {
		l.older = l.newer
		l.newer = map[uint64]operation{}
		l.newerSince = now
	}
	l.newer[key] = operation{content: content, acceptedAt: now.Unix()}
	return receipt{result: m.Accept(now)}, nil
}

// finish takes a new message out of the log again if err says that it was not
// accepted after all. It returns what to respond with.
func (l *operationLog) finish(m *message.Message, r receipt, err error) (message.Accepted, error) {
	if err != nil && !r.isRepeat {
		key := operationKey(m)
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.newer, key)
		delete(l.older, key)
	}
	return r.result, err
}
