package rules

// This file finds the field of a result that a validation error is about. The
// library's error names places in the schema, and we want the place in the result.

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"

	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/shape"
)

// A place is a value in a message, with its path.
type place struct {
	path  string
	value gjson.Result
}

// locate returns the field at fault, its value, and the keyword that it breaks.
func (s *outputSchema) locate(err error, structured gjson.Result) check.Evidence {
	pointers, reason := splitValidationError(err)
	places := []place{{path: structuredContent, value: structured}}
	pointer := ""
	for _, next := range pointers {
		if step, isInside := strings.CutPrefix(next, pointer+"/"); isInside { // If not, a $ref led there.
			places = follow(places, step)
		}
		pointer = next
	}
	ref := "#" + (&url.URL{Fragment: pointer}).EscapedFragment()
	fault, ok := s.firstBroken(places, ref)
	if !ok {
		return check.Evidence{Path: structuredContent, Got: structured.Raw, Want: "JSON ∈ outputSchema"}
	}

	schema := s.document
	if pointer != "" {
		schema = arguments.Resolve(s.document, ref)
	}
	keywords, _ := schema.(map[string]any)
	keyword, _, _ := strings.Cut(reason, ":")
	if strings.HasPrefix(reason, "unexpected additional properties") {
		keyword = "additionalProperties"
	}
	evidence := check.Evidence{Path: fault.path, Got: fault.value.Raw, Want: probe.Encode(schema)}
	if argument, ok := keywords[keyword]; ok {
		evidence.Want = probe.Encode(probe.Object{keyword: argument})
	}
	if _, missing, ok := strings.Cut(reason, "required: missing properties: "); ok && keyword == "required" {
		evidence.Want = `{"required":` + strings.ReplaceAll(missing, `" "`, `","`) + "}"
	}
	return evidence
}

// splitValidationError takes apart an error such as "validating root: validating
// /properties/a: type: …". It returns the JSON pointers, and the text after them.
func splitValidationError(err error) (pointers []string, reason string) {
	for inner := errors.Unwrap(err); inner != nil; inner = errors.Unwrap(err) {
		own := strings.TrimSuffix(err.Error(), ": "+inner.Error())
		pointer := strings.TrimPrefix(own, "validating ")
		if pointer == "root" {
			pointer = ""
		}
		pointers = append(pointers, pointer)
		err = inner
	}
	return pointers, err.Error()
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// follow takes one step into a schema, such as "properties/city" or "items". It
// returns the values to which the schema there may apply.
func follow(places []place, step string) []place {
	keyword, name, hasName := strings.Cut(step, "/")
	name = unescapePointer.Replace(name)
	switch keyword {
	case "properties", "items", "prefixItems":
	case "additionalProperties", "patternProperties":
		hasName = false
	default:
		return places // A keyword such as allOf applies to the same value.
	}
	var children []place
	for _, parent := range places {
		parent.value.ForEach(func(key, value gjson.Result) bool {
			if hasName && key.String() != name {
				return true
			}
			path := shape.FieldPath(parent.path, key.Str)
			if parent.value.IsArray() {
				path = fmt.Sprintf("%s[%d]", parent.path, key.Int())
			}
			children = append(children, place{path: path, value: value})
			return true
		})
	}
	return children
}

// firstBroken returns the first place whose value breaks the part of the schema
// that ref points to. The error does not say which element of an array it was.
func (s *outputSchema) firstBroken(places []place, ref string) (place, bool) {
	if len(places) == 1 {
		return places[0], true
	}
	validator, err := s.part(ref)
	if err != nil {
		return place{}, false
	}
	for _, p := range places {
		if validator.Validate(p.value.Value()) != nil {
			return p, true
		}
	}
	return place{}, false
}

// part returns a validator for the part of the schema that ref points to.
func (s *outputSchema) part(ref string) (*jsonschema.Resolved, error) {
	if cached, ok := s.parts.Load(ref); ok {
		return cached.(*jsonschema.Resolved), nil
	}
	whole := s.validator.Schema()
	part := jsonschema.Schema{Schema: whole.Schema, Ref: schemaBase + ref}
	load := func(*url.URL) (*jsonschema.Schema, error) { return whole.CloneSchemas(), nil }
	validator, err := part.Resolve(&jsonschema.ResolveOptions{Loader: load})
	if err == nil {
		s.parts.Store(ref, validator)
	}
	return validator, err
}
