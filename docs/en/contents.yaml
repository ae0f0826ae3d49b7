# The site's menu, for both languages: its groups, and their pages in reading order.
# To add a page, write it in docs/en and docs/zh, and put its name in a group here.
# The title of each group is under "group" in messages/site.yaml.
- group: course
  pages: [index, "11.1", "11.2", "11.3", "11.4", compare, python]
- group: learn
  pages: [manual/exercises, manual/model, manual/site, manual/teaching]
- group: mcp
  pages: [manual/mcp-server, manual/install, manual/mcp-host, manual/login, manual/tap]
- group: agents
  pages: [manual/a2a, manual/bridge, manual/anp, manual/anp-hub, manual/scale]
- group: ship
  pages: [manual/check, manual/ship, manual/trust, manual/speed]
- group: reference
  pages: [manual/commands, manual/glossary, manual/errors, manual/troubleshooting]
- group: project
  pages: [manual/architecture, manual/contributing]
