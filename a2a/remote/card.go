package remote

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

// MaxCard is the size of the largest card, in bytes.
const MaxCard = 1 << 20

// ParseCard reads a card of either version into the shape of 1.0.
//
// A caller needs only an address from a card. So any other field that is missing,
// or has the wrong type, is left empty and is not an error.
func ParseCard(body []byte) (*a2a.AgentCard, error) {
	if len(body) > MaxCard {
		return nil, fmt.Errorf("it is over the limit of %s", limit.FormatSize(MaxCard))
	}
	root, err := parseJSON(body)
	if err != nil {
		return nil, err
	}
	fields := fieldsOf(root)
	schemes := readSecuritySchemes(fields["securitySchemes"])
	delete(fields, "securitySchemes")

	var sent sentCard
	mended, _ := json.Marshal(mendCard(fields)) // It has just been decoded.
	_ = json.Unmarshal(mended, &sent)           // It skips a field of the wrong type, and reads the rest.
	card := &sent.AgentCard
	card.SecuritySchemes = schemes
	card.SupportedInterfaces = sent.interfaces()
	if sent.SupportsAuthenticatedExtendedCard {
		card.Capabilities.ExtendedAgentCard = true
	}
	if len(card.SupportedInterfaces) == 0 {
		return nil, errors.New(`it does not say where to call ("supportedInterfaces", or "url" in 0.3)`)
	}
	return card, nil
}

// A sentCard has the fields of 1.0, and those that only 0.3 has.
type sentCard struct {
	a2a.AgentCard
	URL                  string
	PreferredTransport   a2a.TransportProtocol
	ProtocolVersion      a2a.ProtocolVersion
	AdditionalInterfaces []struct {
		URL       string
		Transport a2a.TransportProtocol
	}
	SupportsAuthenticatedExtendedCard bool
}

// mendCard mends a card, or a value inside one. Names get their usual spelling, nulls
// are left out, and a number becomes a string, as in "version": 1.0.
func mendCard(value any) any {
	switch value := value.(type) {
	case json.Number:
		return value.String()
	case []any:
		var items []any
		for _, item := range value {
			if item != nil {
				items = append(items, mendCard(item))
			}
		}
		return items
	case object:
		fields := fieldsOf(value)
		mended := object{}
		for name, field := range fields {
			switch name {
			case "params", "header": // The agent chooses what is in these.
				mended[name] = field
			case "securityRequirements", "security":
				mended["securityRequirements"] = readSecurityRequirements(fields)
			default:
				mended[name] = mendCard(field)
			}
		}
		return mended
	}
	return value
}

// interfaces returns 1.0's list of interfaces or, if there is none, 0.3's URLs.
func (c *sentCard) interfaces() []*a2a.AgentInterface {
	var found []*a2a.AgentInterface
	add := func(entry a2a.AgentInterface, defaultVersion a2a.ProtocolVersion) {
		entry.ProtocolBinding = cmp.Or(entry.ProtocolBinding, a2a.TransportProtocolJSONRPC)
		entry.ProtocolVersion = cmp.Or(entry.ProtocolVersion, defaultVersion)
		isRepeat := len(found) > 0 && entry == *found[0]
		if entry.URL != "" && !isRepeat {
			found = append(found, &entry)
		}
	}

	for _, entry := range c.SupportedInterfaces {
		if entry != nil {
			add(*entry, a2a.Version)
		}
	}
	if len(found) > 0 {
		return found
	}
	version := cmp.Or(c.ProtocolVersion, a2av0.Version)
	add(a2a.AgentInterface{URL: c.URL, ProtocolBinding: c.PreferredTransport}, version)
	for _, entry := range c.AdditionalInterfaces {
		add(a2a.AgentInterface{URL: entry.URL, ProtocolBinding: entry.Transport}, version)
	}
	return found
}

// usableInterfaces returns the interfaces that we can call, each marked as 1.0 or
// as 0.3. One with an unknown version is tried as 1.0, if there is no other.
func usableInterfaces(card *a2a.AgentCard) ([]*a2a.AgentInterface, error) {
	var known, unknown []*a2a.AgentInterface
	problem := errors.New("its card has no interface")
	for _, offered := range card.SupportedInterfaces {
		if offered == nil {
			continue
		}
		usable := *offered
		usable.ProtocolBinding = a2a.TransportProtocol(strings.ToUpper(string(offered.ProtocolBinding)))
		if usable.ProtocolBinding != a2a.TransportProtocolJSONRPC && usable.ProtocolBinding != a2a.TransportProtocolHTTPJSON {
			problem = fmt.Errorf("its protocolBinding is %q, and we speak JSONRPC and HTTP+JSON", offered.ProtocolBinding)
			continue
		}
		if _, err := httpserve.ParseURL(offered.URL); err != nil {
			problem = fmt.Errorf("the url in its card: %w", err)
			continue
		}
		major, _, _ := strings.Cut(strings.TrimPrefix(string(offered.ProtocolVersion), "v"), ".")
		usable.ProtocolVersion = a2a.Version
		switch major {
		case "0":
			usable.ProtocolVersion = a2av0.Version
			known = append(known, &usable)
		case "1":
			known = append(known, &usable)
		default:
			unknown = append(unknown, &usable)
		}
	}
	if len(known) > 0 {
		return known, nil
	}
	if len(unknown) > 0 {
		return unknown, nil
	}
	return nil, problem
}

// readSecuritySchemes has the SDK read each scheme by itself, so that one that it
// cannot read does not cost the others.
func readSecuritySchemes(value any) a2a.NamedSecuritySchemes {
	schemes, _ := value.(object)
	read := a2a.NamedSecuritySchemes{}
	for name, scheme := range schemes {
		flows, _ := fieldsOf(scheme)["flows"].(object)
		keepOneFlow(flows)
		parsed, ok := parseWithSDK(object{"securitySchemes": object{name: scheme}})
		if ok {
			maps.Copy(read, parsed.SecuritySchemes)
		}
	}
	return read
}

// keepOneFlow fits a 0.3 OAuth scheme, which may have several flows, into 1.0,
// which allows one. It keeps the safest.
func keepOneFlow(flows object) {
	safestFirst := []string{"authorizationCode", "deviceCode", "clientCredentials", "implicit", "password"}
	i := slices.IndexFunc(safestFirst, func(name string) bool { return flows[name] != nil })
	if i >= 0 {
		maps.DeleteFunc(flows, func(name string, _ any) bool { return name != safestFirst[i] })
	}
}

// readSecurityRequirements reads those of a card or of a skill.
func readSecurityRequirements(owner object) a2a.SecurityRequirementsOptions {
	parsed, ok := parseWithSDK(object{
		"securityRequirements": owner["securityRequirements"],
		"security":             owner["security"], // its name in 0.3
	})
	if !ok {
		return nil
	}
	return parsed.SecurityRequirements
}

func parseWithSDK(fields object) (*a2a.AgentCard, bool) {
	encoded, _ := json.Marshal(fields) // It has just been decoded.
	card, err := a2av0.NewAgentCardParser()(encoded)
	return card, err == nil
}
