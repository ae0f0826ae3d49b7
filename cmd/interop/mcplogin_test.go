//go:build interop

package interop

import (
	"bufio"
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/protocols/mcp/httpserve"
)

// A user runs "protocols mcp" commands, and has a folder of their own for logins.
type user struct {
	t       *testing.T
	program string
	dataDir string
}

func newUser(t *testing.T) user {
	return user{t: t, program: protocols(t), dataDir: t.TempDir()}
}

func (u user) argv(args []string) []string {
	return slices.Concat([]string{"XDG_DATA_HOME=" + u.dataDir, u.program, "mcp"}, args)
}

// try runs a command and types input into it.
func (u user) try(input string, args ...string) (stdout, stderr string, err error) {
	var errorOutput strings.Builder
	cmd := command(u.t, u.argv(args)...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stderr = &errorOutput
	output, err := cmd.Output()
	u.t.Logf("mcp %s: %v\n%.2000s%s", strings.Join(args, " "), err, output, &errorOutput)
	return string(output), errorOutput.String(), err
}

// run is like try, for a command that must succeed.
func (u user) run(input string, args ...string) (stdout, stderr string) {
	u.t.Helper()
	stdout, stderr, err := u.try(input, args...)
	if err != nil {
		u.t.Fatal(err)
	}
	return stdout, stderr
}

// logIn runs "mcp login", and opens the address that it prints.
func (u user) logIn(args ...string) error {
	cmd := command(u.t, u.argv(append([]string{"login", "--no-browser"}, args...))...)
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	lines := bufio.NewScanner(stderr)
	for lines.Scan() {
		line := strings.TrimSpace(lines.Text())
		u.t.Log(line)
		if strings.HasPrefix(line, "http://") {
			u.browse(line)
		}
	}
	return cmd.Wait()
}

func (u user) browse(address string) {
	page, err := httpserve.ParseURL(address)
	if err != nil || !httpserve.IsLoopback(page.Host) {
		u.t.Fatalf("the login leads to %s", address)
	}
	resp, err := http.Get(address)
	if err != nil {
		u.t.Fatal(err)
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK {
		u.t.Fatalf("the browser got %s: %s", resp.Status, body)
	}
}

func TestOurClientLogsInToThePythonServer(t *testing.T) {
	url := serve(t, "python", "py/mcp_weather.py", "--oauth")
	u := newUser(t)
	_, stderr, _ := u.try("", "list", url)
	contains(t, stderr, "401", "protocols mcp login "+url)

	if err := u.logIn(url); err != nil {
		t.Fatal(err)
	}
	for _, revision := range []string{"2026-07-28", "2025-11-25"} {
		stdout, stderr := u.run("y\nF\n\ny\n", "call", "forecast", "zip_code=94105", "--revision", revision, url)
		contains(t, stdout, "'94105': 3 days in F")
		contains(t, stderr, "Which unit?", "[2/2] done")

		// The next command must refresh the token, and save the new refresh token.
		stdout, _ = u.run("", "call", "expire_tokens", url)
		contains(t, stdout, "1")
	}
	u.run("", "list", url)

	_, stderr = u.run("", "logout", url)
	if stderr != "" {
		t.Errorf("the tokens were not revoked: %s", stderr)
	}
	_, stderr, _ = u.try("", "list", url)
	contains(t, stderr, "protocols mcp login")
}

// skippedClientScenarios are those of the conformance suite that we do not pass.
// Each is an optional extension of MCP.
var skippedClientScenarios = map[string]string{
	"auth/client-credentials-basic":         "a login for a machine, with no user; pass such a token with --header",
	"auth/client-credentials-jwt":           "the same, and go-sdk lacks it",
	"auth/enterprise-managed-authorization": "needs a company's identity provider",
	"auth/dpop":                             "go-sdk has no DPoP",
	"auth/dpop-nonce":                       "go-sdk has no DPoP",
	"auth/wif-jwt-bearer":                   "go-sdk has no workload identity",
	"sep-2640-client-no-prefetch":           "the skills extension, which the client does not declare",
	"sep-2640-client-verify-digest":         "the skills extension",
	"sep-2640-client-verify-size":           "the skills extension",
	"sep-2640-client-verify-frontmatter":    "the skills extension",
}

const conformanceSuite = "node_modules/conformance-modern/dist/index.js"

// TestMCPClientConformance runs each client scenario that the suite lists, in
// the oldest and the newest revision that the scenario has.
func TestMCPClientConformance(t *testing.T) {
	listing := run(t, "node", conformanceSuite, "list", "--client")
	scenarios := regexp.MustCompile(`(?m)^  - (\S+) \[(.*)\]`).FindAllStringSubmatch(listing, -1)
	if len(scenarios) < 40 {
		t.Fatalf("too few scenarios in:\n%s", listing)
	}
	for _, match := range scenarios {
		scenario := match[1]
		revisions := strings.Split(match[2], ",")
		for _, revision := range slices.Compact([]string{revisions[0], revisions[len(revisions)-1]}) {
			t.Run(scenario+"/"+revision, func(t *testing.T) {
				if reason, ok := skippedClientScenarios[scenario]; ok {
					t.Skip(reason)
				}
				t.Parallel()
				runClientScenario(t, scenario, revision)
			})
		}
	}
}

func runClientScenario(t *testing.T, scenario, revision string) {
	dir := t.TempDir()
	output, err := command(t, "CONFORMANCE_PROGRAM="+protocols(t), "node", conformanceSuite, "client",
		"--command", os.Args[0]+" -test.v -test.run=TestConformanceUser",
		"--scenario", scenario, "--spec-version", revision, "--timeout", "240000", "--output-dir", dir).CombinedOutput()

	results := filepath.Join(dir, scenario+"-*")
	files, _ := filepath.Glob(filepath.Join(results, "checks.json"))
	if len(files) != 1 {
		t.Fatalf("no results:\n%s", output)
	}
	data, _ := os.ReadFile(files[0])
	var checks []struct{ ID, Status, Description, ErrorMessage string }
	if err := json.Unmarshal(data, &checks); err != nil {
		t.Fatal(err)
	}
	passed := 0
	for _, check := range checks {
		switch check.Status {
		case "SUCCESS":
			passed++
		case "INFO", "SKIPPED":
		default:
			t.Errorf("%+v", check)
		}
	}
	t.Logf("%d checks pass", passed)
	if err != nil || passed == 0 || t.Failed() {
		commands, _ := os.ReadFile(filepath.Join(filepath.Dir(files[0]), "stdout.txt"))
		t.Errorf("the suite ended with %v, after these commands:\n%s", err, commands)
	}
}

// TestConformanceUser is the client that the suite starts, with the URL of a
// server as its argument. It uses our commands as a user would: it lists the
// server, calls every tool, and logs in when a hint says so.
func TestConformanceUser(t *testing.T) {
	scenario := os.Getenv("MCP_CONFORMANCE_SCENARIO")
	if scenario == "" {
		t.Skip("only the conformance suite runs this")
	}
	u := &conformanceUser{
		user: user{t: t, program: os.Getenv("CONFORMANCE_PROGRAM"), dataDir: t.TempDir()},
		url:  flag.Arg(0),
	}
	var given struct {
		ClientID     string `json:"client_id"`
		ClientSecret string `json:"client_secret"`
		ToolCalls    []struct {
			Name      string
			Arguments json.RawMessage
		}
	}
	_ = json.Unmarshal([]byte(os.Getenv("MCP_CONFORMANCE_CONTEXT")), &given) // Most scenarios give nothing.
	if given.ClientID != "" {
		t.Setenv("SECRET", given.ClientSecret)
		u.loginFlags = []string{"--client-id", given.ClientID, "--client-secret-env", "SECRET"}
	}
	if scenario == "auth/basic-cimd" { // The suite expects this id, and does not fetch it.
		u.loginFlags = []string{"--client-id", "https://conformance-test.local/client-metadata.json"}
	}

	var listed struct {
		Tools []struct {
			Name        string
			InputSchema json.RawMessage
		}
		Resources []struct{ URI string }
		Prompts   []struct{ Name string }
	}
	if err := json.Unmarshal([]byte(u.mcp("", "list", "--json")), &listed); err != nil {
		return // In some scenarios the right thing is to refuse. The suite judges.
	}
	for _, call := range given.ToolCalls {
		u.mcp("", "call", call.Name, "--args", string(call.Arguments))
	}
	if len(given.ToolCalls) > 0 {
		return
	}
	for _, tool := range listed.Tools {
		switch tool.Name {
		case "add_numbers":
			u.mcp("", "call", tool.Name, "a=5", "b=3")
		case "json_schema_echo":
			u.mcp("", "call", tool.Name, "schema="+string(listed.Tools[0].InputSchema))
		case "test_client_elicitation_defaults":
			u.mcp("y\n\n\n\n\n\ny\n", "call", tool.Name) // Enter takes each default.
		default:
			u.mcp("y\ny\ny\n", "call", tool.Name)
		}
	}
	for _, resource := range listed.Resources {
		u.mcp("", "call", "--resource", resource.URI)
	}
	for _, prompt := range listed.Prompts {
		u.mcp("", "call", "--prompt", prompt.Name)
	}
}

type conformanceUser struct {
	user
	url        string
	loginFlags []string
	logins     int
}

var loginHint = regexp.MustCompile(`protocols mcp login \S+(?: --scope "?([^"\n]+))?`)

// mcp runs a command on the suite's server, and again after each login that it asks for.
func (u *conformanceUser) mcp(input string, args ...string) (stdout string) {
	for {
		stdout, stderr, _ := u.try(input, append(args, u.url)...)
		hint := loginHint.FindStringSubmatch(stderr)
		if hint == nil || u.logins == 3 {
			return stdout
		}
		u.logins++
		if err := u.logIn(append([]string{u.url, "--scope", hint[1]}, u.loginFlags...)...); err != nil {
			return ""
		}
	}
}
