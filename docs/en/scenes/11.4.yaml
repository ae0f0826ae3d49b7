title: The three layers, and choosing
problem: >-
  Three protocols, so which one wins? None: they answer different questions. ANP
  says who is there, A2A carries the work, and MCP reaches the tools. Each has a
  price, so the real question is which you can do without.
remember: >-
  The layers add up and do not compete. Start with the least that works, which
  may be plain function calling. For your own project, try: protocols choose
scenes:
  stack:
    title: one question through all three
    steps:
      find:
        say: "Network layer (ANP): Alice goes from a domain to an agent, and learns that it speaks A2A."
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply: {}
          GET ad.json: {}
          GET ad.json reply:
            interfaces.0.protocol: This pairing is our own design.
          GET agent-card.json: {}
          GET agent-card.json reply:
            securitySchemes.didwba.httpAuthSecurityScheme.scheme: The card asks for a signature, not a token.
      ask:
        say: She asks "{question}". ANP proves who she is, A2A makes it a task, and MCP does the sums.
        notes:
          SendMessage:
            header Signature: ANP, in the headers.
            method: A2A, in the body.
            params.message.parts: ""
          GET did.json: {}
          GET did.json reply: {}
          tools/call:
            params.name: MCP, out of her sight.
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.id: Filed under her DID.
            result.task.artifacts.0.parts: ""
            result.task.status.state: ""
      owner:
        say: Mallory has a good DID of his own, and has learnt the task's id.
        notes:
          GetTask:
            method: ""
            params.id: ""
          GetTask reply:
            error.code: Not found. For him, it does not exist.
    outcome: Alice got {answer} from a stranger, with no account, and the task is hers alone.
  compare:
    title: what each layer costs
    steps:
      mcp:
        say: "\"{question}\" goes twice by each protocol alone. By MCP, the host starts a calculator and calls its tools."
      a2a:
        say: By A2A, you read a card and get a task back.
      anp:
        say: By ANP, Alice follows three links and signs, and the agent looks her up.
      count:
        say: "Counted from that recording. #1 includes finding the other side (for MCP, starting it); #2 is the same question again. Bytes are headers and bodies, of that protocol only."
        columns: [call, round trips, bytes, time]
    outcome: Every way gives {answer}. You pay more to reach further, and mostly on first contact.
