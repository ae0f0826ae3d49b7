serving: "{agent} keeps its tasks in {db}"
db: "choose another place for tasks: --db FILE, or --db :memory:"
prompt: "your answer:"
answer: "answer it with: protocols a2a send {url} --task {id} TEXT"
watch: "it may still be running: protocols a2a task watch {url} {id}"
unreachable: "is the agent running? To start ours: protocols a2a serve --addr 8080"
no_card: give the agent's base URL, or the full URL of its card
token: "send a token: --header 'Authorization: Bearer TOKEN'. Headers go only to the host and port that you typed"
no_task: "only a task's owner can see it. To list yours: protocols a2a task list {url}"
no_list: listing tasks is new in A2A 1.0; with an older agent, get each task by its id
no_tasks: No tasks.
more: "{shown} of {total} tasks; --limit 0 shows all."
states: the states are submitted, working, input-required, auth-required, completed, failed, canceled and rejected
did: "the agent refused your DID. To sign as another identity: --id FILE"
modes: "to see which media types the agent accepts: protocols a2a card {url}"
extension: "to see which extensions it requires: protocols a2a card {url}. If naming one is enough: --header 'A2A-Extensions: URI'"
timeout: "to wait longer for each reply: --timeout 5m"
replaced: The agent has replaced some of the text above. The whole result follows; --json prints only that.
empty: The agent finished without a result.
saved: saved {path}
unsaved: The result has a file. To keep it, add --save FOLDER.
word:
  # the labels of a card
  interface: interface
  streaming: streaming
  push: push
  accepts: accepts
  security: security
  extension: extension
  required: required
  optional: optional
  skill: skill
  example: example
  "true": "true"
  "false": "false"
  # the labels of a task
  task: task
  context: context
  state: state
  updated: updated
  user: user
  agent: agent
  status: status
  artifact: artifact
  # the states of a task
  submitted: submitted
  working: working
  input-required: input-required
  auth-required: auth-required
  completed: completed
  failed: failed
  canceled: canceled
  rejected: rejected
