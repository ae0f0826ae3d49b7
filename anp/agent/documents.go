package agent

import (
	"cmp"
	"encoding/json"
	"slices"
)

// A Description is an agent's ad.json. Nothing in it is verified, not even the DID.
type Description struct {
	ProtocolType        string      `json:"protocolType"`
	ProtocolVersion     string      `json:"protocolVersion"`
	Type                string      `json:"type"`
	URL                 string      `json:"url,omitempty"`
	Name                string      `json:"name"`
	DID                 string      `json:"did,omitempty"`
	Description         string      `json:"description,omitempty"`
	SecurityDefinitions any         `json:"securityDefinitions"`
	Security            any         `json:"security"`
	Interfaces          []Interface `json:"interfaces"`
	// Servers is not in the spec. The official clients use it for an OpenRPC
	// document that names no server of its own, and so do we.
	Servers []Server `json:"servers,omitempty"`
}

// An Interface is one way to talk to an agent. Its definition is linked by
// URL, or given in Content.
type Interface struct {
	Type        string          `json:"type"`     // "StructuredInterface" or "NaturalLanguageInterface"
	Protocol    string          `json:"protocol"` // such as "openrpc"
	Version     string          `json:"version,omitempty"`
	URL         string          `json:"url,omitempty"`
	Content     json.RawMessage `json:"content,omitempty"`
	Description string          `json:"description,omitempty"`
}

// OpenRPC is the document that lists an agent's methods.
type OpenRPC struct {
	OpenRPC string         `json:"openrpc"`
	Info    map[string]any `json:"info"`
	Servers []Server       `json:"servers"`
	Methods []Method       `json:"methods"`
	// Components holds the schemas that a "$ref" in a method may point to.
	Components json.RawMessage `json:"components,omitempty"`
}

// A Server is where methods are called.
type Server struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

// A Method is one thing that an agent can be asked to do.
type Method struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Params      []Param  `json:"params"`
	Result      Param    `json:"result"`
	Servers     []Server `json:"servers,omitempty"` // instead of the document's
	Handler     Handler  `json:"-"`                 // nil in someone else's method

	// Components is [OpenRPC.Components] of the document that the method was read from.
	Components json.RawMessage `json:"-"`
}

// A Param is a named value with a JSON Schema: a parameter, or a result.
type Param struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Required    bool            `json:"required,omitempty"`
	Schema      json.RawMessage `json:"schema"`
}

// describe and openRPC leave nothing null and no description empty, since the
// official client refuses both.
func describe(id, url string, p Profile) Description {
	return Description{
		ProtocolType:    "ANP",
		ProtocolVersion: "1.0.0",
		Type:            "AgentDescription",
		URL:             url,
		Name:            p.Name,
		DID:             id,
		Description:     cmp.Or(p.Description, p.Name),
		// The spec names Authorization here, although signatures use other headers.
		SecurityDefinitions: json.RawMessage(`{"didwba_sc":{"scheme":"didwba","in":"header","name":"Authorization"}}`),
		Security:            "didwba_sc",
		Interfaces:          append([]Interface{}, p.Interfaces...),
	}
}

func openRPC(url string, p Profile) OpenRPC {
	methods := slices.Clone(p.Methods)
	for i := range methods {
		m := &methods[i]
		m.Description = cmp.Or(m.Description, m.Name)
		m.Params = append([]Param{}, m.Params...)
		for j := range m.Params {
			m.Params[j].setDefaults()
		}
		m.Result.setDefaults()
	}
	return OpenRPC{
		OpenRPC: "1.3.2",
		Info:    map[string]any{"title": p.Name, "version": "1.0.0"},
		Servers: []Server{{Name: p.Name, URL: url}},
		Methods: methods,
	}
}

func (p *Param) setDefaults() {
	p.Name = cmp.Or(p.Name, "result")
	if p.Schema == nil {
		p.Schema = json.RawMessage(`{}`)
	}
}
