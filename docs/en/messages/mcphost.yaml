stray: |
  Skipped a line on the server's stdout that is not JSON-RPC (logs belong on stderr):
    {line}
other_revision: The server chose revision {got}, not {want}.
list:
  tools: Tools ({count})
  resources: Resources ({count})
  prompts: Prompts ({count})
ask:
  planner: A rule-based planner stands in for the model. For a real one, use --model.
  model: Asking {model}…
  missing: "{gap}   Which number goes in the gap?"
  approve: Run {call}? [y]es, [a]ll, [N]o
  no_tools: The model answered without calling a tool, so nothing has checked this answer.
export:
  renamed: "{from} is exported as {to}; map it back when the model calls it."
  too_many: "{provider} takes at most {limit} tools in one request: pick from these {count}."
install:
  done: Added "{name}" to {file}
  already: '"{name}" is already in {file}'
  backup: The file as it was is kept in {file}
  would: "Nothing was changed. Without --dry-run, this goes into {file}:"
  copied: |
    This program runs from a temporary folder (go run does that), so the host gets
    a copy that lasts: {program}
  would_copy: |
    This program runs from a temporary folder (go run does that). A real install
    copies it to {program}
    For an entry to paste by hand, run "make install", then this command again.
  temporary: "{program} is in a temporary folder. Install again once it has a lasting place."
  next: |
    Next: quit the host fully and start it again. To try the entry without it:
      protocols mcp list --config "{file}" --name "{name}"
uninstall:
  done: Removed "{name}" from {file}
  would: Would remove "{name}" from {file}
  absent: There is no "{name}" in {file}
hint:
  program: check the program's name and path; each of its arguments is a word of its own
  command: try the command by itself. It gets few of your variables; pass others with --env
  unreachable: check that the server is running, and its address and port
  url: the path is usually /mcp or /sse; a token goes in --header; --wire shows the replies
  name: "choose one with --name: {names}"
  list: '"protocols mcp list" shows what a server offers'
  signature: "the tool takes: {signature}"
  planner: the planner knows + - * / and brackets, on a calculator; --model can do more
  approve: answer y, or pass --yes if you trust the server and the model
  turns: raise --max-turns, or try a model that is better at using tools
  model: check --model, --base-url (it usually ends in /v1) and the key in ${variable}
  mend: nothing was changed; mend the file, then run this again
  taken: nothing was changed; choose another --name, or replace it with --force
  not_ours: it was left alone; to remove it all the same, add --force
  copy: quit the host if it is using the copy, or run "make install" and try again
