stray: |
  Skipped a line on the server's stdout that is not JSON-RPC (logs belong on stderr):
    {line}
other_revision: The server chose revision {got}, not {want}.
waiting: "No answer yet; press Ctrl-C to stop waiting. It looks as if {hint}"
log: |
  The server wrote to its stderr:
    {log}
no_tools: The server offers no tools. If it should, register each one before the server starts; in Python, put @server.tool() above the function, and call run() last.
list:
  instructions: Instructions for the model
  tools: Tools ({count})
  resources: Resources ({count})
  prompts: Prompts ({count})
ask:
  planner: A rule-based planner stands in for the model. For a real one, use --model.
  model: Asking {model}…
  missing: "{gap}   Which number goes in the gap?"
  approve: Run {call}? [y]es, [a]ll, [N]o
  no_tools: The model answered without calling a tool, so nothing has checked this answer.
  retry: "The model's endpoint is busy ({reason}). Asking again in {wait}."
  no_images: "The model's endpoint refused a request with an image ({reason}). Asking again without the image."
  agent_failed: "The agent at {url} could not be asked: {reason}"
be:
  start: |
    You are the model. The host gives you this question and these tools:
      {question}
  pick: "Which tool do you call? Type its number or name, or press Enter to answer:"
  no_tool: There is no tool "{name}".
  called: The host calls {call}
  result: |
    The host gives you the result:
    {text}
  error: |
    The host tells you that the tool failed:
    {text}
  answer: "Your answer to the question:"
tool:
  annotations: "The server's own hints about the tool: {annotations}"
  arguments: Arguments
  result: Result
  item: (each item)
  recursive: This is the type {ref} again, as above.
  more: There is more; --json shows the whole schema.
field:
  required: required
  choices: one of {choices}
  default: default {value}
  items: 'Type a JSON list, such as ["a", "b"]. Each item: {summary}'
call:
  structured: The result also has structured data, which --json shows.
  unsaved: The result has files. To keep them, add --save FOLDER.
  no_files: The result has no files to save.
  saved: Saved {path}
elicit:
  question: 'The server "{server}" asks: {message}'
  agree: Do you agree? [y/n]
  answer: Do you want to answer? [y/n]
  send: Send {content}? [y/n]
  url: |
    It wants you to go to a page on {host}. Open it only if you trust that site:
      {url}
  url_done: Type y when you have finished there, or n to decline. [y/n]
  nobody: The input has ended, so the question is cancelled.
login:
  finishing: Saving the refreshed login before exiting, so that it is not lost. This takes at most a minute. If you press Ctrl-C now, you may have to log in again.
  open: |
    Open this address in a browser, and log in:
      {address}
  redirect: If the page complains of the redirect URL, register {url} for your app, or pass the one that it has to --redirect-url.
  paste: "Waiting. If the browser is on another machine, paste the address that it ends at:"
  done: Logged in to {url}
  scopes: "Permissions: {scopes}"
# The next step after a login that failed.
refused:
  denied: you or the provider said no. Log in again and agree, with an account that may use this server
  scope: the provider does not grant one of the permissions. Check each --scope. A login also asks again for those of the last one; "protocols mcp logout" forgets them
  client: the provider does not accept this client. Check --client-id, and the secret in the variable that --client-secret-env names
  code: the code from the browser has expired or was used. Log in again, and finish without a long pause
  resource: the authorization server does not know this MCP server. Check the URL, or tell the server's owner
  later: the authorization server is in trouble, so try again later
  other: if you gave --client-id, check that app's settings. Otherwise tell the server's owner, or pass a token with --header
  issuer: the answer did not name the authorization server that we sent you to. Log in again; if this repeats, tell the server's owner
  metadata: only the server's owner can mend this, and "protocols check URL" shows them how. Until then, pass a token with --header
  nobody: log in again. If the browser showed an error, that is the reason
  port: stop the program that has this port, or register a redirect URL with another one
logout:
  done: Logged out of {url}
  none: There is no saved login for {url}
  not_revoked: The saved tokens are deleted, but {issuer} may accept a copy of them until they expire.
export:
  renamed: "{from} is exported as {to}; map it back when the model calls it."
  too_many: "{provider} takes at most {limit} tools in one request: pick from these {count}."
hint:
  not_saved: make room on the disk, or make the folder writable, and try again
  command: try the command by itself. It gets few of your variables; pass others with --env
  unreachable: check that the server is running, and its address and port
  url: the path is usually /mcp or /sse; a token goes in --header; --wire shows the replies
  list: '"protocols mcp list" shows what a server offers'
  signature: "the tool takes: {signature}"
  hidden: the tool raised an exception, and the SDK hid its text. The server's own log shows the line
  output_schema: the Python SDK's client refuses this result too. Change what the tool returns, or its schema (in Python, its return type); --json shows the result
  planner: the planner knows + - * / and brackets, on a calculator. For other tools, use --be-the-model or --model
  approve: answer y, or pass --yes if you trust the server and the model
  circle: stop one of these agents from asking the other, by taking away its --agent
  credit: the account has no credit left, so asking again will not help. Add credit, or use another provider
  bad_request: the endpoint says why. The model must support tool calls, and have room for the conversation; --model-field adds a field that it asks for
  reasoning: some models take tools only with --model-field reasoning_effort=none
  agent: check that the agent is running, and its address; "protocols a2a card URL" shows its card
  turns: raise --max-turns, or try a model that is better at using tools
  model: check --model, --base-url (it usually ends in /v1) and the key in ${variable}; --model-field adds a field that the provider asks for
  timeout: if the server is only slow, raise --timeout
  args: your shell may have removed the quotes; put the JSON in a file, and pass "@FILE", with the quotes
  login: "the server wants you to log in: protocols mcp login {url}"
  ended: "log in again, with the same flags as last time: protocols mcp login {url}"
  not_refreshed: "the authorization server could not renew your login just now. Try again later, or log in again: protocols mcp login {url}"
  token: "the server wants a token. Pass it with --header, or log in: protocols mcp login {url}"
  refused_header: "the server refused your Authorization header. Check it, or leave it out and log in: protocols mcp login {url}"
  scope: "this needs a permission that your login lacks: protocols mcp login {url} --scope {scope}"
  no_login: try "protocols mcp list" on it. If it wants an API key, pass that with --header
  client_id: register an app with the provider, with the redirect URL http://127.0.0.1:8765/callback. Then add --client-id ID --port 8765
  private: this server is on the internet, so its login may not lead to a private address. Tell the server's owner
