package secret

// This file has one method for each place in which credentials arrive.

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strings"
)

// maxNestedURLs is how deep we follow a URL in the query of another. Each level reads
// the rest of the text again, so without a limit "?????…" would take very long.
const maxNestedURLs = 10

// addNamed remembers the credentials in a value, which may be a URL.
func (s *Set) addNamed(name, value string) {
	s.addValue(name, value)
	s.AddURL(value)
}

// addValue remembers value if its name or its looks say that it is a credential.
func (s *Set) addValue(name, value string) {
	switch {
	case isSettingName(name):
	case endsInWord(name, "cookie", "cookies"):
		s.addCookies(value)
	case isCredentialName(name) && !isSetting(value):
		s.addCredential(value)
	case isDoubtfulName(name) && isUnlikeAWord(value) && !hasExtension(value):
		isKey := endsInWord(name, keyWords...) && looksRandom(value) && len(value) >= minKeyRun
		s.add(value, isKey || (mentionsCredential(name) && looksLikeAKey(value)))
	case hasWord(name, "password", "passwd") && isOneWord(value) && !isSetting(value), looksRandom(value):
		s.add(value, false)
	}
	s.addInside(value)
}

// addInside looks into a value that holds several things: JSON, a header such as
// "Bearer abc", or a database's "user=me;password=abc".
func (s *Set) addInside(value string) {
	s.AddText(value)
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(` ;"'`, r) })
	for i, word := range words {
		name, inner, hasName := strings.Cut(word, "=")
		followsBearer := i > 0 && strings.HasSuffix(words[i-1], "Bearer")
		followsFlag := i > 0 && strings.HasPrefix(words[i-1], "--") && isCredentialName(words[i-1])
		switch {
		case followsBearer, followsFlag && isUnlikeAWord(word):
			s.Add(word)
		case hasName && name == nameBefore(name) && isCredentialName(name):
			s.Add(inner)
		}
	}
}

// addCredential remembers value, without a scheme such as "Bearer" in front of it.
func (s *Set) addCredential(value string) {
	scheme, credential, _ := strings.Cut(value, " ")
	switch strings.ToLower(scheme) {
	case "basic":
		decoded, _ := base64.StdEncoding.DecodeString(credential) // If it is not base64, it has no password.
		_, password, _ := strings.Cut(string(decoded), ":")
		s.Add(unescape(password))
		s.Add(credential)
	case "bearer", "dpop", "token":
		s.Add(strings.TrimSpace(credential))
	default:
		s.Add(value)
	}
}

// AddURL remembers the credentials in a URL. It ignores a text that is no URL.
func (s *Set) AddURL(rawURL string) { s.addURL(rawURL, 0) }

func (s *Set) addURL(rawURL string, depth int) {
	if !strings.Contains(rawURL, "://") && !strings.Contains(rawURL, "?") {
		return
	}
	parts := splitURL(rawURL)
	user, password, _ := strings.Cut(parts.user, ":")
	if password != "" {
		s.Add(unescape(password))
		s.add(parts.user, true) // The password may be an ordinary word, but not with its user.
	}
	if looksRandom(user) {
		s.add(unescape(user), false)
	}
	segments := strings.Split(parts.hostAndPath, "/")
	for _, i := range keysInPath(segments) {
		s.add(segments[i], false)
	}
	s.addForm(parts.query, depth)
	s.addForm(parts.fragment, depth)
}

// AddForm remembers the credentials in a query or a form.
func (s *Set) AddForm(form string) { s.addForm(form, 0) }

func (s *Set) addForm(form string, depth int) {
	for parameter := range strings.SplitSeq(form, "&") {
		name, value, hasValue := strings.Cut(parameter, "=")
		if !hasValue {
			name, value = "", parameter
		}
		if value == "" || isSafeParameter(name) {
			continue
		}
		value = unescape(value)
		s.addValue(unescape(name), value)
		if depth < maxNestedURLs {
			s.addURL(value, depth+1)
		}
	}
}

// AddHeader remembers the credentials in HTTP headers.
func (s *Set) AddHeader(header http.Header) {
	for name, values := range header {
		if isSafeHeader(name) {
			continue
		}
		for _, value := range values {
			s.addHeaderValue(http.CanonicalHeaderKey(name), value)
		}
	}
}

