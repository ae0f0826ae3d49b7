package message

import (
	"strconv"

	"github.com/go-json-experiment/json"
)

// GetCapabilities is the method that every ANP-09 service has (P1, section 8).
const GetCapabilities = "anp.get_capabilities"

const coreProfile = "anp.core.binding.v1"

// Capabilities is the result of [GetCapabilities].
type Capabilities struct {
	ServiceDID       string            `json:"service_did"`
	Profiles         []string          `json:"supported_profiles"`
	SecurityProfiles []string          `json:"supported_security_profiles"`
	ContentTypes     []string          `json:"supported_content_types"`
	Limits           map[string]string `json:"limits"` // numbers, as decimal strings
}

// Describe answers [GetCapabilities] with the given params, for a service that
// carries this package's messages in requests of up to maxBytes.
func Describe(params []byte, serviceDID string, maxBytes int) (*Capabilities, error) {
	var p struct {
		Meta *Meta `json:"meta"`
	}
	switch {
	case json.Unmarshal(params, &p) != nil || p.Meta == nil:
		return nil, InvalidParamsShape.Errorf("params must be an object of meta and body")
	case p.Meta.Profile != coreProfile:
		return nil, UnsupportedProfile.Errorf("meta.profile must be %s", coreProfile)
	case p.Meta.SecurityProfile != securityProfile:
		return nil, UnsupportedSecurityProfile.Errorf("meta.security_profile must be %s", securityProfile)
	}
	return &Capabilities{
		ServiceDID: serviceDID, Profiles: []string{coreProfile, profile},
		SecurityProfiles: []string{securityProfile}, ContentTypes: []string{typeText, typeJSON},
		Limits: map[string]string{"max_request_bytes": strconv.Itoa(maxBytes)},
	}, nil
}
