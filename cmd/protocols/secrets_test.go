package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/lab"
)

// planted returns the secret for one place, such as a header.
func planted(place string) string { return "Zq7" + place + "4xK2" }

// anySecret matches those, and the codes and tokens of the lab's issuer.
var anySecret = regexp.MustCompile(`Zq7[A-Za-z]*4xK2|lab-(code|access-token|refresh-token)-\d+`)

var lineBreak = regexp.MustCompile(`\n *`)

// A plot is a home folder in which commands run with secrets all around them.
type plot struct {
	t      *testing.T
	home   string
	ran    []string // the command lines so far
	hidden int      // how many of them showed [redacted]

	peersAreDown bool // so a server that needs one may fail to start
}

func (p *plot) command(args []string) *exec.Cmd {
	p.ran = append(p.ran, strings.Join(args, " "))
	ctx, cancel := context.WithTimeout(p.t.Context(), time.Minute)
	p.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "protocols", args...)
	cmd.Dir = p.home
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + p.home, "BROWSER=agreeing-browser",
		"INHERITED_KEY=" + planted("Inherited"),
		"OPENAI_API_KEY=" + planted("ModelKey"),
		"CLIENT_SECRET=" + planted("ClientSecret"),
		"NATS_PASSWORD=" + planted("NATSVariable"),
	}
	return cmd
}

func (p *plot) search(where, text string) {
	p.t.Helper()
	text = lineBreak.ReplaceAllString(text, "") // A long line may be cut in the middle of a secret.
	found := anySecret.FindStringIndex(text)
	if found != nil {
		p.t.Errorf("%s shows a secret: …%s", where, text[max(0, found[0]-150):found[1]])
	}
	if strings.Contains(text, "[redacted]") {
		p.hidden++
	}
}

