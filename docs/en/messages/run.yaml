revision: "Versions: {revisions}. Every message below was really sent. A … marks where part of a message is left out."
omitted: "… {count} more messages like these are left out. Add --wire to see them all."
many_agents: "Starting {agents} agents, each with its own key and connection…"
predict: "What will {who} answer? [Enter]"
summary: "At a glance: {scene}"
remember: Remember
lesson: Lesson
source: Source
more: More scenes
or: "  (or {scenes})"
unfold: Full messages
next: Next
exercises: "Before you go on, do the exercises for {section}. In your exercise folder, run:"
no_folder: |-
  To make that folder (leave out --python for Go):
    protocols exercise init my-exercises --python
legend: "★ marks the core scenes, which \"protocols run SECTION\" plays. For any other, add its name: protocols run 11.1 errors"
no_section: "the sections are {sections}, or all; start with: protocols run 11.1"
no_scene: "the scenes of {section} are {scenes}"
no_question: "in this section, --ask works with: {scenes}"
try: "try other arithmetic, such as (1 + 2) / 3"
reply: "the agent is waiting for your answer; run the command again and add it, such as: --reply 4"
map:
  title: "protocols: MCP, A2A and ANP, as a course that you can run"
  picture: >-
    A protocol is an agreed format. Think of parcel delivery: MCP is the form
    that every carrier accepts, A2A is the hand-over between carriers, and ANP
    is international shipping.
  docs: read the lessons, and build your own server step by step
  example: get the programs that the lessons build
  exercise: do exercises in Python or Go, and have them graded
  check: test any server against the specifications
  choose: find out which layers your project needs
  help: every command, such as mcp, tap and bridge
