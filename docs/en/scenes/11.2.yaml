title: "A2A: agents find each other and share work"
problem: >-
  A tool does one fixed thing and returns. An agent is a program that takes a goal and
  chooses its own steps. It may work for an hour, ask you a question, or refuse. A2A
  is a format for giving work to an agent, and for following that work to its end.
remember: >-
  You call a tool, but you delegate to an agent. Its card says what it can do, and a
  task records how far the work has got.
scenes:
  delegate:
    title: a card, a task, and MCP inside it
    steps:
      card:
        say: >-
          You know only the address of a math agent. You start by reading its agent
          card, a JSON file that describes it. Agents usually publish the card at this
          same path.
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply:
            supportedInterfaces.0.url: Where to send work.
            skills.0.id: "A skill: something that the agent can do."
            capabilities.streaming: ""
      send:
        say: >-
          You send "{question}" as text. The agent works out the steps, and uses an
          MCP calculator for each one. Those calls are indented here; as the caller,
          you would never see them.
        if_no_tool: >-
          You send "{question}" as text. The agent finds nothing in it that it can work
          out, so it does not call its MCP calculator.
        notes:
          SendMessage:
            header A2A-Version: Without this header, the agent assumes version 0.3.
            method: ""
            params.message.parts: "A message is a list of parts: text, data or files."
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.id: "The reply is a task: a record of the work, with an id."
            result.task.artifacts.0.parts: An artifact is what the task produced.
            result.task.status.state: The state says how far the task has got.
    outcome: >-
      The answer is {answer}. You used A2A to reach the agent, and the agent used MCP
      to reach its tool.
    if_no_tool: >-
      The answer is {answer}. You used A2A to reach the agent, and it needed no tool.
  assistant:
    title: a model, its own tool, and another agent
    steps:
      own:
        say: >-
          This agent has a model, and runs the loop of 11.1 for each task. The model gets two
          tools: add, from an MCP server, and one that asks the math agent. (A stand-in
          plays the model.) You send a sum that add can do.
        notes:
          SendMessage:
            params.message.parts: ""
          POST completions:
            messages.*.role: ""
            tools.*.function.name: ""
            messages.3.content: ""
          POST completions reply:
            choices.0.message.content: ""
            choices.0.message.tool_calls.0.function.name: The model picks the agent's own tool.
          tools/call:
            params.name: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.artifacts.0.parts.0.text: ""
            result.task.contextId: The id of this conversation.
      delegate:
        say: >-
          You go on with "then times 2". The agent has no tool that multiplies, so its
          model hands the sum to the math agent.
        notes:
          SendMessage:
            params.message.contextId: The same conversation, so the agent looks up its earlier tasks.
            params.message.parts: ""
          POST completions:
            messages.1.content: The agent's memory is the earlier messages, sent again.
            messages.4.content: The earlier answer.
            messages.5.content: The new question.
            messages.7.content: ""
          POST completions reply:
            choices.0.message.content: ""
            choices.0.message.tool_calls.0.function.name: To the model, another agent is just a tool.
          SendStreamingMessage:
            params.message.parts: The math agent does not see your conversation, so the message has the number in it.
          SendStreamingMessage reply:
            result.artifactUpdate.artifact.parts.0.text: ""
          SendMessage reply:
            result.task.artifacts.0.parts.0.text: ""
    outcome: >-
      The answer is 1158. The model chose each step, and the agent carried it out: with
      MCP for its tool, and with A2A for the other agent.
  stream:
    title: following the work, and reconnecting
    steps:
      stream:
        say: >-
          If you ask for a stream, the reply stays open, and each change to the task
          arrives as an event. Here your connection is cut after the first step of the
          sum.
        notes:
          SendStreamingMessage:
            method: ""
            params.message.parts: ""
          SendStreamingMessage reply:
            header Content-Type: One reply carries many events.
            result.task.id: The first event is the task. Keep its id.
            result.task.status.state: ""
            result.statusUpdate.status.state: ""
            result.statusUpdate.status.message.parts.0.text: Progress, for a person to read.
      resubscribe:
        say: The task keeps running without you. To follow it again, you need only its id.
        notes:
          SubscribeToTask:
            method: ""
            params.id: ""
          SubscribeToTask reply:
            result.task.status.state: The task as it is now. Past events are not sent again.
            result.statusUpdate.status.message.parts.0.text: ""
            result.artifactUpdate.artifact.parts: ""
            result.statusUpdate.status.state: ""
    outcome: When a stream ends, the task may still be running. Look at the task's state to find out.
  input:
    title: the agent asks a question
    steps:
      pause:
        say: You leave out a number. The agent pauses the task, and asks you for it.
        notes:
          SendMessage:
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
            result.task.status.message.parts.0.text: ""
            result.task.status.state: The task waits for you. No connection stays open.
      resume:
        say: You answer with another message, which names the same task.
        notes:
          SendMessage:
            params.message.parts: ""
            params.message.taskId: Without this id, a new task would start.
          SendMessage reply:
            result.task.id: ""
            result.task.artifacts.0.parts: ""
            result.task.status.state: ""
    outcome: One task took two messages, and found that 12 / 4 is 3.
  cancel:
    title: cancelling a task and its tool call
    steps:
      start:
        say: You start a task, and do not wait for it to finish.
        notes:
          SendMessage:
            params.configuration: Without this, the reply comes when the task ends or pauses.
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
            result.task.status.state: ""
      work:
        say: The agent calls its calculator. For this scene, we make the calculator wait.
        notes:
          tools/call:
            id: You will see this id again in the next step.
            params.name: ""
      cancel:
        say: You cancel the task. The agent then cancels its call to the calculator.
        notes:
          CancelTask:
            method: ""
            params.id: ""
          notifications/cancelled:
            params.requestId: The id of the MCP call to stop.
          CancelTask reply:
            result.status.state: "This state is final: the task cannot start again."
    outcome: The cancellation reached the calculator, so no work goes on that nobody wants.
  team:
    title: a coordinator and two agents
    steps:
      cards:
        say: >-
          A coordinator (called boss here) is a client of several agents. It reads
          their cards, to learn which agent has which skill.
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply:
            skills.0.id: ""
      series:
        say: >-
          Jobs can run in series, where one answer goes into the next question. The
          unit agent cannot multiply, so it asks the math agent too.
        notes:
          SendStreamingMessage:
            params.message.parts.0.text: ""
          SendStreamingMessage reply:
            result.artifactUpdate.artifact.parts.0.text: ""
      parallel:
        say: Jobs can also run in parallel. Three are sent at once, and one of them cannot be done.
        columns: [job, agent, outcome]
    outcome: One task failed and gave its reason. The other two were not affected.
  push:
    title: the agent notifies you
    steps:
      start:
        say: >-
          You would not keep a connection open for a task that takes a day. So you
          start the task, and disconnect.
        notes:
          SendMessage:
            params.configuration: ""
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
      register:
        say: "You give the agent a webhook: a URL of yours to which it can POST."
        notes:
          CreateTaskPushNotificationConfig:
            method: ""
            params.taskId: ""
            params.url: The caller chooses this URL, so the agent must check it first.
          CreateTaskPushNotificationConfig reply: {}
      notify:
        say: >-
          The agent posts each change to that URL. These push notifications hold the
          same events as a stream.
        notes:
          POST events:
            statusUpdate.status.state: ""
            artifactUpdate.artifact.parts: ""
    outcome: >-
      You can wait for a task, stream it, ask about it later or be notified. The task
      is the same each way.