// run runs a command whose words are in line and then in rest.
func (p *plot) run(line string, rest ...string) string {
	p.t.Helper()
	cmd := p.command(append(strings.Fields(line), rest...))
	cmd.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"add"}}` + "\n")
	if line == "tap" {
		_ = cmd.Run() // Its output is the server's, for the host. It must not be changed.
		return ""
	}
	output, _ := cmd.CombinedOutput() // Most are meant to fail.
	if strings.Contains(string(output), "unknown flag") {
		p.t.Errorf("%s: %s", line, output)
	}
	p.search(line, string(output))
	return string(output)
}

// serve runs a server while use calls it. If the server does not start, use is not called.
func (p *plot) serve(line string, rest []string, use func(url string)) {
	p.t.Helper()
	cmd := p.command(append(strings.Fields(line), rest...))
	cmd.Env = append(cmd.Env, "PROTOCOLS_TOKENS=alice="+planted("BearerToken"))
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	output := bufio.NewReader(stdout)
	url, err := output.ReadString('\n')
	if err == nil {
		use(strings.TrimSpace(url))
	}
	_ = cmd.Process.Signal(os.Interrupt)
	more, _ := io.ReadAll(output)
	_ = cmd.Wait()
	if err != nil && !p.peersAreDown {
		p.t.Errorf("%s did not start: %s", line, &stderr)
	}
	p.search(line, url+string(more)+stderr.String())
}

// searchFiles leaves out the saved logins, which exist to hold tokens.
func (p *plot) searchFiles() {
	err := filepath.WalkDir(p.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Base(filepath.Dir(path)) == "logins" {
			return err
		}
		content, err := os.ReadFile(path)
		p.search("a file", path+"\n"+string(content))
		return err
	})
	if err != nil {
		p.t.Error(err)
	}
}

var (
	plantedQuery   = "?api_key=" + planted("Query") + "&pwd=" + planted("Pwd") + "&code=" + planted("Code") + "&t=" + planted("Unnamed")
	plantedHeaders = []string{
		"-H", "Authorization: Bearer " + planted("BearerToken"), "-H", "Auth: " + planted("Auth"),
		"-H", "X-Team: " + planted("Custom"), "-H", "Cookie: a=1; sid=" + planted("Cookie"),
	}
	plantedEnv = []string{
		"--env", "API_KEY=" + planted("Env"), "--env", "INHERITED_KEY",
		"--env", `HEADERS={"Authorization": "Bearer ` + planted("InJSON") + `"}`, "--env", "DSN=user=me;password=" + planted("InDSN"),
		"--env", "DATABASE=postgres://app:" + planted("Database") + "@db.example/orders",
	}
)

func plantedCommand(mode string) []string {
	return []string{"--", "stdio-tattler", mode, "-k", planted("Argument"), "--token=" + planted("Flag")}
}

// useMCP runs each command that can be given any MCP server.
func (p *plot) useMCP(model string, server []string) {
	for _, line := range []string{
		"mcp list", "mcp call add", "mcp call add --json", "mcp export --for openai",
		"check --call add --junit report.xml", "check --call add --json",
	} {
		p.run(line+" --wire", server...)
	}
	p.run("mcp ask what --wire --model m --base-url "+model+"/v1?key="+planted("ModelURL"), server...)
	p.serve("bridge --wire", server, func(url string) {
		p.run("a2a send --wire " + url + " add")
		p.run("anp call --wire " + url + " add")
	})
}

func (p *plot) useAgents(origin string) {
	card := origin + "/agent-card.json" + plantedQuery
	for _, line := range []string{
		"a2a card " + card, "a2a send " + card + " hi", "a2a send --json " + card + " hi",
		"a2a send " + card + " hi --webhook https://hook.example/?key=" + planted("Webhook"),
		"a2a task get " + card + " t", "a2a task list " + card, "a2a task watch " + card + " t", "a2a task cancel " + card + " t",
		"check --protocol a2a --send hi " + card, "check --protocol anp " + origin + "/ad.json" + plantedQuery,
		"anp call " + origin + "/ad.json" + plantedQuery + " add", "anp discover " + origin + "/list" + plantedQuery,
		"anp hub join " + origin + "/ad.json" + plantedQuery, "anp hub ask " + origin + "/ad.json" + plantedQuery + " math 1+2",
		"anp resolve did:wba:localhost%3A" + origin[strings.LastIndex(origin, ":")+1:],
	} {
		p.run(line+" --wire", plantedHeaders...)
	}
}

func (p *plot) showRecording() {
	for _, flags := range []string{"", "--wire", "--json", "--html page.html"} {
		p.run("tap show " + flags)
	}
	p.searchFiles()
}

func (p *plot) useTattlers(mode string) {
	origin := serveTattler(p.t, mode)
	p.peersAreDown = mode == inHTTPError || mode == inFirstError
	address := origin + "/" + planted("KeyInThePath") + "/mcp" + plantedQuery
	overHTTP := append([]string{address}, plantedHeaders...)
	overStdio := slices.Concat(plantedEnv, plantedCommand(mode))
	config := filepath.Join(p.t.TempDir(), "mcp.json")
	const entries = `{"mcpServers":{"http":{"url":%q,"headers":{"X-Key":%q}},"stdio":{"command":"stdio-tattler","args":[%q],"env":{"TOKEN":%q}}}}`
	if err := os.WriteFile(config, fmt.Appendf(nil, entries, address, planted("ConfigHeader"), mode, planted("ConfigEnv")), 0o600); err != nil {
		p.t.Fatal(err)
	}
	p.useMCP(origin, overHTTP)
	p.useMCP(origin, overStdio)
	for _, name := range []string{"http", "stdio"} {
		p.run("mcp call add --wire --config " + config + " --name " + name)
	}
	p.run("exercise check divide", plantedCommand(mode)...)
	p.useAgents(origin)

	ask := func(url string) { p.run("a2a send --wire "+url+" 1+2", plantedHeaders...) }
	p.serve("a2a serve --wire --calculator", overHTTP, ask)
	p.serve("a2a serve --wire", overStdio, ask)
	p.serve("a2a serve --wire --agent unit --peer "+origin+"/agent-card.json"+plantedQuery, nil, ask)

	p.serve("tap "+origin, nil, func(url string) {
		p.run("mcp call add "+strings.TrimSuffix(url, "/")+"/mcp"+plantedQuery, plantedHeaders...)
		p.run("a2a send " + url + " hi --webhook https://hook.example/" + planted("KeyOfTheWebhook") + "?k=" + planted("Webhook"))
	})
	p.showRecording()
	p.run("tap", plantedCommand(mode)...)
	p.showRecording()
}

// logIn uses a server whose token endpoint starts to fail.
func (p *plot) logIn() {
	mux := http.NewServeMux()
	site := httptest.NewServer(mux)
	defer site.Close()
	issuer := lab.NewIssuer(site.URL)
	protected := issuer.Protect(site.URL+"/mcp", httpTattler(inCallError), "read")
	mux.Handle("/mcp", protected)
	mux.Handle("/.well-known/oauth-protected-resource/mcp", protected)
	var isBroken atomic.Bool
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case isBroken.Load() && r.URL.Path == "/authorize": // for any client
			answer := "?code=" + planted("OAuthCode") + "&state=" + r.FormValue("state") + "&iss=" + site.URL
			http.Redirect(w, r, r.FormValue("redirect_uri")+answer, http.StatusFound)
		case isBroken.Load() && (r.URL.Path == "/token" || r.URL.Path == "/revoke"):
			_ = r.ParseForm()
			_, password, _ := r.BasicAuth()
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusInternalServerError)
			fmt.Fprintf(w, `{"error":"server_error","error_description":"%s %v"}`, password, r.PostForm)
		default:
			issuer.ServeHTTP(w, r)
		}
	})

	address := site.URL + "/mcp" + plantedQuery
	if output := p.run("mcp login --wire " + address); !strings.Contains(output, "Logged in") {
		p.t.Errorf("the login failed: %s", output)
	}
	p.useMCP(site.URL, []string{address})
	issuer.ExpireAccessTokens()
	p.run("mcp call add --wire " + address)
	issuer.ExpireAccessTokens()
	isBroken.Store(true)
	p.run("mcp call add --wire " + address)
	p.run("mcp logout --wire " + address)
	p.run("mcp login --wire " + address)
	p.run("mcp login --wire --client-id lab-client-1 --client-secret-env CLIENT_SECRET " + address)
}

// useTheRest covers the commands that fail before they meet a peer, or need none.
func (p *plot) useTheRest() {
	for _, password := range []string{planted("Password"), "a/" + planted("PasswordWithSlash")} {
		address := "://u:" + password + "@127.0.0.1:1/mcp"
		for _, line := range []string{"mcp list", "mcp login", "mcp logout", "a2a card", "anp call", "anp discover", "check", "tap", "bridge", "no-such-command"} {
			p.run(line + " http" + address)
		}
		p.run("anp serve --nats nats" + address)
		p.run("anp hub --nats nats" + address)
	}
	p.serve("mcp serve --http 0", nil, func(url string) {
		p.run("mcp call add a=1 b=2 --wire "+url, plantedHeaders...)
		p.run("mcp list --wire "+url, "-H", "Authorization: Bearer "+planted("WrongBearer"))
	})
	p.serve("model --wire", nil, func(url string) {
		p.run("mcp ask 1+2 --wire --model m --base-url " + url)
		p.run("mcp ask 1+2 --wire --model m --base-url " + url + "/wrong?key=" + planted("ModelURL"))
	})
	p.run("mcp install cursor --name mine --dry-run", slices.Concat(plantedEnv, plantedCommand(inCallError))...)
	p.run("mcp install windsurf --name mine --env INHERITED_KEY -- protocols mcp serve")
	p.run("mcp uninstall windsurf --name mine --force --dry-run")

	// An identity's private key stays in its file.
	file := filepath.Join(p.t.TempDir(), "id.json")
	shown := p.run("anp id new --id "+file) + p.run("anp id show --id "+file) + p.run("anp verify --did did:wba:a.example --document "+file)
	p.serve("anp serve", nil, func(url string) { shown += p.run("anp call --wire --id " + file + " " + url + " add a=1 b=2") })
	content, _ := os.ReadFile(file)
	key := regexp.MustCompile(`"(?:d|privateKey\w*)": *"([^"]+)"`).FindStringSubmatch(string(content))
	if key == nil || strings.Contains(shown, key[1]) {
		p.t.Errorf("the key %q is not in the file, or is in:\n%s", key, shown)
	}
}

