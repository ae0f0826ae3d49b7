title: The three layers, and choosing
problem: >-
  The three protocols do different jobs. ANP finds an agent and proves who is calling,
  A2A hands over the work, and MCP calls the tools. Each one that you add is more to
  run and to debug, so it helps to know which you can leave out.
remember: >-
  The layers work together and do not compete. Start with the least that works, which
  may be plain function calling.
scenes:
  stack:
    title: one question through all three
    steps:
      find:
        say: >-
          Alice uses ANP to get from a domain to an agent. Its description says that
          it speaks A2A, so she reads its card.
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply: {}
          GET ad.json: {}
          GET ad.json reply:
            interfaces.0.protocol: Joining ANP to A2A like this is our own design.
          GET agent-card.json: {}
          GET agent-card.json reply:
            securitySchemes.didwba.httpAuthSecurityScheme.scheme: The card asks callers to sign their requests.
      ask:
        say: >-
          She asks "{question}". ANP proves who she is, A2A makes the question a task,
          and MCP does the arithmetic.
        if_no_tool: >-
          She asks "{question}". ANP proves who she is, and A2A makes the question a
          task. The agent finds nothing in it that it can work out, so MCP is not used.
        notes:
          SendMessage:
            header Signature: ANP is in the headers.
            method: A2A is in the body.
            params.message.parts: ""
          GET did.json: {}
          GET did.json reply: {}
          tools/call:
            params.name: MCP is inside the agent, where she cannot see it.
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.id: The task belongs to her DID.
            result.task.artifacts.0.parts: ""
            result.task.status.state: ""
      owner:
        say: >-
          Mallory has a valid DID of his own, and has found out the task's id. He
          tries to read the task.
        notes:
          GetTask:
            method: ""
            params.id: ""
          GetTask reply:
            error.code: The agent does not even tell him that the task exists.
    outcome: >-
      Alice got {answer} from an agent where she has no account, and only she can read
      the task.
  compare:
    title: what each protocol costs
    steps:
      mcp:
        say: >-
          Alice asks "{question}" twice with each protocol. With MCP, she starts a
          calculator and calls its tools herself.
        if_no_tool: >-
          Alice's question is "{question}". With MCP, she starts a calculator, but has
          nothing for its tools to work out.
        notes:
          server/discover: {}
          server/discover reply: {}
          tools/call: {}
          tools/call reply: {}
      a2a:
        say: With A2A, she reads a card, and then sends the whole question.
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply: {}
          SendMessage: {}
          SendMessage reply: {}
      anp:
        say: >-
          With ANP, she follows three links, and then signs her call. The agent
          fetches her DID document the first time, and remembers it.
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply: {}
          GET ad.json: {}
          GET ad.json reply: {}
          GET openrpc.json: {}
          GET openrpc.json reply: {}
          GET did.json: {}
          GET did.json reply: {}
          ask: {}
          ask reply: {}
      count:
        say: >-
          The table counts those messages. A round trip is one request and its reply.
          #1 is the first question, which includes finding the other side; #2 is the
          same question again. An agent's calls to its own calculator are not counted.
        columns: [question, round trips, bytes]
    outcome: >-
      All three give {answer}, and in each the first question takes extra round trips.
      After that, MCP takes one for each operation ({operations} here), because the
      caller chooses the steps. An agent takes one for the whole question.
    if_no_tool: >-
      All three give {answer}. With nothing to work out, Alice calls no MCP tool. An
      agent still takes one round trip for each question.
