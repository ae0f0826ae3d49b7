calculator: an MCP server with four tools
host: a host that gives your tools to a model
arguments: an MCP tool with described arguments and annotations
assistant: your loop as an A2A agent, with a memory
delegate: an assistant that can ask another agent
client: an MCP client that calls the calculator
old_calculator: a calculator for the Python SDK 1.x, which crashes on 2.x
agent: an A2A agent that greets people
sign: makes an ANP identity, and signs a request
how: "To write one into the current folder: protocols example calculator.py"
unknown: "to see the names, run: protocols example"
exists: "go on with your own file, or compare it with ours: protocols example {name} --print"
unchanged: "{file} is there already."
written: "Wrote {file}. Lesson {section} explains it."
added: "Wrote {file}."
module: "This folder was not a Go module, so it got go.mod, go.sum, go.work and the course's packages in anp."
own: "The program imports {file}. Yours differs from ours, and was left as it is."
no_anp: "This program needs the course's anp packages, which your module lacks. To run it, get it in an empty folder or in your exercise folder."
ship:
  test: tests a result and a tool error of the calculator
  workflow: runs the tests and the checker in GitHub Actions
  agent: starts an A2A agent, and tests it
