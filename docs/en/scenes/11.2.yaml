title: "A2A: agents find each other and share work"
problem: >-
  A tool does one fixed thing and returns. An agent works out its own steps: it
  may take an hour, ask you something, or decline. A function call has no room
  for any of that.
remember: >-
  You call a tool, but you delegate to an agent. A card says what it can do, and
  a task follows the work from submitted to its end.
scenes:
  delegate:
    title: a card, a task, and MCP inside it
    steps:
      card:
        say: You know only an address. An A2A agent usually keeps its card at this well-known path.
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply:
            supportedInterfaces.0.url: Where to send work.
            skills.0.id: What it can do, never how.
            capabilities.streaming: ""
      send:
        say: You send "{question}", as text. The steps are the agent's business, and you never see the indented ones.
        notes:
          SendMessage:
            header A2A-Version: Without it, you mean 0.3.
            method: ""
            params.message.parts: Text, data or files. No schema.
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.id: The work now has a name.
            result.task.artifacts.0.parts: "What it made: an artifact."
            result.task.status.state: And a state.
    outcome: The answer is {answer}. A2A ran between agents, and MCP between the agent and its tool.
  stream:
    title: watching the work, and losing the line
    steps:
      stream:
        say: Ask for a stream, and each change arrives as it happens. After the first step, your connection drops.
        notes:
          SendStreamingMessage:
            method: ""
            params.message.parts: ""
          SendStreamingMessage reply:
            header Content-Type: One reply, many events.
            result.task.id: First the task. Keep its id.
            result.task.status.state: ""
            result.statusUpdate.status.state: ""
            result.statusUpdate.status.message.parts.0.text: Progress, for a person.
      resubscribe:
        say: The task belongs to the agent, not to the connection. Its id is all that you need to come back.
        notes:
          SubscribeToTask:
            method: ""
            params.id: ""
          SubscribeToTask reply:
            result.task.status.state: Where things stand. Past events are not replayed.
            result.statusUpdate.status.message.parts.0.text: ""
            result.artifactUpdate.artifact.parts: ""
            result.statusUpdate.status.state: ""
    outcome: A stream that ends is not a task that ended. Trust only the last state.
  input:
    title: the agent asks back
    steps:
      pause:
        say: You leave a number out. The task waits instead of failing.
        notes:
          SendMessage:
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
            result.task.status.message.parts.0.text: ""
            result.task.status.state: Paused, with no connection held.
      resume:
        say: Your answer is one more message to the same task.
        notes:
          SendMessage:
            params.message.parts: ""
            params.message.taskId: Without it, a new task starts.
          SendMessage reply:
            result.task.id: ""
            result.task.artifacts.0.parts: ""
            result.task.status.state: ""
    outcome: Two messages, one task. 12 / 4 is 3.
  cancel:
    title: stopping it, all the way down
    steps:
      start:
        say: You start a task without waiting for it.
        notes:
          SendMessage:
            params.configuration: By default, the reply waits for an end or a pause.
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
            result.task.status.state: ""
      work:
        say: The agent calls its calculator, which we hold up for this scene.
        notes:
          tools/call:
            id: Keep an eye on this id.
            params.name: ""
      cancel:
        say: You change your mind, and the agent passes that on.
        notes:
          CancelTask:
            method: ""
            params.id: ""
          notifications/cancelled:
            params.requestId: MCP's way to withdraw a call.
          CancelTask reply:
            result.status.state: Final. A finished task never starts again.
    outcome: The calculator's handler was told to stop. In Go, that took only passing ctx along.
  team:
    title: a coordinator and two agents
    steps:
      cards:
        say: A coordinator (boss) is only a client of several agents. It reads their cards, to route by skill.
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply:
            skills.0.id: ""
      series:
        say: In series, one answer feeds the next question. The unit agent cannot count, so it delegates in its turn.
        notes:
          SendStreamingMessage:
            params.message.parts.0.text: ""
          SendStreamingMessage reply:
            result.artifactUpdate.artifact.parts.0.text: ""
      parallel:
        say: In parallel, three jobs go out at once, and one of them cannot be done.
        columns: [job, agent, outcome]
    outcome: One task failed, with its reason, and the other two answers were kept.
  push:
    title: don't call us, we'll call you
    steps:
      start:
        say: Nobody keeps a connection open for a task that takes a day. You start it and leave.
        notes:
          SendMessage:
            params.configuration: ""
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
      register:
        say: You leave an address.
        notes:
          CreateTaskPushNotificationConfig:
            method: ""
            params.taskId: ""
            params.url: A stranger picks this URL, so an agent must vet it.
          CreateTaskPushNotificationConfig reply: {}
      notify:
        say: Now the agent is the HTTP client. It posts each change, in the shape of a stream's events.
        notes:
          POST events:
            statusUpdate.status.state: ""
            artifactUpdate.artifact.parts: ""
    outcome: Wait, stream, poll or be called back. It is the same task each way.