// withoutSecrets are the commands that have no place for one.
var withoutSecrets = []string{
	"run", "docs", "example", "choose", "exercise init", "exercise list", "exercise watch", "exercise hint", "exercise solution", "exercise reset",
}

func TestNoCommandShowsOrStoresASecret(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a server cannot be interrupted there")
	}
	parts := map[string]func(*plot){"login": (*plot).logIn, "rest": (*plot).useTheRest}
	for _, mode := range tattlerModes {
		parts[mode] = func(p *plot) { p.useTattlers(mode) }
	}
	var ran []string
	for name, part := range parts {
		t.Run(name, func(t *testing.T) {
			p := &plot{t: t, home: t.TempDir()}
			part(p)
			p.searchFiles()
			t.Logf("%d commands, and %d outputs or files in which something was hidden", len(p.ran), p.hidden)
			if p.hidden == 0 {
				t.Error("nothing was hidden, so no secret can have arrived")
			}
			ran = append(ran, p.ran...)
		})
	}

	var checkRan func(cmd *cobra.Command)
	checkRan = func(cmd *cobra.Command) {
		name := strings.TrimPrefix(cmd.CommandPath(), "protocols ")
		hasRun := slices.ContainsFunc(ran, func(line string) bool { return strings.HasPrefix(line, name) })
		if !cmd.HasSubCommands() && !hasRun && !slices.Contains(withoutSecrets, name) {
			t.Errorf("%s was not run with secrets", name)
		}
		for _, sub := range cmd.Commands() {
			checkRan(sub)
		}
	}
	checkRan(newRoot(&cli.App{}))
}
