module example.com/protocols/mcp

go 1.26.0
