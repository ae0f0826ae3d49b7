//go:build interop

package interop

// This file follows the core of the course on Chinese Windows.

import (
	"bufio"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check/grade"
)

func windowsScenes(t *testing.T, f windowsFolder) {
	// This plays every scene, and fails if the outcome of one is wrong.
	contains(t, f.run(t, "protocols", "run", "all", "--lang", "zh"), "Alice 没有注册账号就得到了答案 579")
}

func windowsExamples(t *testing.T, f windowsFolder) {
	for _, name := range []string{"calculator.py", "client.py", "host.py", "assistant.py", "delegate.py", "agent.py", "sign.py"} {
		f.run(t, "protocols", "example", name, "--lang", "zh")
	}
	// Into a pipe, Python prints GBK.
	python := func(args ...string) string {
		output, _ := simplifiedchinese.GBK.NewDecoder().String(f.run(t, append([]string{"python"}, args...)...))
		return output
	}
	contains(t, python("client.py"), "123 + 456 = 579", "两数相加")

	f.serve(t, "8011", "protocols", "model", "--addr", "127.0.0.1:8011")
	contains(t, python("host.py", "帮我计算 123 + 456", "protocols", "tap", "--out", "记录.jsonl", "--", "python", "calculator.py"), "579")
	contains(t, f.run(t, "protocols", "tap", "show", "记录.jsonl"), "add", "579")

	f.serve(t, "8080", "python", "assistant.py", "8080", "python", "calculator.py")
	contains(t, f.run(t, "protocols", "a2a", "send", "http://127.0.0.1:8080", "帮我计算 123 + 456"), "579")
	f.serve(t, "8090", "python", "delegate.py", "8090", "http://127.0.0.1:8080", "python", "plain_server.py")
	contains(t, f.run(t, "protocols", "a2a", "send", "http://127.0.0.1:8090", "7 / 2"), "3.5")
	f.serve(t, "8091", "python", "agent.py", "8091")
	contains(t, f.run(t, "protocols", "a2a", "send", "http://127.0.0.1:8091", "小明"), "小明")

	f.serve(t, "8081", "protocols", "anp", "serve", "--addr", "127.0.0.1:8081")
	contains(t, python("sign.py", "http://localhost:8081/rpc"), "first: 200", "579", "replay: 401")
}

func windowsExercises(t *testing.T, f windowsFolder) {
	f.run(t, "protocols", "exercise", "init", "练习", "--python", "--lang", "zh")
	f += "/练习"
	f.write(t, "11.1/project/"+grade.CallsFile, solutionCalls)
	for _, e := range grade.All() {
		if !e.Core {
			continue
		}
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			check := []string{"protocols", "exercise", "check", e.Name(), "--json", "--timeout", "2m"}
			for _, a := range readAnswers(t, workspace.Python, e) {
				if a.source == workspace.Python.Starter(e, "zh") { // It must fail for the same reason as on Linux.
					expectLastCheck(t, f.fail(t, check...), a)
				}
			}
			f.write(t, workspace.Python.File(e), workspace.Python.Solution(e))
			f.run(t, check...)
			contains(t, f.read(t, workspace.ProgressFile), "- "+e.Name())
		})
	}
}

func expectLastCheck(t *testing.T, report string, a answer) {
	t.Helper()
	var got struct {
		Checks []struct{ ID, Verdict, Slip string }
	}
	if err := json.Unmarshal([]byte(report), &got); err != nil {
		t.Fatalf("%v in:\n%s", err, report)
	}
	if !slices.Contains(got.Checks, struct{ ID, Verdict, Slip string }{a.check, "fail", string(a.cause)}) {
		t.Errorf("want %s, got:\n%s", a.title, report)
	}
}

// windowsServers runs the bridge, which keeps tasks and nonces on the disk, with an identity from a file.
func windowsServers(t *testing.T, f windowsFolder) {
	f.run(t, "protocols", "anp", "id", "new", "--id", "我.json")
	did := strings.TrimSpace(f.run(t, "protocols", "anp", "id", "show", "--id", "我.json"))
	f.serve(t, "8082", "protocols", "bridge", "--addr", "127.0.0.1:8082", "--allow", did, "--", "protocols", "mcp", "serve")
	contains(t, f.run(t, "protocols", "a2a", "send", "http://localhost:8082", "--id", "我.json", "add a=123 b=456"), "579")
}

// windowsLanguage wants Chinese where only Windows itself says that the user reads it.
func windowsLanguage(t *testing.T, f windowsFolder) {
	f.write(t, "usage.cmd", "@set LC_MESSAGES=\r\n@protocols --help\r\n")
	cmd := f.command(t, "cmd", "/c", "usage.cmd")
	cmd.Env = append(cmd.Environ(), "LC_MESSAGES=zh_CN.UTF-8") // Wine's language
	help, _ := cmd.CombinedOutput()
	contains(t, string(help), "用法")
}

// windowsGBKMessages wants the fault that a real host would meet, and a next step that works.
func windowsGBKMessages(t *testing.T, f windowsFolder) {
	server := []string{"--", "python", "plain_server.py", "--gbk"}
	for _, start := range [][]string{{"protocols", "mcp", "list"}, {"protocols", "check"}} {
		contains(t, f.fail(t, append(start, server...)...), "GBK", "PYTHONUTF8=1")
	}
	contains(t, f.run(t, append([]string{"protocols", "mcp", "list", "--env", "PYTHONUTF8=1"}, server...)...), "列出参数")
}

func windowsGBKLog(t *testing.T, f windowsFolder) {
	f.write(t, "crash.py", `print("启动中"); raise ValueError("没有配置")`)
	contains(t, f.fail(t, "protocols", "mcp", "list", "--", "python", "crash.py"), "启动中", "ValueError: 没有配置", string(f))
	f.write(t, "crash.py", `raise ValueError("没有配置")`)
	contains(t, f.fail(t, "protocols", "check", "--", "python", "crash.py"), "ValueError: 没有配置")
	call := []string{"protocols", "mcp", "call", "weather", "city=北京", "--wire", "--timeout", "2m", "--", "python", "chinese_server.py"}
	contains(t, f.run(t, call...), "正在查询北京", "北京：晴")
}

func windowsTap(t *testing.T, f windowsFolder) {
	f.fail(t, "protocols", "mcp", "call", "weather", "city=火星", "--timeout", "2m", "--",
		"protocols", "tap", "--out", "记录.jsonl", "--", "python", "chinese_server.py")
	contains(t, f.read(t, "记录.jsonl"), "正在查询火星")
	contains(t, f.run(t, "protocols", "tap", "show", "记录.jsonl"), "weather", "没有这个城市：火星")

	// A tap renames a file that is full, and a viewer must not be in its way.
	viewer := f.command(t, "protocols", "tap", "show", "--follow", "记录.jsonl")
	startAndReadLine(t, viewer)
	f.run(t, "python", "-c", "import os; os.rename('记录.jsonl', '记录.jsonl.old')")
}

// startAndReadLine starts a program that lasts as long as the test, and waits for its first line.
func startAndReadLine(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The end of the test's context has killed it.
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		t.Fatalf("%s printed no line: %v", cmd, err)
	}
}
