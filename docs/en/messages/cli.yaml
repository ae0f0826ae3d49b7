hint: hint
usage: "see: {command} --help"
same_url: THE-SAME-URL
unknown_command: "{command} has these commands: {commands}"
crash:
  old_code: |
    this code was written for version 1.x of the Python SDK, and the installed mcp package is 2.x.
    Lesson 11.1 shows the few lines to change, under "Porting code from SDK 1.x": protocols docs 11.1
  old_package: |
    this code needs version 2 of the Python SDK, and the installed mcp package is older.
    Upgrade it: python -m pip install --upgrade mcp
  file_named_mcp: a file of yours named mcp.py hides the mcp package. Give that file another name.
  python_module: |
    this Python has no module named {name}. Install it with python -m pip install, or activate the virtual environment that has it.
    Lesson 11.1 shows the set-up, and how to port code from SDK 1.x: protocols docs 11.1
  node_package: Node cannot find {name}. Run npm install in the server's folder.
default: " (default {value})"
converse: Type a message and press Enter. To finish, press Ctrl-D, or Ctrl-Z and Enter on Windows.
