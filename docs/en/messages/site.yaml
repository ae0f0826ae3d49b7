question: Question
"yes": "Yes"
"no": "No"
next_question: Go on to the next question.
menu: Pages
language: Language
view: {en: English, zh: 中文, both: EN | 中}
course: Course
manual: Manual
previous: Previous
next: Next
diagram: Sequence diagram
keys: Pick an arrow, or press ← →
whole: All {bytes} bytes
ask:
  label: Ask your own
  run: Run
  static: "To watch a question of your own run live, read this page with:"
  length: A question takes 1 to {limit} characters.
  failed: "No answer ({reason}); {try}"
  busy: Too many questions are playing. Try again in a moment.
  offline: "The server has stopped. Start it again with: protocols docs"
cli:
  pages: the pages are {pages}
  port: choose another --port, or leave it out for any free one
  in_the_way: nothing was written; choose an empty or new folder
  no_browser: No browser could be started. Open the address above in yours.
