"""Names the layers that a project needs."""

import sys

# What each need calls for: "mcp", "a2a", "anp" or "none".
LAYERS: dict[str, str] = {
    # >>> solution
    "orders": "none",  # Plain function calling will do.
    "search": "mcp",  # One tool, many applications.
    "editor": "none",  # Agents in one program call each other.
    "legal": "a2a",  # Long work, which may ask back.
    "carrier": "a2a",  # Another company, but no stranger: it has our token.
    "suppliers": "anp",  # Nobody has issued them an account.
    # >>> starter
    # "orders": "?",
    # "search": "?",
    # "editor": "?",
    # "legal": "?",
    # "carrier": "?",
    # "suppliers": "?",
    # >>> wrong
    # "orders": "none",
    # "search": "mcp",
    # "editor": "none",
    # "legal": "a2a",
    # "carrier": "anp",
    # "suppliers": "anp",
    # <<<
}

# The layers add up: a project needs those of all its needs.
if __name__ == "__main__":
    for project in sys.stdin:
        needed = {LAYERS[need] for need in project.split()} - {"none"}
        print(" ".join(sorted(needed)) or "none")