func (s *Set) addHeaderValue(name, value string) {
	switch {
	case isURLHeader(name):
		s.AddURL(value)
	case name == "Set-Cookie":
		cookie, _, _ := strings.Cut(value, ";") // The rest says when to send it.
		s.addCookies(cookie)
	case name == "Cookie":
		s.addCookies(value)
	case endsInWord(name, "key"):
		s.addCredential(value)
	case isSettingName(name):
	default:
		s.addNamed(name, value)
		// A program that adds a header of its own often puts a credential there.
		afterScheme := value[strings.LastIndex(value, " ")+1:]
		if len(afterScheme) >= minRandomLength && isUnlikeAWord(afterScheme) {
			s.add(afterScheme, false)
		}
	}
}

func (s *Set) addCookies(cookies string) {
	for cookie := range strings.SplitSeq(cookies, ";") {
		name, value, hasName := strings.Cut(strings.TrimSpace(cookie), "=")
		if !hasName {
			value = name
		}
		value = strings.Trim(value, `"`)
		if !endsInWord(name, "cookie", "cookies") { // That would come back here.
			s.addValue(name, value)
		}
		if isUnlikeAWord(value) {
			s.add(value, false)
		}
	}
}

// AddText returns what [Text] does, and remembers the credentials that it hides.
func (s *Set) AddText(text string) string {
	return hideNamed(text, func(found place) {
		value := text[found.start:found.end]
		if found.isInURL {
			value = unescape(value)
		}
		// Any peer can send {"password": "weather"}, which must not hide that word everywhere.
		value = strings.ReplaceAll(value, `\/`, "/")
		if isUnlikeAWord(value) {
			s.Add(value)
		}
	})
}

// safeVariables are the environment variables that are no credentials, although
// their names or their values may look like one.
var safeVariables = []string{"HOSTNAME", "LANG", "LC_ALL", "LOGNAME", "OLDPWD", "PWD", "TERM", "USER", "USERNAME"}

// AddEnv remembers the credentials in environment variables, given as NAME=value.
func (s *Set) AddEnv(env []string) {
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		if !slices.Contains(safeVariables, name) {
			s.addNamed(name, value)
		}
	}
}

// AddCommand remembers the credentials in a program's arguments, such as
// "--token abc", "KEY=abc", "Authorization: abc" or a URL.
func (s *Set) AddCommand(args []string) {
	flag := "" // the argument before, if it is a flag that may take this one as its value
	for _, arg := range args {
		s.AddURL(arg)
		name, value, hasValue := strings.Cut(arg, "=")
		headerName, headerValue, isHeader := strings.Cut(arg, ": ")
		switch {
		case isHeader:
			s.AddHeader(http.Header{headerName: {headerValue}})
		case hasValue && name == nameBefore(name) && strings.Trim(value, "=") != "":
			s.addNamed(name, value)
		case flag != "" && !strings.HasPrefix(arg, "-"):
			s.addFlagValue(flag, arg)
		case looksLikeAKey(arg) && !hasExtension(arg) && !strings.Contains(arg, "/"):
			s.add(arg, false)
		default:
			s.addInside(arg)
		}
		flag = ""
		if strings.HasPrefix(arg, "-") && !hasValue {
			flag = arg
		}
	}
}

// addFlagValue leaves out what follows "python -m" or "npx -y", and the names of
// files, so that errors can still name them.
func (s *Set) addFlagValue(flag, value string) {
	if flag == "-p" && isUnlikeAWord(value) && !hasExtension(value) { // It is no port, so probably a password.
		s.add(value, false)
	}
	namesProgram := flag == "-m" || flag == "-y" || flag == "--"
	isOrdinary := hasExtension(value) || namesProgram
	if isCredentialName(flag) || !isOrdinary {
		s.addNamed(flag, value)
	}
}

// Transport returns a transport that remembers the credentials in the URL and
// the headers of each request. That is how a set learns a token that changes.
func (s *Set) Transport(next http.RoundTripper) http.RoundTripper {
	return transport{set: s, next: next}
}

type transport struct {
	set  *Set
	next http.RoundTripper
}

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	t.set.AddRequest(req)
	resp, err := t.next.RoundTrip(req)
	if err == nil {
		t.set.addSetCookies(resp)
	}
	return resp, err
}

// AddRequest remembers the credentials in the URL and the headers of a request.
func (s *Set) AddRequest(req *http.Request) {
	s.AddURL(req.URL.String())
	s.AddHeader(req.Header)
}

// AddResponse remembers the cookies that a response sets, and the credentials of
// its request as that was sent, with the headers that any transport has added.
func (s *Set) AddResponse(resp *http.Response) {
	if resp.Request != nil {
		s.AddRequest(resp.Request)
	}
	s.addSetCookies(resp)
}

func (s *Set) addSetCookies(resp *http.Response) {
	for _, value := range resp.Header.Values("Set-Cookie") {
		s.addHeaderValue("Set-Cookie", value)
	}
}
