welcome: "{dir} has {count} exercises (new files: {written}). Each is one file, with its task at the top and a TODO at each place to edit. To have your work graded whenever you save, run:"
has_notebook: "{file} builds the calculator of lesson 11.1 in a Jupyter notebook. You can skip it."
prefer_python: |
  These exercises are in Go. For Python, run:
  protocols exercise init --python my-python
contract: "Contract (what the grader expects, in any language): {contract}"
footer: |
  Edit at each TODO. Then: protocols exercise check {name}
  If you are stuck:        protocols exercise hint {name}
legend: ★ core, the short path through the course   ✓ passed
score: "Passed: {core_passed} of {core} core exercises, {passed} of {all} in all."
missing: |
  Exercises with no file in this folder: {count}. To add them, run:
  protocols exercise init {dir}
next: Next, open {file} ({title})
new_section: "The next exercise belongs to lesson {section}. If you have not read it yet, run: protocols docs {section}"
core_finished: You have finished the core. The other exercises are extras, and you can do them in any order.
finished: "That was all of them. For a project of your own, try: protocols choose"
count: "{passed} of {all} checks pass"
edit: |
  edit {file}
  or run: protocols exercise hint {name}
compare: "Compare with ours: protocols exercise solution {name}"
try:
  intro: "To try it yourself, run these from the top of the exercise folder:"
  project: |
    protocols mcp list -- {program}
    protocols check -- {program}
  capstone: |
    {translator}   # in one terminal
    {program}   # in a second
    protocols a2a send http://localhost:8080 hello   # in a third
calls:
  starter: |
    List the calls that test your server, one a line. Write "works:" or "fails:", the tool's name, and its arguments as NAME=VALUE. For a shopping list, they might be these, without the #:

    {example}

    The grader REALLY MAKES these calls, in this order, each time that you save or check the exercise. So list none that deletes your files or spends money. A tool with the annotation destructiveHint needs no line.

    Start with a "works" line for each tool. The grader then tells you which lines to add.

    Put single quotes around a value that has spaces, quotes or backslashes:
    name='green apples' tags='["red", "big"]' path='C:\notes\list.txt'
  example: |
    works: add_item name=apples count=2
    works: show_list
    fails: add_item name=apples count=0
    fails: add_item name='' count=2
  solution: |
    Its calls.txt has these lines:
    {example}
  init: |
    add the file, which explains itself. Your own files stay as they are:
    protocols exercise init {dir}
  create: |
    create calls.txt in the working directory, with lines such as:
    {example}
building: Compiling {name}… The first builds also fetch and compile the SDKs, which can take a minute or two.
watching: Waiting for you to save an exercise. Ctrl-C ends this.
hint: Hint {stage}
more: "For another hint, run this again: protocols exercise hint {name}"
no_more: "That was the last hint. For the answer: protocols exercise solution {name}"
kept: Your version is kept as {file}
reset: "{file} is the starter again."
fix:
  folder: "cd into your exercise folder, or make one: protocols exercise init my-exercises (add --python for Python)"
  taken: "nothing was written. Name a new or empty folder: protocols exercise init my-exercises-2"
  newer: the file was left as it is; update protocols
  progress: "mend that file, or delete it and run: protocols exercise init . (your code stays as it is)"
  write: nothing was lost. Check that the disk has room and that you may write to the folder, and then run the command again
  name: "for the names, run: protocols exercise list"
  go: "install Go 1.26 or later from https://go.dev/dl, or work in Python: protocols exercise init --python my-python"
  toolchain: "the exercises need Go 1.26 or later, and the first build downloads the SDKs. If the download fails, point Go at a mirror: go env -w GOPROXY=URL. If go.mod is damaged, delete it and run: protocols exercise init ."
  python: install Python 3.11 or later from https://www.python.org/downloads
  packages: "with Python 3.11 or later, run this in {dir}:"
notebook:
  intro: |
    # Build an MCP server

    This notebook writes the calculator of lesson 11.1, starts it, and calls its tools. Run the cells in order.

    Its kernel needs the `mcp` package, version 2. To use the virtual environment of this folder, install Jupyter there and start it from there:

    ```
    .venv/bin/python -m pip install notebook
    .venv/bin/python -m notebook
    ```

    On Windows, write `.venv\Scripts\python.exe` for `.venv/bin/python`.
  server: |
    ## 1. The server

    A server is a program of its own, so this cell saves its code as `{file}` instead of running it. Each function under `@server.tool()` becomes a tool. The SDK takes the tool's description from the docstring, and its arguments from the type hints.
  client: |
    ## 2. The client

    The client starts the server as a child process, and talks to it through its standard input and output (stdio). A host such as Claude Desktop does the same.
  run: |
    ## 3. Call the tools

    You should see the four tools, a sum, and a tool error for dividing by zero.
  next: |
    ## 4. Your turn

    Add a tool `power(a, b)` to the server's cell, and run that cell again. Then run `await main()` again, and find your tool in the list.

    To see the messages themselves, run this in a terminal:

    ```
    protocols mcp call add a=123 b=456 --wire -- .venv/bin/python {file}
    ```

    Then go on to the exercises: `protocols exercise watch`.
