module example.com/protocols/docs

go 1.26.0

replace example.com/protocols/anp => ../anp
