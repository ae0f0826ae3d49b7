package bridgecmd

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/protocols/a2a/store"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/mcp/safefile"
)

// openStore opens --db. By default each MCP server has a file of its own, so that
// a paused task can never be resumed on another server.
func (c *command) openStore() (*store.Store, error) {
	if c.db != "" {
		return store.Open(c.db)
	}
	folder, err := cli.DataDir()
	if err != nil {
		return nil, err
	}
	target, err := c.mcp.Program.Resolve()
	if err != nil {
		return nil, err
	}
	workingFolder, err := os.Getwd() // "python server.py" is another server in another folder.
	if err != nil {
		return nil, err
	}
	program := fmt.Sprintf("%q %q %q %q", target.URL, target.Command, target.Dir, workingFolder)
	// The environment or a header may be all that tells staging from production.
	settings := fmt.Sprintf("%q %q", variablesByName(target.Env), c.mcp.Client.Header())
	if c.model.Given() { // Its tasks are conversations, which the bridge without a model cannot go on with.
		c.db = taskFile(folder, program+settings+" with a model")
		return store.Open(c.db)
	}
	c.db = taskFile(folder, program+settings)
	if err := c.takeOver(taskFile(folder, program), target); err != nil {
		return nil, err
	}
	return store.Open(c.db)
}

func taskFile(folder, server string) string {
	hash := sha256.Sum256([]byte(server))
	return filepath.Join(folder, fmt.Sprintf("bridge-%x.db", hash[:6]))
}

// variablesByName drops the order of env. A later value replaces an earlier one.
func variablesByName(env []string) map[string]string {
	values := map[string]string{}
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		values[name] = value
	}
	return values
}

// takeOver renames a task file whose name was made from the program alone, without
// its settings. If the tasks in it may be another server's, the user has to decide.
func (c *command) takeOver(earlier string, target flags.Target) error {
	if _, err := os.Stat(earlier); err != nil {
		return nil
	}
	_, err := os.Stat(c.db)
	hasOwnFile := err == nil
	if hasOwnFile || c.mcp.Program.HasSimilarEntry(target) {
		c.app.Say("bridge.shared_file", "file", earlier)
		return nil
	}
	// Opening fails while a bridge uses the file. Closing moves SQLite's log into it.
	tasks, err := store.Open(earlier)
	if err != nil {
		return err
	}
	if err := tasks.Close(); err != nil {
		return err
	}
	if err := safefile.Rename(earlier, c.db); err != nil {
		return err
	}
	c.app.Say("bridge.took_over")
	return nil
}
