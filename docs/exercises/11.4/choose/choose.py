"""Names the layers that a project needs."""

import sys

# The layer for each need: "mcp", "a2a", "anp" or "none".
LAYERS: dict[str, str] = {
    # >>> solution
    "orders": "none",  # Plain function calling is enough.
    "search": "mcp",  # One tool is used by many applications.
    "editor": "none",  # Agents in one program can call each other.
    "legal": "a2a",  # The work is long, and the agent may ask questions.
    "carrier": "a2a",  # It is another company, but it has our token.
    "suppliers": "anp",  # Nobody has given them an account.
    # >>> starter todo
    # "orders": "?",
    # "search": "?",
    # "editor": "?",
    # "legal": "?",
    # "carrier": "?",
    # "suppliers": "?",
    # <<<
}


def layers_for(needs: list[str]) -> list[str]:
    """Returns the layers of a project that has these needs."""
    # >>> solution
    chosen = []
    for need in needs:
        layer = LAYERS[need]
        if layer != "none" and layer not in chosen:
            chosen.append(layer)
    if not chosen:
        return ["none"]
    return chosen
    # >>> starter todo_project
    # return [LAYERS[needs[0]]]
    # <<<


if __name__ == "__main__":
    for project in sys.stdin:
        print(" ".join(layers_for(project.split())))
