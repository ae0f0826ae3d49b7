// Package exactjson keeps every digit of the numbers in data parts and metadata.
//
// The whole package works around one defect: a2a-go v2.7.0 decodes each number
// as a float64, so 1234567890123456789 becomes 1234567890123456800, and it has
// no option to change that. Strings do pass through it unchanged. So [Quote]
// turns such numbers into marked strings before the SDK decodes the JSON, and
// [Restore] turns them into [json.Number] values afterwards.
package exactjson

import (
	"crypto/rand"
	"encoding/gob"
	"encoding/json"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	quickjson "github.com/segmentio/encoding/json"
)

// marker starts each quoted number. It is random, so no real string starts with it.
var marker = rand.Text()

var quotedNumber = regexp.MustCompile(`"` + marker + `([^"\\]*)"`)

// The SDK copies tasks with gob, which refuses a type that is not registered.
func init() { gob.Register(json.Number("")) }

// fitsFloat reports whether a JSON number keeps its value as a float64.
func fitsFloat(number string) bool {
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return false
	}
	digits := significantDigits(number)
	if digits == "" {
		return true // It is zero.
	}
	return digits == significantDigits(strconv.FormatFloat(math.Abs(value), 'e', -1, 64))
}

// significantDigits returns "125" for "-0.012500e7".
func significantDigits(number string) string {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	return strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
}

// Quote returns data with each number that a float64 would change written as a
// marked string. It also reports whether there was such a number.
func Quote(data []byte) ([]byte, bool) {
	var quoted []byte
	copied := 0 // data[:copied] is in quoted already
	tokens := quickjson.NewTokenizer(data)
	for tokens.Next() {
		if !tokens.Value.Number() || fitsFloat(string(tokens.Value)) {
			continue
		}
		end := len(data) - tokens.Remaining()
		quoted = append(quoted, data[copied:end-len(tokens.Value)]...)
		quoted = append(quoted, `"`+marker+string(tokens.Value)+`"`...)
		copied = end
	}
	if copied == 0 {
		return data, false
	}
	return append(quoted, data[copied:]...), true
}

// Unquote undoes [Quote] in JSON text.
func Unquote(data []byte) []byte {
	return quotedNumber.ReplaceAll(data, []byte("$1"))
}

// Restore undoes [Quote] in a decoded event. It changes the event in place.
func Restore(event a2a.Event) {
	Walk(event, func(item a2a.MetadataCarrier) {
		RestoreMap(item.Meta())
		if part, ok := item.(*a2a.Part); ok {
			if restored, ok := restore(part.Data()); ok {
				part.Content = a2a.Data{Value: restored}
			}
		}
	})
}

// Walk calls visit for item, and then for each message, artifact and part inside it.
func Walk(item a2a.MetadataCarrier, visit func(a2a.MetadataCarrier)) {
	if reflect.ValueOf(item).IsNil() { // JSON's null gives a nil pointer.
		return
	}
	visit(item)
	switch item := item.(type) {
	case *a2a.Task:
		Walk(item.Status.Message, visit)
		walkAll(item.History, visit)
		walkAll(item.Artifacts, visit)
	case *a2a.TaskStatusUpdateEvent:
		Walk(item.Status.Message, visit)
	case *a2a.TaskArtifactUpdateEvent:
		Walk(item.Artifact, visit)
	case *a2a.Message:
		walkAll(item.Parts, visit)
	case *a2a.Artifact:
		walkAll(item.Parts, visit)
	}
}

func walkAll[T a2a.MetadataCarrier](items []T, visit func(a2a.MetadataCarrier)) {
	for _, item := range items {
		Walk(item, visit)
	}
}

// RestoreMap undoes [Quote] in a decoded object.
func RestoreMap(object map[string]any) {
	for key, value := range object {
		if restored, ok := restore(value); ok {
			object[key] = restored
		}
	}
}

// restore repairs what is inside value. If value itself must be replaced, it
// returns the replacement and true.
func restore(value any) (any, bool) {
	switch value := value.(type) {
	case string:
		if number, ok := strings.CutPrefix(value, marker); ok {
			return json.Number(number), true
		}
	case map[string]any:
		RestoreMap(value)
	case []any:
		for i, item := range value {
			if restored, ok := restore(item); ok {
				value[i] = restored
			}
		}
	}
	return nil, false
}
