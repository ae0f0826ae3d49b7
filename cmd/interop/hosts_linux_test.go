//go:build interop

package interop

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// A realHost is an application that is set up to use a scripted model, and to report to nobody.
type realHost struct {
	name     string // for protocols mcp install
	file     string // its config file, in the home folder
	settings string // what that file holds before the install
	ask      []string
}

func codex(t *testing.T) realHost {
	return realHost{
		name: "codex",
		file: ".codex/config.toml",
		settings: `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false

[model_providers.scripted] # not a real one
name = "scripted"
base_url = "` + serveEvents(t, responsesModel) + `"
`,
		ask: []string{hostProgram(t, ".bin/codex"), "exec", "--skip-git-repo-check", hostQuestion},
	}
}

const geminiSettings = `{
  // Stay offline.
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false},
  "security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": false}}
}
`

func gemini(t *testing.T) realHost {
	return realHost{
		name: "gemini", file: ".gemini/settings.json", settings: geminiSettings,
		ask: []string{
			"GEMINI_API_KEY=none", "GOOGLE_GEMINI_BASE_URL=" + serveEvents(t, geminiModel),
			hostProgram(t, ".bin/gemini"), "--model", "scripted", "--yolo", "--prompt", hostQuestion,
		},
	}
}

// Qwen Code adds "$version" to a file that lacks it.
const qwenSettings = `{
  "$version": 4,
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false},
  "security": {"auth": {"selectedType": "openai"}}
}
`

func qwen(t *testing.T) realHost {
	return realHost{
		name: "qwen", file: ".qwen/settings.json", settings: qwenSettings,
		ask: []string{
			"OPENAI_API_KEY=none", "OPENAI_MODEL=scripted", "OPENAI_BASE_URL=" + serveQwenModel(t),
			hostProgram(t, ".bin/qwen"), "--yolo", "--prompt", hostQuestion,
		},
	}
}

// OpenCode needs no script: the stand-in of "protocols model" will do.
func opencode(t *testing.T) realHost {
	platform := "opencode-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	return realHost{
		name: "opencode",
		file: ".config/opencode/opencode.json",
		settings: `{
  "$schema": "https://opencode.ai/config.json",
  "autoupdate": false,
  "model": "local/stand-in",
  "provider": {"local": {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "` + serve(t, installed(t, "PROTOCOLS"), "model") + `"},
    "models": {"stand-in": {}}
  }}
}
`,
		ask: []string{"OPENCODE_DISABLE_MODELS_FETCH=1", hostProgram(t, platform+"/bin/opencode"), "run", hostQuestion},
	}
}

func hostProgram(t *testing.T, path string) string {
	return filepath.Join(installed(t, "REAL_HOSTS"), "node_modules", path)
}

// The chapter ends with this question in a real application.
func TestRealHostsUseTheInstalledServer(t *testing.T) {
	if !isInNamespace() { // By default, these programs contact their makers.
		rerunInNamespace(t, "PATH="+os.Getenv("PATH"), "REAL_HOSTS="+installed(t, "REAL_HOSTS"), "PROTOCOLS="+protocols(t))
		return
	}
	useOnlyLoopback(t)
	lesson := []string{"--name", "calculator", "--", "python", "../../docs/examples/calculator.py"}
	for name, test := range map[string]struct {
		host   func(*testing.T) realHost
		server []string
	}{
		"codex":            {host: codex},
		"gemini":           {host: gemini},
		"qwen":             {host: qwen},
		"opencode":         {host: opencode},
		"gemini in Python": {host: gemini, server: lesson},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			askRealHost(t, test.host(t), test.server)
		})
	}
}

func askRealHost(t *testing.T, host realHost, server []string) {
	home := t.TempDir()
	inHome := []string{"HOME=" + home, "TMPDIR=" + t.TempDir()}
	ours := func(args ...string) string {
		return run(t, slices.Concat(inHome, []string{installed(t, "PROTOCOLS")}, args)...)
	}
	config := filepath.Join(home, host.file)
	if err := os.MkdirAll(filepath.Dir(config), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(config, []byte(host.settings), 0o600); err != nil {
		t.Fatal(err)
	}
	ours(slices.Concat([]string{"mcp", "install", host.name, "--tap"}, server)...)

	var log strings.Builder
	ask := command(t, slices.Concat(inHome, host.ask)...)
	ask.Dir = t.TempDir()
	ask.Stderr = &log
	answer, err := ask.Output()
	if err != nil || !regexp.MustCompile(`\b579\b`).Match(answer) {
		t.Fatalf("want 579, got %v\nstdout:\n%s\nstderr:\n%s", err, answer, &log)
	}

	// The number came from the server, and the tap finds no fault on either side.
	shown := ours("tap", "show", "--json")
	contains(t, shown, `\"name\":\"add\"`, `\"text\":\"579`, `"failed":0,"broken":0,"unanswered":0`)
}
