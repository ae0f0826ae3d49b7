package tap

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/limit"
)

// isCardRequest reports whether req asks for an A2A agent card.
func isCardRequest(req *http.Request, method string) bool {
	if method == "GetExtendedAgentCard" || method == "agent/getAuthenticatedExtendedCard" {
		return true
	}
	return req.Method == http.MethodGet && isCardFile(path.Base(req.URL.Path))
}

func isCardFile(name string) bool {
	return slices.Contains([]string{"agent-card.json", "agent.json", "card", "extendedAgentCard"}, name)
}

// rewriteCard points the URLs in a card at the tap. An A2A client calls whatever
// address the card gives, so otherwise it would go around us. Every other byte stays.
func (p *proxy) rewriteCard(resp *http.Response, req *http.Request) error {
	if resp.StatusCode != http.StatusOK {
		return nil
	}
	defer resp.Body.Close()
	card, err := io.ReadAll(io.LimitReader(resp.Body, wire.MaxBody+1))
	if err != nil {
		return err
	}
	if len(card) > wire.MaxBody {
		return fmt.Errorf("the agent card is over the limit of %s", limit.FormatSize(wire.MaxBody))
	}

	// Going from the last to the first keeps the earlier positions valid.
	for _, field := range slices.Backward(urlFields(card)) {
		address, ok := p.throughTap(field.Str, req)
		if !ok {
			continue
		}
		quoted, _ := json.Marshal(address) // A string cannot fail to encode.
		card = slices.Replace(card, field.Index, field.Index+len(field.Raw), quoted...)
		resp.Header.Set(ChangeHeader, CardRewritten)
	}
	resp.Body = io.NopCloser(bytes.NewReader(card))
	resp.ContentLength = int64(len(card))
	resp.Header.Set("Content-Length", strconv.Itoa(len(card)))
	return nil
}

// urlFields returns the fields of a card that hold the agent's addresses, in order.
func urlFields(card []byte) []gjson.Result {
	if limit.CheckDepth(card) != nil || !json.Valid(card) {
		return nil
	}
	prefix := ""
	if gjson.GetBytes(card, "jsonrpc").Exists() {
		prefix = "result."
	}
	var fields []gjson.Result
	root := gjson.ParseBytes(card)
	if root.Get(prefix + "url").Exists() { // A2A 0.3
		fields = append(fields, root.Get(prefix+"url"))
	}
	for _, list := range []string{"supportedInterfaces", "additionalInterfaces"} {
		for _, item := range root.Get(prefix + list).ForEach {
			if item.Get("url").Exists() {
				fields = append(fields, item.Get("url"))
			}
		}
	}
	slices.SortFunc(fields, func(a, b gjson.Result) int { return a.Index - b.Index })
	return fields
}
