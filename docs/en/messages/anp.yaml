id:
  key: "The private key is in {file}. Keep it secret, and keep a copy."
  local: |
    Agents on this machine will look for its document at
      {url}
    "anp call" and "anp serve" publish it there while they run as this identity.
  publish: |
    Other agents will look for its document at
      {url}
    Publish it there. This writes the file:
      sh:          protocols anp id show{flag} --document > did.json
      PowerShell:  protocols anp id show{flag} --document | Set-Content did.json
check:
  did: the DID is well formed
  json: the document is JSON
  id: it is this DID's document
  active: the DID is not deactivated
  proof-key: a listed key made the proof
  fingerprint: the DID names that key
  proof: the proof fits the document
  http: the file is an HTTP request
  headers: the signature covers enough
  time: it is recent
  nonce: it has a nonce
  digest: the body fits its digest
  resolve: the signer's document is sound
  key: the key may sign requests
  signature: the signature fits the text
verify:
  document: DID document
  text: Signed text, as a server rebuilds it (LF between lines, none at the end)
  request: Request
  ok: ok
  fail: FAIL
  accepted: Accepted.
  refused: Refused.
  try_at: To check it as of when it was signed, add --at {created}
  compare: |
    Compare the signed text above with the signer's, byte for byte. A request
    sent over plain HTTP needs its whole URL in the file's first line.
discover:
  found: "Agents found: {count}"
call:
  other: "Also speaks {protocol}: {url}"
  unnamed: a protocol that it does not name
  none: It lists no OpenRPC method, and this command can call no other kind.
hub:
  joined: |
    Joined. Ctrl-C leaves. Ask from another terminal:
      protocols anp hub ask {hub} {skill} "123 + 456"
    To ask through another hub, give that hub's address and add:
      --to {did}
  answered: "Answered by {did}"
  failed: "No answer from {did}"
  no_worker: "the skill comes before the question, as in: math 1 + 2. To start a worker: protocols anp hub join {hub} --skill {skill}"
  unreachable: check the address, and that the hub is running; "protocols anp hub" starts one
  name_hub: "publish a DID document that names your hub: protocols anp id show --document --hub {hub}"
  no_recipient: "check that the agent and its hub are running. Its document names that hub: protocols anp resolve {did}"
hint:
  nonces: make that folder writable, or set XDG_DATA_HOME to one that is
  nats: start NATS with "nats-server -js"; if it needs a login, set NATS_USER and NATS_PASSWORD, or NATS_CREDS
  no_identity: "make an identity on a domain of yours: protocols anp id new example.com/user/me"
  exists: see it with "protocols anp id show", or name another file with --id
  go_public: "to serve other machines, make an identity on your domain and pass it with --id: protocols anp id new example.com/agent --id agent.json"
  not_public: use an https:// address on the internet; localhost works only when it is the target that you type
  unreachable: check the address, and that the agent is running; "protocols anp serve" starts one
  not_found: 'no document is published there. If a domain has no discovery page, it has no list of agents, and "protocols anp call" with the URL of an ad.json shows that one agent'
  trust: if you trust it with calls in your name, add --trust {origin}
  refused: check that your document is published (protocols anp resolve DID) and your clock is right; "protocols anp verify" checks a saved request
  pick: "give the URL of one: protocols anp discover {target}"
refusal:
  invalid_timestamp: the server finds the signature too old, or dated in the future; check both clocks
  invalid_nonce: the server does not accept the signature's nonce, which may be used only once; run the command again
  invalid_content_digest: the body changed after it was signed; look for a proxy that rewrites it
  invalid_did: the server could not fetch or verify your DID document; check it with "protocols anp resolve DID"
  invalid_verification_method: your published DID document does not let this key sign requests; compare it with "protocols anp id show --document"
  invalid_signature: the signature does not fit the request as the server sees it; call the server by the name in "realm", since even localhost and 127.0.0.1 differ
  forbidden_did: the agent knows who you are and does not let you in; give its owner your DID (protocols anp id show)
