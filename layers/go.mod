module example.com/protocols/layers

go 1.26.0

replace example.com/protocols/a2a => ../a2a

replace example.com/protocols/anp => ../anp

replace example.com/protocols/mcp => ../mcp
