hint: hint
usage: "see: {command} --help"
same_url: THE-SAME-URL
unknown_command: "{command} has these commands: {commands}"
diagnosis: "{why}\nnext: {next}"
plain_http: "this server speaks plain HTTP, so start its URL with http://"
default: " (default {value})"
converse: Type a message and press Enter. To finish, type exit.
retype: That line has a broken character, perhaps after Backspace. Please type it again.
