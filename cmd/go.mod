module example.com/protocols/cmd

go 1.26.0

ignore ./interop/node_modules

replace example.com/protocols/a2a => ../a2a

replace example.com/protocols/anp => ../anp

replace example.com/protocols/docs => ../docs

replace example.com/protocols/layers => ../layers

replace example.com/protocols/mcp => ../mcp
