module example.com/protocols/layers

go 1.26.0

replace example.com/protocols/a2a => ../a2a

replace example.com/protocols/anp => ../anp

replace example.com/protocols/mcp => ../mcp

require (
	github.com/tidwall/gjson v1.22.1
	golang.org/x/sys v0.51.0
)

require (
	github.com/tidwall/match v1.2.2 // indirect
	github.com/tidwall/pretty v1.3.2 // indirect
)
