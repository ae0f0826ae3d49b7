revision: "Speaking {revisions}. Every message below was really sent; … marks a fold."
omitted: "… and {count} more like these; --wire shows them all."
crowd: "Starting {agents} agents, each with its own key and connection…"
predict: "What will {who} answer? [Enter]"
summary: "At a glance: {scene}"
remember: Remember
open: Open
more: More
or: "  (or {scenes})"
unfold: Unfold
next: Next
legend: "★ marks the core scenes, which \"protocols run SECTION\" plays. For any other, add its name: protocols run 11.1 errors"
no_section: "the sections are {sections}, or all; start with: protocols run 11.1"
no_scene: "the scenes of {section} are {scenes}"
no_question: "in this section, --ask works with: {scenes}"
try: "try other arithmetic, such as (1 + 2) / 3"
map:
  title: "protocols: MCP, A2A and ANP, as a course that you can run"
  picture: >-
    A protocol is just an agreed format. Think of parcels: MCP is the common
    waybill, A2A the hand-over between carriers, ANP international shipping.
  docs: read the lessons, beside their code and traffic
  exercise: write your own, graded over the wire
  check: test anyone's server against the specs
  choose: find out which layers your project needs
  help: every command, such as mcp, a2a and anp
