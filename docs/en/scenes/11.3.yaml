title: "ANP: an open network of agents"
problem: >-
  A2A assumes that you were given a URL and a token. But on the open internet
  two agents meet with no account and no shared secret. How does either know
  who is speaking?
remember: >-
  In ANP your name is the address of your public key, so anyone can check your
  signature and nobody has to sign you up. That proves who you are, not what you
  may do.
scenes:
  identity:
    title: a name that nobody had to issue
    steps:
      make:
        say: >-
          Alice makes an Ed25519 key. Her domain and the key's fingerprint are
          her DID (decentralized identifier), which spells out a URL.
        titles: {name: her DID and its URL}
      resolve:
        say: Anyone can fetch the document that she keeps there.
        notes:
          GET did.json: {}
          GET did.json reply:
            verificationMethod.0.publicKeyMultibase: Her public key. Its hash must be the e1_… in her DID.
            authentication: Keys that may sign her requests.
            proof.proofValue: The key signs this document too.
    outcome: The proof holds. A copy signed anew with another key fails at the {check}, so not even her web host can stand in for her.
  call:
    title: from a domain to a signed call
    steps:
      discover:
        say: Alice knows only a domain. She follows links, as on the web.
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply:
            items.0.@id: The domain's public agents.
          GET ad.json: {}
          GET ad.json reply:
            interfaces.0.url: How to talk to this one.
          GET openrpc.json: {}
          GET openrpc.json reply:
            servers.0.url: ""
            methods.0.name: ""
      call:
        say: She signs her call. The agent has never heard of her, so it looks her up.
        notes:
          ask:
            header Signature: By her private key. No password crosses the wire.
            method: ""
            params: ""
          GET did.json: {}
          GET did.json reply: {}
          ask reply:
            result: ""
      signed:
        say: What did she sign? This text, which the agent rebuilt from her request.
        titles: {base: the signature base (RFC 9421)}
        notes:
          base:
            line @target-uri: Worthless at any other address.
            line content-digest: The body's hash.
            line @signature-params: When, a nonce against replay, and whose key.
    outcome: The answer is {answer}, and the agent knows who asked.
  refuse:
    title: four ways to be turned away
    steps:
      honest:
        say: This agent serves only Alice. Mallory finds one of her calls in a log, headers and all.
        notes:
          ask:
            header Content-Digest: ""
            header Signature: ""
            params: ""
          ask reply:
            result: ""
      changed:
        say: He sends her headers with a question of his own.
        notes:
          ask:
            header Content-Digest: Still the hash of "1 + 1".
            params: ""
          ask reply:
            header WWW-Authenticate: Mending the digest would break the signature.
      replay:
        say: He sends her request again, byte for byte.
        notes:
          ask:
            header Signature: ""
            params: ""
          ask reply:
            header WWW-Authenticate: Each nonce works once, and an old signature not at all.
      impostor:
        say: He signs a fresh request with his own key, in her name.
        notes:
          ask:
            header Signature-Input: Anyone can write her DID here.
          ask reply:
            header WWW-Authenticate: But the key comes from her domain, not from the request.
      stranger:
        say: At last he signs honestly, as himself.
        notes:
          ask: {}
          GET did.json: {}
          GET did.json reply: {}
          ask reply:
            header WWW-Authenticate: "403, not 401: we know who you are, and the answer is no."
    outcome: Identity is not permission. Anyone with a domain can have a DID.
  network:
    title: many agents, and one that dies
    steps:
      join:
        say: >-
          ANP defines signed messages, but no registry, balancing or failover:
          this hub and its x_hub methods are our own. A worker joins by signing
          a WebSocket upgrade.
        notes:
          GET /: {}
          GET / reply: {}
      ask:
        say: With {agents} workers in, Alice asks for a skill and writes to whoever has it.
        notes:
          x_hub.pick: {}
          x_hub.pick reply:
            result.did: The hub's pick for "math".
          direct.send:
            params.auth.origin_proof.signature: Signed end to end, so the hub cannot forge it.
            params.body.text: ""
          direct.incoming: {}
      spread:
        say: She makes {calls} more calls. The hub takes turns, so no worker gets more than {most} or fewer than {least}.
      failover:
        say: Then {dead} is killed with a question in hand. The hub tells her, and she asks again.
        notes:
          x_hub.unanswered:
            params.reason: No call just goes missing.
          direct.incoming: {}
    outcome: "{replacement} answers {answer} in its place. For a crowd, add --agents 1000."
