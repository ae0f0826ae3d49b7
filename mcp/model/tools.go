package model

import (
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// offeredTools is the tools as a [Chat] offers them. A tool whose name a provider would
// refuse has another name there.
type offeredTools struct {
	field    json.RawMessage   // "tools" in a request
	original map[string]string // by the name that the model knows
	offered  map[string]string // the other way round
}

func offerTools(tools []*mcp.Tool) (*offeredTools, error) {
	exported, err := Export(OpenAI, tools)
	if err != nil {
		return nil, err
	}
	offer := &offeredTools{original: exported.Names, offered: map[string]string{}}
	for name, original := range exported.Names {
		offer.offered[original] = name
	}
	offer.field, err = json.Marshal(exported.Tools)
	return offer, err
}

// nameOf returns the name by which the model knows a tool.
func (o *offeredTools) nameOf(original string) string {
	if name, ok := o.offered[original]; ok {
		return name
	}
	return legalToolName(original) // The model made it up, or the tool has gone.
}
