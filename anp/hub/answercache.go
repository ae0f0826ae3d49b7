package hub

import (
	"sync"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/message"
)

const (
	maxCached       = 256 << 20 // bytes of answers
	maxCachedCaller = 32 << 20  // of them for one caller, so a flood locks out only its source
	answerOverhead  = 384       // the bytes that an answer takes besides its text and id
)

// An answerCache remembers what an agent has answered. So a retry, or a replay by
// the hub, gets the first answer and runs nothing (P3, section 8.2). An answer is
// kept for longer than its question's origin proof is valid.
//
// The zero value is ready for use.
type answerCache struct {
	mu       sync.Mutex
	byID     map[messageKey]*cachedAnswer // by caller and message id
	queue    []*cachedAnswer              // those that are finished, oldest first
	bytes    int                          // the size of those in queue
	byCaller map[string]int               // the same, by DID
}

type cachedAnswer struct {
	key     messageKey
	digest  string                 // of the question
	get     func() (string, error) // runs the skill once, however many call it
	size    int
	expires time.Time
}

// once returns what run returned for the first message with m's message id.
func (c *answerCache) once(m *message.Message, run func() (string, error)) (string, error) {
	answer := &cachedAnswer{key: messageKey{did: m.Meta.SenderDID, id: m.Meta.MessageID}, digest: m.Digest()}
	answer.get = sync.OnceValues(func() (string, error) {
		text, err := run()
		size := answerOverhead + len(answer.key.id) + len(text)
		if err != nil {
			size += len(err.Error())
		}
		c.finish(answer, size)
		return text, err
	})
	first, err := c.findOrAdd(answer)
	if err != nil {
		return "", err
	}
	return first.get()
}

// findOrAdd returns the entry that has answer's key. If there is none, it adds
// answer and returns that.
func (c *answerCache) findOrAdd(answer *cachedAnswer) (*cachedAnswer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byID == nil {
		c.byID = map[messageKey]*cachedAnswer{}
		c.byCaller = map[string]int{}
	}
	c.removeExpired(time.Now())

	if first, ok := c.byID[answer.key]; ok {
		if first.digest != answer.digest {
			return nil, errConflict
		}
		return first, nil
	}
	if c.bytes >= maxCached || c.byCaller[answer.key.did] >= maxCachedCaller {
		// To forget an answer early would let its question run twice.
		return nil, message.RecipientUnreachable.Errorf("the agent has too many recent answers to remember; try again later")
	}
	c.byID[answer.key] = answer
	return answer, nil
}

// removeExpired needs c.mu.
func (c *answerCache) removeExpired(now time.Time) {
	for len(c.queue) > 0 && now.After(c.queue[0].expires) {
		old := c.queue[0]
		c.queue[0] = nil
		c.queue = c.queue[1:]
		delete(c.byID, old.key)
		c.bytes -= old.size
		caller := old.key.did
		c.byCaller[caller] -= old.size
		if c.byCaller[caller] == 0 {
			delete(c.byCaller, caller)
		}
	}
}

// finish counts an answer's size, and starts the time for which it is kept.
func (c *answerCache) finish(answer *cachedAnswer, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer.size = size
	answer.expires = time.Now().Add(auth.NonceLifetime)
	c.queue = append(c.queue, answer)
	c.bytes += size
	c.byCaller[answer.key.did] += size
}
