package message

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/fetch"
)

// Parse reads the params of direct.send or direct.incoming. Its errors are
// ready to be sent back; see [CodeOf].
//
// The JSON package is a copy of Go 1.27's encoding/json/v2. It refuses repeated
// members and invalid UTF-8, and it matches names by case. So two programs cannot
// read the same message in two different ways.
func Parse(raw []byte) (*Message, error) {
	if err := fetch.CheckDepth(raw); err != nil {
		return nil, InvalidParamsShape.Errorf("%w", err)
	}
	var p params
	if err := json.Unmarshal(raw, &p, json.RejectUnknownMembers(true)); err != nil {
		return nil, InvalidParamsShape.Errorf("params must be an object of meta, auth and body: %.200w", err)
	}
	// From here on, read the canonical bytes, because those were signed. A hub
	// could change the last digits of a long number without changing them.
	object, err := p.canonicalize()
	if err != nil {
		return nil, InvalidParamsShape.Errorf("params needs meta and body")
	}
	meta, err := parseMeta(p.Meta)
	if err != nil {
		return nil, err
	}
	var body struct {
		Body
		Binary jsontext.Value `json:"payload_b64u"`
	}
	if err := json.Unmarshal(p.Body, &body); err != nil {
		return nil, InvalidParamsShape.Errorf("a member of body has the wrong type: %.200w", err)
	}
	if err := check(meta, body.Body); err != nil {
		return nil, err
	}
	if body.Binary != nil {
		return nil, InvalidPayloadShape.Errorf("payload_b64u cannot go with text or payload")
	}
	if p.Auth.Scheme != scheme {
		return nil, InvalidOriginProof.Errorf("auth.scheme must be %s", scheme)
	}
	return &Message{
		Meta:   meta,
		Body:   body.Body,
		Params: raw,
		body:   p.Body,
		signed: signedRequest(meta.Target, object, p.Auth.OriginProof),
	}, nil
}

func parseMeta(data []byte) (Meta, error) {
	var meta struct {
		Meta
		Deprecated string                    `json:"anp_version"`
		Unknown    map[string]jsontext.Value `json:",embed"` //nolint:staticcheck // an option of JSON v2
	}
	if err := json.Unmarshal(data, &meta); err != nil {
		return Meta{}, InvalidParamsShape.Errorf("a member of meta has the wrong type: %.200w", err)
	}
	for name := range meta.Unknown {
		if !strings.HasPrefix(name, "x_") {
			return Meta{}, InvalidParamsShape.Errorf("meta has the unknown member %.50q; an extension starts with x_", name)
		}
	}
	return meta.Meta, nil
}

// check applies the rules of P3, section 7.1.2.
func check(meta Meta, body Body) error {
	hasText := body.Text != nil
	hasPayload := body.Payload != nil
	switch {
	case meta.Profile != profile:
		return UnsupportedProfile.Errorf("meta.profile must be %s", profile)
	case meta.SecurityProfile != securityProfile:
		return UnsupportedSecurityProfile.Errorf("meta.security_profile must be %s", securityProfile)
	case meta.Target.Kind != targetKind:
		return InvalidTargetBinding.Errorf("meta.target.kind must be %s", targetKind)
	case meta.SenderDID == "" || meta.Target.DID == "":
		return InvalidParamsShape.Errorf("meta needs sender_did and target.did")
	case !validID(meta.OperationID) || !validID(meta.MessageID):
		return InvalidParamsShape.Errorf("meta needs operation_id and message_id, of up to %d bytes", MaxID)
	case meta.ContentType != typeText && meta.ContentType != typeJSON:
		return UnsupportedContentType.Errorf("meta.content_type must be %s or %s", typeText, typeJSON)
	case hasText == hasPayload || meta.ContentType != body.contentType():
		return InvalidPayloadShape.Errorf("the body needs text for %s or payload for %s, not both", typeText, typeJSON)
	case hasPayload && body.Payload.Kind() != '{':
		return InvalidPayloadShape.Errorf("the payload must be a JSON object")
	}
	return nil
}

func validID(id string) bool { return id != "" && len(id) <= MaxID }
