package remote

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/protocols/mcp/decode"
)

// contentNames has the name in 1.0 of each string that may be a part's content. 0.3
// has the fields of a file in an object of their own.
var contentNames = map[string]string{
	"text": "text",
	"url":  "url",
	"raw":  "raw",

	"file.uri":           "url",
	"file.bytes":         "raw",
	"file.fileWithUri":   "url", // 0.3's REST binding
	"file.fileWithBytes": "raw",
}

// mendPart returns nil for a part that has no content.
func (m mender) mendPart(path string, value any) (object, error) {
	if err := checkObject(path, value); err != nil {
		return nil, err
	}
	fields := fieldsOf(value)
	if text, ok := value.(string); ok {
		fields["text"] = text
	}
	for name, field := range fieldsOf(fields["file"]) {
		fields["file."+name] = field
	}
	part, err := mendContent(path, fields)
	if part == nil {
		return nil, err
	}
	part["filename"] = cmp.Or(textOf(fields["filename"]), textOf(fields["file.name"]))
	part["mediaType"] = cmp.Or(textOf(fields["mediaType"]), textOf(fields["file.mimeType"]))

	// 0.3's REST binding has the data inside an object of its own.
	outer, _ := part["data"].(object)
	if inner, ok := outer["data"].(object); ok && m.binding == legacyREST && len(outer) == 1 {
		outer = inner
		part["data"] = inner
	}

	// In 0.3 data must be an object, so the SDKs wrap any other value, and mark the part.
	metadata, _ := fields["metadata"].(object)
	wrapped, isWrapped := outer["value"]
	if metadata["data_part_compat"] == true && isWrapped {
		delete(metadata, "data_part_compat")
		part["data"] = wrapped
	}
	part["metadata"] = metadata
	return m.fitPart(part), nil
}

// mendContent returns an object with exactly one of text, url, raw and data, or nil.
// An agent may send the others too, as empty strings.
func mendContent(path string, fields object) (object, error) {
	content := object{}
	var empty object // the result if no field has more than an empty string
	for _, sentName := range slices.Sorted(maps.Keys(fields)) {
		name, isContent := contentNames[sentName]
		text, isString := fields[sentName].(string)
		switch {
		case !isContent:
			continue
		case !isString:
			return nil, fmt.Errorf("the field %s is not a string", joinPath(path, sentName))
		case text == "" && name != "url":
			empty = object{name: ""}
		case name == "raw":
			raw, err := decode.Base64(text)
			if err != nil {
				return nil, fmt.Errorf("%s is not base64", joinPath(path, sentName))
			}
			content[name] = raw
		case text != "":
			content[name] = text
		}
	}
	if fields["data"] != nil {
		content["data"] = fields["data"]
	}

	switch {
	case len(content) > 1:
		return nil, fmt.Errorf("%s has more than one of text, url, raw and data", path)
	case len(content) == 1:
		return content, nil
	case empty != nil:
		return empty, nil
	}
	return nil, checkNoUnknownContent(path, fields)
}

// checkNoUnknownContent refuses a part that seems to have content that we cannot read.
func checkNoUnknownContent(path string, fields object) error {
	descriptive := []string{"kind", "type", "metadata", "filename", "mediaType"}
	var unknown []string
	for name := range fields {
		if contentNames[name] == "url" {
			return nil // It is empty, and so is the part.
		}
		if !slices.Contains(descriptive, name) {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	return fmt.Errorf("%s has %.40q, but none of text, url, raw and data", path, slices.Min(unknown))
}
