ready: |
  Give your client that address in place of {target}. Press Ctrl-C to stop.
  Recording in {file}
  To watch, run this in another terminal: protocols tap show --follow
cannot_record: "protocols tap: the traffic goes on, but recording it failed: {reason}"
waiting: Waiting for a recording. Press Ctrl-C to stop.
title: "{target} over {transport}, recorded {started}"
reply_to: "(answers #{seq} after {time})"
summary: "Frames: {frames}. Failed: {failed}. Breaking a rule: {broken}. With no reply: {unanswered}."
untracked: "Calls whose outcome the recording cannot show: {count}."
ended: The server ended after {time}, with {status}.
not_ended: The recording has no end yet. The tap is still running, or it was killed.
killed: The tap was killed, as some hosts do to stop a server.
not_started: "The server could not be started: {reason}"
cause: "Cause: {why}."
next: "Next: {next}"
no_match: Nothing matches --method or --tool. To see the names, use --brief in their place.
no_reason: This call failed, and the reply does not say why.
wrong_field: "{id}: {path} is {got}, and should be {want}"
stderr: "The server's stderr:"
page_written: Credentials are hidden, but the page holds the arguments and results. Check it for private data before you share it.
page_full: "The page has room for {count} frames: first those that show a problem, and then the latest. Use --tool, --method or --failed to choose."
finding:
  failed: "This call failed: {reason}"
  unanswered: NO REPLY. The recording holds no complete answer to this request.
  cut_off: The reply began, and the recording does not hold its end. Either it is still coming, or one side closed the connection.
  cancelled: "NO REPLY to #{seq}. The caller waited {time} and then cancelled it."
  unknown_id: No request has this id, so the caller cannot use this reply. A reply must repeat its request's id exactly.
  unfinished: This line has no newline at its end. The receiver waits for one before it reads the message.
  truncated: Only the start of this message is kept here, or it is compressed in a way that the tap cannot read. The receiver got all of it.
  older_server: "The server refused server/discover ({reason}). Servers older than revision 2026-07-28 do that. It is allowed, and the client should go on with initialize."
  card_changed: The tap changed the URLs in this card to its own address, so that the client's calls come through it. A signature on the card no longer matches.
  not_reached: The tap wrote this reply, because it got none from the server.
  leaves_tap: This redirect leads to another server. If the client follows it, it goes around the tap. Start the tap on the new URL instead.
  unlisted_tool: "The server has not listed a tool named {tool}. Its list is {tools}."
  late_cancel: "This cancel came too late, because #{seq} had been answered already. That is allowed, and changes nothing."
  late_reply: "This reply came after the caller had cancelled #{seq}, so the caller ignores it."
  url_changed: The server named its own address here. The tap changed it, so that the client goes on calling through the tap.
  needs_login: The server wants an OAuth login. A token is issued for the URL that the client calls, so a client cannot log in through the tap. Give it a token in an Authorization header.
  signed_refused: A signature covers the URL that the client called, here the tap's. The server accepts it only if its public URL is the tap's address.
  chunks_joined: "The reply came in chunks. Joined, they say: {text}"
gap:
  slow: GAP. Frames are missing here, because the disk was slower than the traffic. The traffic itself was not affected.
  write: GAP. Frames are missing here, because writing failed, perhaps on a full disk. The traffic itself was not affected.
  size: GAP. The recording reached its size limit. The frames before these are in the file of the same name that ends in .old.
  damaged: GAP. A line of the recording is damaged or incomplete.
hint:
  out: give --out another file, or leave it out to get a new one
  command: 'a command goes after --, as in: protocols tap -- python server.py'
  record: 'make one with "protocols mcp install HOST --tap" or "protocols tap URL"'
