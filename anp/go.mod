module example.com/protocols/anp

go 1.26.0
