hint: hint
usage: "see: {command} --help"
unknown_command: "{command} has these commands: {commands}"
