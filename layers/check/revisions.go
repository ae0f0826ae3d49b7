package check

// Revisions lists the MCP revisions that the checker speaks, newest first.
var Revisions = []string{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}
