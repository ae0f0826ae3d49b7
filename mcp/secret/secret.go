// Package secret keeps credentials out of errors, logs and recorded traffic.
//
// The rule has two parts:
//
//  1. Of a header or a URL, only what is listed as safe is shown. See [Header]
//     and [URL]. A message has no such list, so there [Text] hides the fields
//     that are named as credentials.
//  2. A peer may repeat a credential, as in "wrong key: sk-123". So a [Set]
//     remembers the credentials that were sent, and hides them in any text. It
//     does not remember ordinary words.
//
// The rule is this course's own. Read secret.go first, for the lists, then set.go.
package secret

import (
	"net/http"
	"slices"
	"strings"
)

// Redacted stands in for whatever is hidden.
const Redacted = "[redacted]"

// safeHeaders lists, in lower case, the headers whose values are shown.
var safeHeaders = strings.Fields(`
	accept accept-encoding accept-language accept-ranges age allow cache-control connection
	content-encoding content-language content-length content-security-policy content-type
	date etag expires host if-modified-since if-none-match keep-alive last-event-id
	last-modified origin pragma retry-after server strict-transport-security traceparent
	transfer-encoding upgrade user-agent vary via www-authenticate
	x-accel-buffering x-content-type-options x-frame-options x-powered-by x-protocols-tap x-request-id
	mcp-method mcp-name mcp-protocol-version mcp-session-id
	a2a-extensions a2a-version x-a2a-extensions
	accept-signature content-digest signature signature-input
	sec-websocket-accept sec-websocket-extensions sec-websocket-key sec-websocket-version`)

// safeHeaderPrefixes start the names of more such headers. Mcp-Param headers only
// repeat a part of the body, so they are safe unless they are named as credentials.
var safeHeaderPrefixes = []string{"access-control-", "mcp-param-", "sec-fetch-"}

// urlHeaders hold a URL, and are shown as [URL] shows it.
var urlHeaders = []string{"content-location", "location", "referer"}

// safeParameters lists, in lower case, the parameters of a query or a form whose
// values are shown. They are those that MCP, A2A, ANP and OAuth use themselves.
var safeParameters = strings.Fields(`
	sessionid session_id
	a2a-version contextid historylength includeartifacts pagesize pagetoken status statustimestampafter
	page repeatable skill
	client_id code_challenge code_challenge_method error error_description grant_type iss
	redirect_uri resource response_type scope state token_type_hint`)

func isSafeHeader(name string) bool {
	name = strings.ToLower(name)
	if strings.HasPrefix(name, "mcp-param-") && isCredentialName(name) {
		return false
	}
	isStart := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.Contains(safeHeaders, name) || slices.ContainsFunc(safeHeaderPrefixes, isStart)
}

func isURLHeader(name string) bool { return slices.Contains(urlHeaders, strings.ToLower(name)) }

func isSafeParameter(name string) bool { return slices.Contains(safeParameters, strings.ToLower(name)) }

// Header returns a copy of header that has only the safe values.
func Header(header http.Header) http.Header {
	header = header.Clone()
	for name, values := range header {
		switch {
		case isSafeHeader(name):
		case isURLHeader(name):
			for i, value := range values {
				values[i] = URL(value)
			}
		default:
			header[name] = []string{Redacted}
		}
	}
	return header
}

// Form returns a query or a form, such as "page=2&key=abc", with only the safe values.
func Form(form string) string {
	parameters := strings.Split(form, "&")
	for i, parameter := range parameters {
		name, value, hasValue := strings.Cut(parameter, "=")
		switch {
		case !hasValue && looksRandom(name): // as in "?abc123def456"
			parameters[i] = Redacted
		case value != "" && !isSafeParameter(name):
			parameters[i] = name + "=" + Redacted
		}
	}
	return strings.Join(parameters, "&")
}
