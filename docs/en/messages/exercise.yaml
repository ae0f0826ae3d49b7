welcome: "{dir} holds {count} exercises (new files: {written}). Each is one file, with its task at the top and a TODO at the place to edit. To have your work graded whenever you save:"
contract: "Contract, for any language: {contract}"
footer: |
  Edit at the TODO. Then:  protocols exercise check {name}
  If you are stuck:        protocols exercise hint {name}
legend: ★ core, the short path through the course   ✓ passed
score: "Passed: {core_passed} of {core} core exercises, {passed} of {all} in all."
next: "Next, open {file} ({title})"
finished: "That was all of them. For a project of your own, try: protocols choose"
count: "{passed} of {all} checks pass"
edit: |
  edit {file}
  or run: protocols exercise hint {name}
compare: "Compare with ours: protocols exercise solution {name}"
building: "Compiling {name}… The first builds also fetch and compile the SDKs, which can take a minute or two."
watching: Waiting for you to save an exercise. Ctrl-C ends this.
hint: Hint {stage}
more: "For another hint, run this again: protocols exercise hint {name}"
no_more: "That was the last hint. For the answer: protocols exercise solution {name}"
kept: Your version is kept as {file}
reset: "{file} is the starter again."
fix:
  folder: "cd into your exercise folder, or make one: protocols exercise init my-exercises"
  taken: "nothing was written. Name a new or empty folder: protocols exercise init my-exercises-2"
  newer: the file was left as it is; update protocols
  progress: "mend that file, or delete it and run: protocols exercise init . (your code stays as it is)"
  name: "for the names, run: protocols exercise list"
  starter: "write it in a file of your own. Its task: protocols exercise hint {name}. To grade it: protocols exercise check {name} -- python3 FILE"
  go: "install Go 1.26 or later from https://go.dev/dl, or work in Python: protocols exercise init --python my-python"
  toolchain: "the exercises need Go 1.26 or later and, once, the network for the SDKs. If the download fails, point Go at a mirror: go env -w GOPROXY=URL. If go.mod is damaged, delete it and run: protocols exercise init ."
  python: install Python 3.11 or later from https://www.python.org/downloads
  packages: "with Python 3.11 or later, run this in {dir}:"
