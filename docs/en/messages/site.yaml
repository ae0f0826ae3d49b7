question: Question
"yes": "Yes"
"no": "No"
next_question: Go on to the next question.
menu: Pages
skip: Skip to the content
language: Language
view: {en: English, zh: 中文, both: EN | 中}
group:
  course: Course
  learn: Learn and teach
  mcp: MCP
  agents: A2A and ANP
  ship: Check and ship
  reference: Reference
  project: The project
  source: In this folder
previous_page: Previous
next_page: Next
heading_link: Link to this section
copy: Copy
copied: Copied
both_variants: Both
legend: The first time, read the problem, the concept and the reflection. In the practice, do only what is marked ★, and skip the rest.
search:
  label: Search
  placeholder: A term, a flag, or a whole error message
  close: Close the search (Esc)
  found: "Results: {count}"
  none: Nothing found. Try fewer words, or the term in the other language.
  offline: The search index could not be loaded. Is "protocols docs" still running?
not_found:
  title: There is no such page
  advice: It may have moved. Search for it, or start from one of the lessons.
diagram: Sequence diagram
previous: Previous step
next: Next step
keys: Step through it, or choose an arrow
show_all: Show all steps
whole: Whole message ({bytes} bytes)
whole_indented: Whole message, indented ({bytes} bytes sent)
mark: {warning: Warning, failure: Failure}
ask:
  label: Ask your own
  run: Run
  static: "To run a question of your own, open this page with:"
  waiting: "The agent asks:"
  reply: Your reply
  send: Send
  failed: "No answer:"
  try: Change the question and run it again. The scenes do arithmetic, such as (1 + 2) * 3.
  recorded: 'This was your own run. The text and messages outside this box are about the recorded question, "{question}".'
  length: A question or a reply takes 1 to {limit} characters.
  replies: A question takes at most {limit} replies. Ask it again in full.
  busy: Too many questions are running. Try again in a moment.
  offline: "The server has stopped. Start it again with: protocols docs"
cli:
  pages: the pages are {pages}
  port: choose another --port, or leave it out for any free one
  in_the_way: nothing was written; choose an empty or new folder
  not_written: no file was left half written; fix the cause, and run the same command again
  no_browser: No browser could be started. Open the address above in yours.
