package natshub

import (
	"context"
	"crypto/rand"
	"errors"
	"iter"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/protocols/anp/hub"
)

// A replica subscribes to one subject for each of its agents, and to one for each
// of their skills. NATS drops a replica's subscriptions when its connection ends.
// So the subscriptions are the record of who is present, and nothing goes stale.
//
//	anp.hub.agent.TOKEN.ask     a request for the replica of this agent
//	anp.hub.agent.TOKEN.probe   is this agent connected to any replica?
//	anp.hub.agent.TOKEN.joined  this agent has just joined; older connections must end
//	anp.hub.skill.TOKEN         a request for the replica of any one agent with this skill
//	anp.hub.all                 a request for every replica
const (
	agentPrefix = "anp.hub.agent."
	skillPrefix = "anp.hub.skill."
	allSubject  = "anp.hub.all"

	// NATS gives a message to one random subscription in a queue group.
	queueGroup = "workers"
)

// askAllTime is how long [Cluster.AskAll] waits for more answers.
const askAllTime = time.Second

// A Cluster is one replica's view of the others. It implements [hub.Cluster].
type Cluster struct {
	conn     *Conn
	locks    jetstream.KeyValue
	requests chan *nats.Msg // from all subscriptions; never closed

	mu     sync.Mutex
	agents map[string]*registration // by the token of the DID
}

// A registration is one connection of an agent to this replica.
type registration struct {
	id            string // random, to tell it from other connections of the same agent
	lost          func()
	subscriptions []*nats.Subscription
}

// Cluster returns the value for [hub.Options.Cluster]. Call it once for a Conn.
func (c *Conn) Cluster(ctx context.Context) (*Cluster, error) {
	locks, err := c.openBucket(ctx, joinBucket)
	if err != nil {
		return nil, err
	}
	cluster := &Cluster{
		conn:     c,
		locks:    locks,
		requests: make(chan *nats.Msg, 8192),
		agents:   map[string]*registration{},
	}
	if _, err := c.nats.ChanSubscribe(allSubject, cluster.requests); err != nil {
		return nil, err
	}
	c.nats.SetDisconnectErrHandler(cluster.onDisconnect)
	c.nats.SetReconnectHandler(cluster.onReconnect)
	return cluster, nil
}

// onDisconnect keeps the agents if another server of a NATS cluster takes over at once.
func (c *Cluster) onDisconnect(conn *nats.Conn, cause error) {
	c.conn.onDisconnect(conn, cause)
	if !c.conn.isCluster {
		c.dropAll()
		return
	}
	time.AfterFunc(switchTime, func() {
		if !conn.IsConnected() {
			c.dropAll()
		}
	})
}

// onReconnect ends any second connection that one of our agents' DIDs has made to
// another replica while this one was away.
func (c *Cluster) onReconnect(conn *nats.Conn) {
	c.conn.onReconnect(conn)
	c.mu.Lock()
	defer c.mu.Unlock()
	for agent, r := range c.agents {
		_ = conn.Publish(agentPrefix+agent+".joined", []byte(r.id)) // If this fails, we reconnect again.
	}
}

// dropAll ends the connections of this replica's agents. Without NATS, the other
// replicas cannot see those agents, and could let the same DIDs join again.
func (c *Cluster) dropAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, r := range c.agents {
		r.lost()
	}
}

// Serve implements [hub.Cluster]. Its goroutine ends with the connection.
func (c *Cluster) Serve(answer func(request []byte) []byte) {
	go func() {
		for {
			select {
			case msg := <-c.requests:
				c.handle(msg, answer)
			case <-c.conn.closed:
				return
			}
		}
	}()
}

// handle ignores a failure to respond: the replica that asked then times out.
func (c *Cluster) handle(msg *nats.Msg, answer func([]byte) []byte) {
	agent, action, _ := strings.Cut(strings.TrimPrefix(msg.Subject, agentPrefix), ".")
	switch action {
	case "probe":
		_ = msg.Respond(nil)
	case "joined":
		c.mu.Lock()
		defer c.mu.Unlock()
		r, ok := c.agents[agent]
		if ok && r.id != string(msg.Data) {
			r.lost()
		}
	default:
		_ = msg.Respond(answer(msg.Data))
	}
}

