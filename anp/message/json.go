package message

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// Marshal is [json.Marshal] without the escapes for HTML, which could make a
// message six times as long while a service passes it on.
func Marshal(v any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}

// Parse reads the params of direct.send or direct.incoming, which must be
// valid JSON. Its errors are ready to be sent back; see [CodeOf].
func Parse(raw json.RawMessage) (*Message, error) {
	var p params
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&p); err != nil || p.Meta == nil || p.Body == nil || !utf8.Valid(raw) {
		return nil, InvalidParamsShape.Errorf("params must be an object of meta, auth and body, in UTF-8, with no unknown member")
	}
	object, err := p.signedObject()
	if err != nil {
		return nil, InvalidParamsShape.Errorf("the message has no canonical form: %v", err)
	}

	// Read the bytes that were signed, not those that came. A relay could
	// rewrite a long number, say, without changing its canonical form.
	var signed struct {
		Meta Meta
		Body struct {
			Body
			Binary json.RawMessage `json:"payload_b64u"`
		}
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(object, &signed) != nil || json.Unmarshal(p.Meta, &members) != nil {
		return nil, InvalidParamsShape.Errorf("a member of meta or body has the wrong type")
	}
	for name := range members {
		if !knownMeta(name) {
			return nil, InvalidParamsShape.Errorf("meta has the unknown member %.50q; an extension starts with x_", name)
		}
	}
	if err := check(signed.Meta, signed.Body.Body); err != nil {
		return nil, err
	}
	if signed.Body.Binary != nil {
		return nil, InvalidPayloadShape.Errorf("payload_b64u cannot go with text or payload")
	}
	if p.Auth.Scheme != scheme {
		return nil, InvalidOriginProof.Errorf("auth.scheme must be %s", scheme)
	}
	return &Message{
		Meta: signed.Meta, Body: signed.Body.Body, Params: raw,
		signed: signedRequest(signed.Meta.Target, object, p.Auth.OriginProof),
	}, nil
}

func knownMeta(name string) bool {
	switch name {
	case "profile", "security_profile", "sender_did", "target", "operation_id",
		"message_id", "created_at", "content_type", "anp_version":
		return true
	}
	return strings.HasPrefix(name, "x_")
}

// check holds a message to P3, section 7.1.2.
func check(meta Meta, body Body) error {
	switch {
	case meta.Profile != profile:
		return UnsupportedProfile.Errorf("meta.profile must be %s", profile)
	case meta.SecurityProfile != securityProfile:
		return UnsupportedSecurityProfile.Errorf("meta.security_profile must be %s", securityProfile)
	case meta.Target.Kind != targetKind:
		return InvalidTargetBinding.Errorf("meta.target.kind must be %s", targetKind)
	case meta.SenderDID == "" || meta.Target.DID == "":
		return InvalidParamsShape.Errorf("meta needs sender_did and target.did")
	case meta.OperationID == "" || meta.MessageID == "" || max(len(meta.OperationID), len(meta.MessageID)) > MaxID:
		return InvalidParamsShape.Errorf("meta needs operation_id and message_id, of up to %d bytes", MaxID)
	case meta.ContentType != typeText && meta.ContentType != typeJSON:
		return UnsupportedContentType.Errorf("meta.content_type must be %s or %s", typeText, typeJSON)
	case (body.Text == nil) == (body.Payload == nil) || meta.ContentType != body.contentType():
		return InvalidPayloadShape.Errorf("the body needs text for %s or payload for %s, not both", typeText, typeJSON)
	case body.Payload != nil && !bytes.HasPrefix(bytes.TrimSpace(body.Payload), []byte("{")):
		return InvalidPayloadShape.Errorf("the payload must be a JSON object")
	}
	return nil
}
