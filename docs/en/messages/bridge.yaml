serving: |
  Tools on offer: {tools}
  Tasks are kept in {db}. In another terminal, try:
    protocols a2a card {url}
    protocols a2a send {url} "TOOL NAME=VALUE"
    protocols anp call {url} TOOL NAME=VALUE
allow: "anyone can make a DID, so name each caller that may run your tools: --allow DID"
