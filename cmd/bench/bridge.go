package main

// bridgeTasks races the bridge and the math agent, each with its own calculator on stdio.
func bridgeTasks(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	var contenders []contender
	for _, agent := range []struct {
		name    string
		command []string
		path    string
		load    load
	}{
		{name: "bridge", command: []string{protocols, "bridge"}, path: "/a2a", load: sumTask("add a=%d b=456", 456)},
		{name: "math agent", command: []string{protocols, "a2a", "serve"}, load: sumTask("%d + 456", 456)},
	} {
		p := b.start(append(agent.command, "--db", ":memory:", "--", protocols, "mcp", "serve")...)
		defer p.stop()
		url := p.url() + agent.path
		contenders = append(contenders, contender{name: agent.name, turn: func() float64 { return agent.load.overHTTP(url, b.turn) }})
	}
	b.race("Bridge, 16 connections", "tasks/s", b.rounds, contenders...).print(atLeast("bridge", "math agent", 0.95))
}
