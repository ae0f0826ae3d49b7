package rules

// This file compares the result of a tool with the tool's output schema.

import (
	"encoding/json"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/shape"
	"example.com/protocols/mcp/mcpserve/revision"
)

const structuredContent = "result.structuredContent"

// matchesOutputSchema holds a tool's finished, successful result to its output schema.
func matchesOutputSchema(r probe.Reply, spoken, schemaJSON string) error {
	if schemaJSON == "" || !isSuccess(r) {
		return nil
	}
	schema := compiledSchemas.get(spoken, schemaJSON)
	if schema == nil { // mcp.tool-schema reports it.
		return nil
	}
	err := schema.check(r)
	if spoken < revision.June2025 { // That revision added output schemas.
		return check.AsWarning(check.WithCause(check.LaterField, err))
	}
	return check.WithCause(BreaksSchema, err)
}

// BreachOfSchema reports whether a tool's structuredContent breaks its output schema, and where.
func BreachOfSchema(structured, schemaJSON string) (evidence check.Evidence, isBroken bool) {
	schema := compiledSchemas.get(revision.Stateless, schemaJSON)
	if schema == nil {
		return check.Evidence{}, false
	}
	err := schema.check(probe.Reply{Body: `{"result":{"structuredContent":` + structured + `}}`})
	return check.EvidenceOf(err), err != nil && check.CauseOf(err) != check.NotValidated
}

// isSuccess reports whether a tool has run to its end, with no error.
func isSuccess(r probe.Reply) bool {
	kind := r.Get("result.resultType").Str
	isKnownKind := kind == "" || kind == "complete" // An extension may add others.
	return r.Get("result").IsObject() && isKnownKind && !isUnfinished(r) && !isError(r)
}

// An outputSchema is a schema that is ready to be applied to many results.
type outputSchema struct {
	text       string
	document   any                  // the schema, decoded
	hasInnerID bool                 // an $id below the top, which changes where a $ref leads
	validator  *jsonschema.Resolved // nil if the library cannot use the schema
	parts      sync.Map             // validators for parts of the schema, by their $ref
}

func (s *outputSchema) check(r probe.Reply) error {
	structured := r.Get(structuredContent)
	if !structured.Exists() {
		evidence := check.Evidence{Sent: r.Sent, Path: structuredContent, Got: r.Get("result").Raw, Want: "JSON ∈ outputSchema"}
		return &check.Problem{Evidence: evidence}
	}
	value := structured.Value()
	counter := stepCounter{document: s.document, hasInnerID: s.hasInnerID}
	if s.validator == nil || !counter.fits(s.document, value, 0) {
		return check.CouldNotCheck(check.NotValidated, r.Sent, s.text)
	}
	err := s.validator.Validate(value)
	if err == nil {
		return nil
	}
	if counter.hasDoubt {
		return check.CouldNotCheck(check.NotValidated, r.Sent, s.text)
	}
	evidence := s.locate(err, structured)
	evidence.Sent = r.Sent
	return &check.Problem{Evidence: evidence}
}

// schemaBase is the address of a schema, since an $id may be a relative URL.
// Nothing is fetched from it.
const schemaBase = "https://protocols-check.invalid/"

func compileSchema(text string) *outputSchema {
	compiled := &outputSchema{text: text}
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(text), &schema); err != nil {
		return compiled
	}
	// The library knows draft-07 and its default dialect, and refuses any other name.
	if strings.Contains(schema.Schema, "draft-07") {
		schema.Schema = "http://json-schema.org/draft-07/schema#"
	} else {
		schema.Schema = ""
	}
	schema.ID = "" // Here it changes nothing. So any $id that is left is inside the schema.

	encoded := probe.Encode(&schema)
	compiled.document = gjson.Parse(encoded).Value()
	compiled.hasInnerID = strings.Contains(encoded, `"$id":"`)
	validator, err := schema.Resolve(&jsonschema.ResolveOptions{BaseURI: schemaBase})
	if err == nil {
		compiled.validator = validator
	}
	return compiled
}

// compiledSchemas saves compiling a schema again for each result in a recording.
var compiledSchemas schemaCache

// maxCachedBytes is how much text of schemas the cache holds before it starts again.
const maxCachedBytes = 4 << 20

type schemaKey struct{ revision, text string }

type schemaCache struct {
	mu      sync.Mutex
	schemas map[schemaKey]*outputSchema
	bytes   int
}

// get returns nil if the text is not an output schema in this revision.
func (c *schemaCache) get(spoken, text string) *outputSchema {
	c.mu.Lock()
	defer c.mu.Unlock()
	schema, ok := c.schemas[schemaKey{revision: spoken, text: text}]
	if ok {
		return schema
	}
	if c.schemas == nil || c.bytes > maxCachedBytes {
		c.schemas = map[schemaKey]*outputSchema{}
		c.bytes = 0
	}
	text = strings.Clone(text) // A part of a tool list would keep all of it in memory.
	if json.Valid([]byte(text)) && shape.IsOutputSchema(spoken, text) {
		schema = compileSchema(text)
	}
	c.schemas[schemaKey{revision: spoken, text: text}] = schema
	c.bytes += len(text)
	return schema
}
