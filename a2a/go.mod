module example.com/protocols/a2a

go 1.26.0

replace example.com/protocols/mcp => ../mcp
