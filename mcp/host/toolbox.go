package host

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Toolset is something that has tools for a model. A [*Session] with an MCP server
// is one. Package assistant, in the a2a module, makes one of another agent.
type Toolset interface {
	// Offer returns the tools that there are now. The loop calls it before each turn.
	Offer(context.Context) (Offer, error)
	// Run calls one of those tools, and returns its result. It is also given the
	// conversation so far. An error stops the loop; to tell the model, return a [Failure].
	Run(ctx context.Context, call Call, conversation []Message) (Message, error)
}

// An Offer is what a model is told about one [Toolset].
type Offer struct {
	Name         string
	Instructions string // how to use the tools, in the server's words
	Tools        []*mcp.Tool
	// ID is only for a toolset that has one tool. That tool's name may change: an agent
	// that is down has no card to take a name from. With an ID, a call that has waited
	// for approval still goes to the same toolset.
	ID string
}

// A toolbox is the tools of all toolsets, as one list.
type toolbox struct {
	list         []*mcp.Tool
	byName       map[string]ownedTool // by the name in list
	instructions string               // to add to the system prompt
}

type ownedTool struct {
	*mcp.Tool // as its owner lists it
	owner     Toolset
	ownerID   string
}

// listTools fills a new toolbox. Two servers may each have a tool "search". The model
// then gets both, as "docs_search" and "web_search".
func (c *Conversation) listTools(ctx context.Context) error {
	var offers []Offer
	uses := map[string]int{} // how many tools have each name
	for _, toolset := range c.Toolsets {
		offer, err := toolset.Offer(ctx)
		if err != nil {
			return err
		}
		offers = append(offers, offer)
		for _, tool := range offer.Tools {
			uses[tool.Name]++
		}
	}

	box := &toolbox{byName: make(map[string]ownedTool, len(uses))}
	for i, offer := range offers {
		if offer.Instructions != "" {
			box.instructions += fmt.Sprintf("\n\nThe server %q says this about its tools:\n%s", offer.Name, offer.Instructions)
		}
		for _, tool := range offer.Tools {
			shown := tool
			if uses[tool.Name] > 1 {
				shown = new(*tool)
				shown.Name = takeFreeName(offer.Name+"_"+tool.Name, uses)
				shown.Description = fmt.Sprintf("(The tool %q of %q.) %s", tool.Name, offer.Name, tool.Description)
			}
			box.list = append(box.list, shown)
			box.byName[shown.Name] = ownedTool{Tool: tool, owner: c.Toolsets[i], ownerID: offer.ID}
		}
	}
	c.tools = box
	return nil
}

// noteToolsets writes into each call which toolset its name stands for now.
func (b *toolbox) noteToolsets(calls []Call) {
	for i, call := range calls {
		calls[i].ToolsetID = b.byName[call.Name].ownerID
	}
}

// find returns the tool that the model meant when it wrote the call.
func (b *toolbox) find(call Call) (ownedTool, bool) {
	if call.ToolsetID == "" {
		tool, ok := b.byName[call.Name]
		return tool, ok && tool.ownerID == ""
	}
	for _, tool := range b.byName {
		if tool.ownerID == call.ToolsetID {
			return tool, true
		}
	}
	return ownedTool{}, false
}

// takeFreeName returns wanted or, if that is in use, wanted with a number after it.
func takeFreeName(wanted string, uses map[string]int) string {
	name := wanted
	for uses[name] > 0 {
		uses[wanted]++
		name = fmt.Sprint(wanted, "_", uses[wanted])
	}
	uses[name] = 1
	return name
}
