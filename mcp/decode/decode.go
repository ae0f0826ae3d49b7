// Package decode reads the formats that several of our programs meet: text files,
// JSON, Base64, server-sent events and the body of an HTTP error.
//
// Real peers and editors write each of them in slightly different ways. Reading
// them in one place means that all our programs accept the same forms.
package decode

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the content of a text file as UTF-8. An editor or PowerShell may
// have saved the file with a byte order mark, in UTF-8 or in UTF-16.
func Text(file []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file) // A broken character becomes U+FFFD.
	return text
}

// CheckedText is [Text] for a file whose characters all matter. It refuses any other
// encoding, which would lose its Chinese without a word.
func CheckedText(file []byte) ([]byte, error) {
	text := Text(file)
	if !utf8.Valid(text) {
		return nil, errors.New("the file is in another encoding, such as GBK; save it as UTF-8")
	}
	return text, nil
}

// TrimBOM returns a message without the UTF-8 byte order mark that some programs
// put in front of it.
func TrimBOM(message []byte) []byte {
	return bytes.TrimPrefix(message, []byte("\ufeff"))
}

// JSON is like json.Unmarshal, but a number that is stored in an interface value
// becomes a json.Number, and so keeps every digit.
func JSON(data []byte, value any) error {
	if !json.Valid(data) {
		return json.Unmarshal(data, value) // It says what is wrong. A Decoder would ignore text after the JSON.
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(value)
}

// Base64 accepts the standard and the URL alphabet, with or without padding and line breaks.
func Base64(text string) ([]byte, error) {
	standard := strings.NewReplacer("-", "+", "_", "/", " ", "").Replace(text)
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(standard, "=\r\n"))
}

// MediaType returns the Content-Type in lower case, without parameters such as the charset.
func MediaType(header http.Header) string {
	mediaType, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// Verbatim is an error in another program's words, such as a peer's or a parser's.
// Its type tells a caller not to translate or reword it.
type Verbatim string

func (v Verbatim) Error() string { return string(v) }
