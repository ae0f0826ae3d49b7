serving: |
  Tools on offer: {tools}
  Tasks are kept in {db}. In another terminal, try:
    protocols a2a card {url}
    protocols a2a send {url} "TOOL NAME=VALUE"
    protocols anp call {url} TOOL NAME=VALUE
serving_model: |
  The model {model} picks from these tools: {tools}
  Tasks are kept in {db}. In another terminal, try:
    protocols a2a send {url}
    protocols anp call {url} ask question="YOUR QUESTION"
allow: "anyone can make a DID, so name each caller that may run your tools: --allow DID"
shared_file: |
  There are earlier tasks in {file}
  They may be this server's, or those of one that differs only in its environment or
  headers, so they were left alone. If they are this server's, start it with:
    --db "{file}"
took_over: |
  This server has taken over the tasks that an earlier release kept for its command or URL.
  If you made them with another environment or other headers, cancel the paused ones.
