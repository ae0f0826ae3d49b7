module example.com/protocols/layers

go 1.26.0

replace example.com/protocols/a2a => ../a2a

replace example.com/protocols/anp => ../anp

replace example.com/protocols/mcp => ../mcp

require (
	example.com/protocols/mcp v0.0.0-00010101000000-000000000000
	github.com/tidwall/gjson v1.22.1
)

require (
	github.com/tidwall/match v1.2.2 // indirect
	github.com/tidwall/pretty v1.3.2 // indirect
	golang.org/x/sys v0.51.0 // indirect
)
