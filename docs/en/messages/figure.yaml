# The words in the figures, which cmd/internal/site/figure draws. "\n" starts a new line.
n-times-m:
  description: Without MCP, each of three tools needs an adapter for each of three applications, nine in all.
  title: "N × M: an adapter for every pair"
  weather: weather
  files: files
  yours: your app
  count: 3 tools × 3 applications = 9 adapters
n-plus-m:
  description: With MCP, each of three tools and three applications implements the protocol once, six in all.
  title: "N + M: each implements MCP once"
  weather: weather
  files: files
  yours: your app
  count: 3 servers + 3 clients = 6 implementations
host:
  description: The host talks to the model by function calling. It holds one client for each server, and each client speaks MCP to its server.
  model: model
  function_calling: function calling
  host: "host: the application that you use"
  client: client
  weather: weather server
  calculator: calculator server
agent:
  description: You speak A2A to the math agent, which decides the steps. It speaks MCP to the calculator, which does one operation a call.
  you: you
  agent: math agent
  agent_does: "decides\nthe steps"
  calculator: calculator
  calculator_does: "does one\noperation"
task:
  description: A task goes from submitted to working. It can pause at input-required or auth-required until you reply, and it ends as completed, failed, canceled or rejected.
  ended: ended
  paused: paused
  asks: "the agent\nasks"
  reply: "you\nreply"
layers:
  description: Three layers. ANP is the network layer, A2A is the agent layer, and MCP is the tool layer.
  anp: {name: "ANP: the network layer", job: Find an agent and prove who is calling.}
  a2a: {name: "A2A: the agent layer", job: Hand over a task and follow it to its end.}
  mcp: {name: "MCP: the tool layer", job: Call a tool and get its result.}
federation:
  description: An agent signs a message and gives it to its own hub. That hub forwards it unchanged to the hub of another domain, which checks it and delivers it.
  first: one domain
  second: another domain
  sender: sender
  recipient: recipient
  signs: "1. signs\nand sends"
  forwards: "2. forwards it\nunchanged"
  checks: "3. checks\nand delivers"
  no_centre: Each domain runs its own hub, as with email.
