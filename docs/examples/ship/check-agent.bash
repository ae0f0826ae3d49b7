# Starts an A2A agent and tests it. Run it with: bash check-agent.bash URL COMMAND...
set -e # Stop at the first command that fails.
question="Alice"
answer="Hello, Alice!"
url=$1
shift

# Start the agent in the background, and stop it when this script ends.
"$@" &
agent=$!
trap 'kill $agent' EXIT

# The agent is ready when it serves its card.
curl --silent --show-error --fail --retry 60 --retry-delay 1 --retry-connrefused \
  "$url/.well-known/agent-card.json" > /dev/null

protocols check "$url" --send "$question"

reply=$(protocols a2a send "$url" "$question")
if ! echo "$reply" | grep -F "$answer"; then
  echo "got $reply, want $answer"
  exit 1
fi
