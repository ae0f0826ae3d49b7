package flags

// This file is for a command line that names several programs.

import (
	"errors"
	"net/http"
	"slices"
)

// AllowSeveral lets the command line name any number of URLs and entries, and a command
// too. Use [Program.Each] to get them.
func (p *Program) AllowSeveral() {
	p.allowsSeveral = true
	p.cmd.Flags().Lookup("name").Usage = "use this `entry` of --config (repeatable)"
}

// Each returns a Program for each one that the command line names.
func (p *Program) Each() []*Program {
	var each []*Program
	add := func(one Program) {
		one.app, one.cmd, one.env = p.app, p.cmd, p.env
		each = append(each, &one)
	}
	if p.URL != "" {
		for _, address := range slices.Concat([]string{p.URL}, p.moreURLs) {
			add(Program{URL: address})
		}
	}
	for _, name := range p.names {
		add(Program{configs: p.configs, names: []string{name}})
	}
	if len(p.names) == 0 && p.config() != "" {
		add(Program{configs: p.configs})
	}
	if len(p.Command) > 0 {
		add(Program{Command: p.Command})
	}
	return each
}

// validateSeveral refuses a --header or an --env that could go to more than one
// program, since it may be a key that is meant for one of them.
func (p *Program) validateSeveral() error {
	takeHeaders, takeVariables := 0, 0
	for _, one := range p.Each() {
		if one.MayUseHTTP() {
			takeHeaders++
		}
		if one.URL == "" {
			takeVariables++
		}
	}
	if takeHeaders > 1 && len(p.headers()) > 0 {
		return errors.New("with several servers, it is not clear which one --header is for; put it in that server's entry of --config")
	}
	if takeVariables > 1 && len(p.env) > 0 {
		return errors.New("with several servers, it is not clear which one --env is for; put it in that server's entry of --config")
	}
	return nil
}

// headers returns what was given to --header, if the command has that flag.
func (p *Program) headers() http.Header {
	flag := p.cmd.Flags().Lookup("header")
	if flag == nil {
		return nil
	}
	headers, _ := flag.Value.(headerFlag)
	return http.Header(headers)
}
