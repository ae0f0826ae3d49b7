start: |
  This is a stand-in, not a language model. To use it from a program, set these:
    sh:          export OPENAI_BASE_URL={url} OPENAI_API_KEY=none OPENAI_MODEL={name}
    PowerShell:  $env:OPENAI_BASE_URL="{url}"; $env:OPENAI_API_KEY="none"; $env:OPENAI_MODEL="{name}"
by_planner: A rule-based planner writes the replies. It knows + - * / and brackets, and needs tools to work them out.
by_you: You write the replies here, one request at a time.
request: "Request {number}"
reply: "Reply {number}"
tools: "  tools: {count}"
same_setup: "  (the same system prompt and tools again)"
earlier: "  (messages sent again, and shown above: {count})"
refused: "A request got an error: {reason}"
hung_up: The caller has hung up, so this reply will not be sent. Finish it to get to the next request; empty lines will do, unless an argument is required.
be:
  system: |
    It also gives you this system prompt, which says how to behave:
    {text}
