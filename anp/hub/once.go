package hub

import (
	"sync"
	"time"

	"example.com/protocols/anp/message"
)

const (
	// keepAnswer outlasts an origin proof, which passes for six minutes at most,
	// by the time that its check may take.
	keepAnswer = 6*time.Minute + callTimeout

	maxKept       = 256 << 20 // bytes of answers
	maxKeptCaller = 32 << 20  // of them for one caller, so that a flood shuts out only its source
	answerBytes   = 384       // what an answer is taken to cost beside its text and id
)

// answers remembers what an agent has answered, so that a retry, or a replay by
// the hub, gets the first answer and runs nothing (P3, section 8.2). The zero
// value is ready for use.
type answers struct {
	mu       sync.Mutex
	byID     map[operation]*kept
	queue    []*kept        // those that are finished, oldest first
	bytes    int            // what is kept
	byCaller map[string]int // the same, by DID
}

type operation struct{ caller, id string }

type kept struct {
	operation
	digest string
	answer func() (string, error) // runs once, however many call it
	size   int
	until  time.Time
}

// once returns what run returned for the first message with m's operation id.
func (a *answers) once(m *message.Message, run func() (string, error)) (string, error) {
	k := &kept{operation: operation{m.Meta.SenderDID, m.Meta.OperationID}, digest: m.Digest()}
	k.answer = sync.OnceValues(func() (string, error) {
		text, err := run()
		size := answerBytes + len(k.id) + len(text)
		if err != nil {
			size += len(err.Error())
		}
		a.finish(k, size, time.Now())
		return text, err
	})
	first, err := a.begin(k, time.Now())
	if err != nil {
		return "", err
	}
	return first.answer()
}

// begin returns the first record of k's operation, which may be k itself.
func (a *answers) begin(k *kept, now time.Time) (*kept, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byID == nil {
		a.byID, a.byCaller = map[operation]*kept{}, map[string]int{}
	}
	for len(a.queue) > 0 && now.After(a.queue[0].until) {
		old := a.queue[0]
		a.queue[0], a.queue = nil, a.queue[1:]
		delete(a.byID, old.operation)
		a.bytes -= old.size
		if a.byCaller[old.caller] -= old.size; a.byCaller[old.caller] == 0 {
			delete(a.byCaller, old.caller)
		}
	}
	switch first := a.byID[k.operation]; {
	case first != nil && first.digest != k.digest:
		return nil, errConflict
	case first != nil:
		return first, nil
	case a.bytes >= maxKept || a.byCaller[k.caller] >= maxKeptCaller:
		// To forget an answer early would let its question run twice.
		return nil, message.RecipientUnreachable.Errorf("the agent has too many recent answers to remember; try again later")
	}
	a.byID[k.operation] = k
	return k, nil
}

func (a *answers) finish(k *kept, size int, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	k.size, k.until = size, now.Add(keepAnswer)
	a.queue = append(a.queue, k)
	a.bytes += size
	a.byCaller[k.caller] += size
}
