question:
  tools: Does a model need to call tools or read outside data?
  shared: Will more than one application use those tools, or do you want tools that others wrote?
  agents: Do you hand work to an agent that runs on its own, and may take a long time or ask you questions?
  strangers: Must agents with no shared account or contract find and identify each other?
yes_or_no: Please answer y or n.
use_flags: "in a script, answer with flags: protocols choose --shared --agents"
none: You need none of the three.
some: You need {layers}.
reason:
  no_tools: There are no tools to connect.
  own_tools: Your own tools in your own application need only plain function calling.
  shared: "Tools that several applications share need one format. See: protocols run 11.1"
  no_agents: Agents inside one program can simply call each other.
  agents: "Work that you hand over needs a task that can report progress, pause and be cancelled. See: protocols run 11.2"
  no_strangers: Callers that you know can be given a URL and a token.
  strangers: "Strangers must check each other's identity without signing up first. ANP is the least established of the three, so expect change. See: protocols run 11.3"
