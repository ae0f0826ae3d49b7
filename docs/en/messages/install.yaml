added: Added "{name}" to {file}
untapped: Took the tap out of "{name}" in {file}
already: '"{name}" is already in {file}'
backup: The file as it was is kept in {file}
would_add: "Nothing was changed. Without --dry-run, this goes into {file}:"
hidden: Values that may be secret are shown as [redacted]. If you paste this entry, put the real values there.
copied: |
  This program runs from a temporary folder (go run does that), so the host gets
  a permanent copy: {program}
would_copy: |
  This program runs from a temporary folder (go run does that). A real install
  copies it to {program}
  For an entry to paste by hand, run "go install ./cmd/protocols", then this command again.
temporary: "{program} is in a temporary folder. Move it to a permanent place, then install again."
private: "{file} now holds values that may be secret, so only you can read it. Keep it out of git."
holds_secret: "{file} now holds values that may be secret. It has its folder's permissions, so keep it out of shared folders, and out of git."
reference: The entry names {variable} and does not hold its value. Set {variable} where the host starts.
trying: Starting "{name}" once, to try the entry…
starts: It starts.
not_tried: "The entry was not tried: {reason}"
does_not_start: |
  "{name}" is in {file}, but it does not start.
  If the command must change, as it does when you activate a virtual environment,
  install again with --force. A host may also start the server in another folder,
  where relative paths fail. To try the entry again:
    {command}
no_answer: |
  "{name}" is in {file}, but it did not start in time.
  A first start may be slow because of a download. To wait longer:
    {command} --timeout 5m
next: |
  Next: quit the host fully and start it again. To try the entry without the host:
    {command}
tapped: |
  To watch what the host and the server send each other:
    protocols tap show --follow
removed: Removed "{name}" from {file}
would_remove: Would remove "{name}" from {file}
absent: There is no "{name}" in {file}
hint:
  name: "choose one with --name: {names}"
  variable: give the value with --env NAME=value, or a whole header with --header
  correct: nothing was changed; correct the file, then run this again
  taken: nothing was changed; choose another --name, or replace it with --force
  not_ours: it was left alone; to remove it anyway, add --force
  copy: quit the host if it is using the copy, or run "go install ./cmd/protocols" and try again
  batch_file: give that value with --env, or name the program that the batch file starts, as in node server.js
  tap_missing: check --name, or give the server's command after --
  tap_url: for a server with a URL, run "protocols tap URL" and put the address that it prints in the entry
