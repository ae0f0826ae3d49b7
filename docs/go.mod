module example.com/protocols/docs

go 1.26.0

replace example.com/protocols/anp => ../anp

require go.yaml.in/yaml/v3 v3.0.6
