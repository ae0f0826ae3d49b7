package wire

import (
	"regexp"
	"strings"
	"sync"

	"example.com/protocols/mcp/secret"
)

// WithoutSecrets returns the frame with its credentials hidden. It adds them to
// seen, so that they are also hidden where a later frame repeats them.
func (f Frame) WithoutSecrets(seen *secret.Set) Frame {
	method, target, _ := strings.Cut(f.Line, " ")
	hasURL := f.Kind == Request && target != ""
	contentType := strings.ToLower(f.Header.Get("Content-Type"))
	isForm := strings.HasPrefix(contentType, "application/x-www-form-urlencoded")
	// curl calls any body a form, unless it is told otherwise.
	isForm = isForm && !strings.HasPrefix(strings.TrimSpace(f.Body), "{")

	seen.AddHeader(f.Header)
	if hasURL {
		seen.AddURL(target)
		f.Line = method + " " + secret.URL(target)
	}
	const webhook = "ushNotificationConfig" // A2A spells it with "p" and with "P".
	if strings.Contains(f.Line, webhook) || strings.Contains(f.Body, webhook) {
		addWebhook(seen, f.Body)
	}
	if isForm {
		seen.AddForm(f.Body)
		f.Body = secret.Form(f.Body)
	}
	if strings.HasPrefix(contentType, "multipart/form-data") { // Our protocols send none, so no field is known to be safe.
		f.Body = secret.Redacted
	}
	f.Header = secret.Header(f.Header)
	f.Body = seen.AddText(f.Body)
	return f.withoutValues(seen)
}

// addWebhook remembers the credentials of a webhook that body sets up.
func addWebhook(seen *secret.Set, body string) {
	for _, member := range webhookMember().FindAllStringSubmatch(body, -1) {
		name, value := member[1], strings.ReplaceAll(member[2], `\u0026`, "&")
		if name == "url" {
			seen.AddURL(value)
		} else {
			seen.Add(value)
		}
	}
}

var webhookMember = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(url|token)":\s*"([^"]+)"`) })

// withoutValues hides the values of a set. It changes the frame's header in place.
func (f Frame) withoutValues(set *secret.Set) Frame {
	f.Name = set.Hide(f.Name)
	f.Line = set.Hide(f.Line)
	f.Body = set.Hide(f.Body)
	for _, values := range f.Header {
		for i, value := range values {
			values[i] = set.Hide(value)
		}
	}
	return f
}

// hide is the one way by which a frame gets into a recording.
func (r *Recorder) hide(frame Frame) Frame {
	return frame.WithoutSecrets(&r.seen).withoutValues(r.Secrets)
}

// HideInLog hides the credentials in what a recorded program has logged.
func (r *Recorder) HideInLog(text string) string {
	return secret.Log(r.Secrets.Hide(r.seen.Hide(text)))
}
