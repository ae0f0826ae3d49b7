package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/layers/hostconfig"
)

func init() {
	// "config-backup VAR" sets VAR to the backup that the last command named.
	clitest.Commands["config-backup"] = func(ts *testscript.TestScript, _ bool, args []string) {
		path := regexp.MustCompile(`\S*config-backups\S*`).FindString(ts.ReadFile("stderr"))
		ts.Setenv(args[0], path)
	}
}

func TestInstallsAtTheSameTimeLoseNothing(t *testing.T) {
	home := t.TempDir()
	config := filepath.Join(home, "mcp.json")
	var installs sync.WaitGroup
	for worker := range 4 {
		installs.Go(func() {
			for i := range 15 {
				cmd := exec.Command("protocols", "mcp", "install", "--config", config, "--name", fmt.Sprint(worker, "-", i), "--no-start", "--", "go")
				cmd.Env = append(os.Environ(), "HOME="+home, "APPDATA="+home, "XDG_DATA_HOME="+home)
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			}
		})
	}
	installs.Wait()
	file, err := hostconfig.Open(config)
	if err != nil || len(file.Servers()) != 60 {
		t.Errorf("%d of 60 entries, %v", len(file.Servers()), err)
	}
}

func TestInstallHelpNamesEveryHost(t *testing.T) {
	for _, command := range []string{"install", "uninstall"} {
		help, err := exec.Command("protocols", "mcp", command, "--help").Output()
		for _, host := range hostconfig.Hosts {
			if err != nil || !strings.Contains(string(help), host.Name) {
				t.Errorf("the help of %s does not name %s: %v", command, host.Name, err)
			}
		}
	}
}
