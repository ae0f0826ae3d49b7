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
	capabilities := root.get("capabilities")
	card := &a2a.AgentCard{
		Name:                root.get("name").text(),
		Description:         root.get("description").text(),
		Version:             root.get("version").text(),
		DocumentationURL:    root.get("documentationUrl").text(),
		IconURL:             root.get("iconUrl").text(),
		DefaultInputModes:   root.get("defaultInputModes").texts(),
		DefaultOutputModes:  root.get("defaultOutputModes").texts(),
		SupportedInterfaces: readInterfaces(root),
		Capabilities: a2a.AgentCapabilities{
			Streaming:         capabilities.get("streaming").isTrue(),
			PushNotifications: capabilities.get("pushNotifications").isTrue(),
			ExtendedAgentCard: capabilities.get("extendedAgentCard").isTrue() || root.get("supportsAuthenticatedExtendedCard").isTrue(),
		},
		SecuritySchemes:      readSecuritySchemes(root.get("securitySchemes")),
		SecurityRequirements: readSecurityRequirements(root),
	}
	if len(card.SupportedInterfaces) == 0 {
		return nil, errors.New(`it does not say where to call ("supportedInterfaces", or "url" in 0.3)`)
	}
	root.get("provider").copyTo(&card.Provider)
	root.get("signatures").copyTo(&card.Signatures)
	capabilities.get("extensions").copyTo(&card.Capabilities.Extensions)
	for _, skill := range root.get("skills").items() {
		card.Skills = append(card.Skills, a2a.AgentSkill{
			ID:                   skill.get("id").text(),
			Name:                 skill.get("name").text(),
			Description:          skill.get("description").text(),
			Tags:                 skill.get("tags").texts(),
			Examples:             skill.get("examples").texts(),
			InputModes:           skill.get("inputModes").texts(),
			OutputModes:          skill.get("outputModes").texts(),
			SecurityRequirements: readSecurityRequirements(skill),
		})
	}
	return card, nil
}

// readInterfaces reads 1.0's list of interfaces or, if there is none, 0.3's URLs.
func readInterfaces(card value) []*a2a.AgentInterface {
	var interfaces []*a2a.AgentInterface
	add := func(entry value, binding, version string) {
		url := entry.get("url").text()
		if url == "" {
			return
		}
		interfaces = append(interfaces, &a2a.AgentInterface{
			URL:             url,
			ProtocolBinding: cmp.Or(a2a.TransportProtocol(binding), a2a.TransportProtocolJSONRPC),
			ProtocolVersion: a2a.ProtocolVersion(version),
			Tenant:          entry.get("tenant").text(),
		})
	}

	for _, entry := range card.get("supportedInterfaces").items() {
		version := entry.get("protocolVersion").text()
		add(entry, entry.get("protocolBinding").text(), cmp.Or(version, string(a2a.Version)))
	}
	if len(interfaces) > 0 {
		return interfaces
	}
	version := card.get("protocolVersion").text()
	version = cmp.Or(version, string(a2av0.Version))
	add(card, card.get("preferredTransport").text(), version)
	for _, entry := range card.get("additionalInterfaces").items() {
		isRepeat := len(interfaces) > 0 && entry.get("url").text() == interfaces[0].URL &&
			entry.get("transport").text() == string(interfaces[0].ProtocolBinding)
		if !isRepeat {
			add(entry, entry.get("transport").text(), version)
		}
	}
	return interfaces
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
func readSecuritySchemes(schemes value) a2a.NamedSecuritySchemes {
	read := a2a.NamedSecuritySchemes{}
	for name, scheme := range schemes.object() {
		keepOneFlow(value{data: scheme}.get("flows").object())
		parsed, ok := parseWithSDK(map[string]any{"securitySchemes": map[string]any{name: scheme}})
		if ok {
			maps.Copy(read, parsed.SecuritySchemes)
		}
	}
	return read
}

// keepOneFlow fits a 0.3 OAuth scheme, which may have several flows, into 1.0,
// which allows one. It keeps the safest.
func keepOneFlow(flows map[string]any) {
	safestFirst := []string{"authorizationCode", "deviceCode", "clientCredentials", "implicit", "password"}
	i := slices.IndexFunc(safestFirst, func(name string) bool { return flows[name] != nil })
	if i >= 0 {
		maps.DeleteFunc(flows, func(name string, _ any) bool { return name != safestFirst[i] })
	}
}

// readSecurityRequirements reads those of a card or of a skill.
func readSecurityRequirements(owner value) a2a.SecurityRequirementsOptions {
	parsed, ok := parseWithSDK(map[string]any{
		"securityRequirements": owner.get("securityRequirements").data,
		"security":             owner.get("security").data, // its name in 0.3
	})
	if !ok {
		return nil
	}
	return parsed.SecurityRequirements
}

func parseWithSDK(fields map[string]any) (*a2a.AgentCard, bool) {
	encoded, _ := json.Marshal(fields) // It has just been decoded.
	card, err := a2av0.NewAgentCardParser()(encoded)
	return card, err == nil
}
