//go:build interop

package interop

import (
	"archive/zip"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/protocols/cmd/internal/workspace"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
)

func exerciseNamed(id string) grade.Exercise {
	all := grade.All()
	return all[slices.IndexFunc(all, func(e grade.Exercise) bool { return e.ID == id })]
}

// lastChecks runs "exercise check" in a folder, and returns the last result of each exercise by its name.
func lastChecks(t *testing.T, folder *workspace.Folder, which string) map[string]check.Result {
	t.Helper()
	var stderr strings.Builder
	cmd := command(t, protocols(t), "exercise", "check", which, "--json", "--timeout", "60s")
	cmd.Dir = folder.Dir
	cmd.Stderr = &stderr
	out, exit := cmd.Output()

	results := map[string]check.Result{}
	allPassed := true
	for line := range strings.Lines(string(out)) {
		var report struct {
			Name   string
			Passed bool
			Checks []check.Result
		}
		if err := json.Unmarshal([]byte(line), &report); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		last := report.Checks[len(report.Checks)-1]
		if report.Passed != (last.Verdict == check.Pass) {
			t.Errorf("passed does not match the last check: %s", line)
		}
		allPassed = allPassed && report.Passed
		results[report.Name] = last
	}
	if len(results) == 0 || allPassed != (exit == nil) {
		t.Fatalf("%v\n%s%s", exit, out, &stderr)
	}
	return results
}

// The folders in released.zip hold the first release's solutions. All of them
// must still pass but for two, whose graders ask for more now.
func TestFoldersOfTheFirstReleaseCanBeGraded(t *testing.T) {
	stricter := map[string]string{"11.1/weather": "weather.call", "11.4/capstone": "capstone.security"}
	archive, err := zip.OpenReader("../internal/workspace/testdata/released.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	dir := t.TempDir()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}

	for _, language := range []workspace.Language{workspace.Go, workspace.Python} {
		folder, err := workspace.Find(filepath.Join(dir, string(language)))
		if err != nil {
			t.Fatal(err)
		}
		for name, last := range lastChecks(t, folder, "--all") {
			_, err := os.Stat(folder.Path(name))
			failsAt := stricter[name]
			if err != nil {
				failsAt = "file"
			}
			failedAt := ""
			if last.Verdict != check.Pass {
				failedAt = last.ID
			}
			if failedAt != failsAt {
				t.Errorf("%s, %s: %+v", language, name, last)
			}
		}

		// After init, today's solutions work there too, beside the old kit and the old copy of anp.
		run(t, protocols(t), "exercise", "init", folder.Dir)
		writeInFolder(t, folder, "11.1/project/calls.txt", solutionCalls)
		for _, id := range []string{"project", "capstone"} {
			e := exerciseNamed(id)
			writeInFolder(t, folder, language.File(e), language.Solution(e))
			last := lastChecks(t, folder, id)[e.Name()]
			if last.Verdict != check.Pass {
				t.Errorf("%s, %s: %+v", language, id, last)
			}
		}
	}
}

func TestAPythonExceptionShowsTheLearnersOwnLine(t *testing.T) {
	folder := newFolder(t, workspace.Python)
	for id, call := range map[string]string{"weather": "FORECASTS.get", "task": "updater.start_work"} {
		e := exerciseNamed(id)
		writeInFolder(t, folder, workspace.Python.File(e), strings.Replace(workspace.Python.Solution(e), call, "oops", 1))
		stderr := lastChecks(t, folder, id)[e.Name()].Stderr
		contains(t, stderr, id+`.py", line `, "oops(", "NameError: name 'oops' is not defined")
		if strings.Count(stderr, "File ") != 1 {
			t.Errorf("want one frame, got:\n%s", stderr)
		}
	}
}

func TestTheNotebookRuns(t *testing.T) {
	const execute = `
import nbclient, nbformat, os, sys
os.chdir(sys.argv[1])
notebook = nbformat.read("mcp_server.ipynb", as_version=4)
nbformat.validate(notebook)
nbclient.NotebookClient(notebook, timeout=240, startup_timeout=240).execute()
for cell in notebook.cells:
    for output in cell.get("outputs", []):
        print(output.get("text", ""))
`
	dir := t.TempDir()
	run(t, protocols(t), "exercise", "init", "--python", "--lang", "zh", dir)
	contains(t, run(t, "python3", "-c", execute, dir), "multiply: ", "123 + 456 = 579", "cannot divide by zero")
	if _, err := os.Stat(filepath.Join(dir, "calculator.py")); err == nil {
		t.Error("the notebook wrote calculator.py, which is the reader's own file")
	}
}

// TestA2ASendCallsTheCapstone does what the grader suggests after a pass.
func TestA2ASendCallsTheCapstone(t *testing.T) {
	capstone := exerciseNamed("capstone")
	for _, language := range []workspace.Language{workspace.Go, workspace.Python} {
		t.Run(string(language), func(t *testing.T) {
			folder := newFolder(t, language)
			writeInFolder(t, folder, language.File(capstone), language.Solution(capstone))
			translator := startInFolder(t, folder, language.TranslatorFile())
			agent := startInFolder(t, folder, language.File(capstone), "MCP_URL="+translator)
			contains(t, run(t, protocols(t), "a2a", "send", agent, "hello"), "你好")
		})
	}
}

// startInFolder starts a server on a free port, and returns its URL once the port is open.
func startInFolder(t *testing.T, folder *workspace.Folder, file string, env ...string) string {
	t.Helper()
	argv := []string{"python3", folder.Path(file)}
	if folder.Language == workspace.Go {
		argv = []string{folder.Path(file + ".exe")}
		run(t, "GOWORK=off", "go", "-C", folder.Dir, "build", "-buildvcs=false", "-o", argv[0], file)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().String()
	free.Close()
	_, port, _ := net.SplitHostPort(address)

	url := serve(t, slices.Concat(env, []string{"PORT=" + port}, argv)...)
	deadline := time.Now().Add(time.Minute)
	for range time.Tick(10 * time.Millisecond) {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			conn.Close()
			break
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
	return url
}

// When this fails, kit/hub_kit.py no longer needs to choose the time and the nonce of a proof.
func TestPythonANPStillSignsAnotherNonceThanItSends(t *testing.T) {
	const script = `
from anp.authentication import create_did_wba_document
from anp.proof import rfc9421_origin as origin
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.serialization import load_pem_private_key

document, keys = create_did_wba_document("a.example", path_segments=["alice"])
key = load_pem_private_key(keys["key-1"][0], None)
meta = {"target": {"kind": "agent", "did": document["id"]}}
for nonce in "chosen", None:
    options = origin.Rfc9421OriginProofGenerationOptions(created=1, nonce=nonce)
    proof = origin.generate_rfc9421_origin_proof("direct.send", meta, {}, key, document["id"] + "#key-1", options=options)
    try:
        origin.verify_rfc9421_origin_proof(proof, "direct.send", meta, {}, did_document=document)
        print(nonce, "valid")
    except InvalidSignature:
        print(nonce, "refused")
`
	contains(t, run(t, "python3", "-c", script), "chosen valid", "None refused")
}