// Register implements [hub.Cluster].
func (c *Cluster) Register(ctx context.Context, id string, skills []string, lost func()) (unregister func(), err error) {
	agent := token(id)
	r := &registration{id: rand.Text(), lost: lost}
	c.mu.Lock()
	_, joinedHere := c.agents[agent]
	if !joinedHere {
		c.agents[agent] = r
	}
	c.mu.Unlock()
	if joinedHere {
		return nil, hub.ErrAlreadyJoined
	}

	unregister = func() {
		for _, subscription := range r.subscriptions {
			_ = subscription.Unsubscribe() // It fails only if the connection is closed.
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.agents, agent)
	}
	if err := c.claim(ctx, agent, skills, r); err != nil {
		unregister()
		return nil, err
	}
	return unregister, nil
}

// claim subscribes for an agent, unless another replica has it.
func (c *Cluster) claim(ctx context.Context, agent string, skills []string, r *registration) error {
	// Without the lock, two replicas could both probe, find nobody, and subscribe.
	revision, err := c.conn.createKey(ctx, c.locks, joinBucket, agent)
	if errors.Is(err, jetstream.ErrKeyExists) {
		return hub.ErrAlreadyJoined
	}
	if err != nil {
		return err
	}
	defer c.unlock(agent, revision)

	// A timeout means that the agent's last replica hangs, or that its machine has
	// died and NATS has not noticed yet. The agent may then move to this one.
	_, err = c.ask(ctx, agentPrefix+agent+".probe", nil)
	if err == nil {
		return hub.ErrAlreadyJoined
	}
	if !errors.Is(err, hub.ErrNotJoined) && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if err := c.conn.nats.Publish(agentPrefix+agent+".joined", []byte(r.id)); err != nil {
		return err
	}

	subscription, err := c.conn.nats.ChanSubscribe(agentPrefix+agent+".*", c.requests)
	if err != nil {
		return err
	}
	r.subscriptions = append(r.subscriptions, subscription)
	for _, skill := range skills {
		subscription, err := c.conn.nats.ChanQueueSubscribe(skillPrefix+token(skill), queueGroup, c.requests)
		if err != nil {
			return err
		}
		r.subscriptions = append(r.subscriptions, subscription)
	}
	return c.conn.nats.FlushTimeout(requestTimeout) // It returns once NATS has the subscriptions.
}

func (c *Cluster) unlock(agent string, revision uint64) {
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	_ = c.locks.Delete(ctx, agent, jetstream.LastRevision(revision)) // If this fails, the lock expires.
}

// AskByAgent implements [hub.Cluster].
func (c *Cluster) AskByAgent(ctx context.Context, id string, request []byte) ([]byte, error) {
	return c.askTwice(ctx, agentPrefix+token(id)+".ask", request)
}

// AskBySkill implements [hub.Cluster].
func (c *Cluster) AskBySkill(ctx context.Context, skill string, request []byte) ([]byte, error) {
	return c.askTwice(ctx, skillPrefix+token(skill), request)
}

// askTwice asks again if the request may have been lost with one server of a NATS
// cluster. That is safe, because a replica recognizes a question that it has already.
func (c *Cluster) askTwice(ctx context.Context, subject string, request []byte) ([]byte, error) {
	response, err := c.ask(ctx, subject, request)
	if !c.conn.isCluster || !isUnanswered(err) {
		return response, err
	}
	time.Sleep(100 * time.Millisecond) // We may be moving to another server.
	response, secondErr := c.ask(ctx, subject, request)
	if secondErr != nil {
		return nil, err // The first may have arrived, whatever the second says.
	}
	return response, nil
}

func (c *Cluster) ask(ctx context.Context, subject string, request []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	response, err := c.conn.nats.RequestWithContext(ctx, subject, request)
	if errors.Is(err, nats.ErrNoResponders) { // NATS says at once that nobody subscribes.
		return nil, hub.ErrNotJoined
	}
	if err != nil {
		return nil, err
	}
	return response.Data, nil
}

// AskAll implements [hub.Cluster].
func (c *Cluster) AskAll(ctx context.Context, request []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		ctx, cancel := context.WithTimeout(ctx, askAllTime)
		defer cancel()
		responses := make(chan *nats.Msg, 256)
		inbox, err := c.conn.nats.ChanSubscribe(c.conn.nats.NewInbox(), responses)
		if err != nil {
			return
		}
		defer inbox.Unsubscribe() //nolint:errcheck // It fails only if the connection is closed.
		if err := c.conn.nats.PublishRequest(allSubject, inbox.Subject, request); err != nil {
			return
		}
		for {
			select {
			case response := <-responses:
				if !yield(response.Data) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}
