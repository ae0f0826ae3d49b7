package hostconfig_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/protocols/layers/hostconfig"
)

func TestUnwrapGivesBackTheFileAsItWas(t *testing.T) {
	for _, entry := range []string{
		`{"command":"a"}`,
		`{"command": "a", }`,
		`{"command": "a", "args": []}`,
		`{"args":["x","y",],"command":"\u0061"}`,
		"{\n\t\"command\": \"a\" // mine\n}",
		"{\n  \"command\": \"a\", // mine\n  \"env\": {}\n}",
		"{\n  \"command\": /* ours */ \"a\",\n  \"args\": [ // flags\n    \"x\", // first\n    /* second */ \"y\"\n    // , \"z\"\n  ]\n}",
		"{\"command\": \"a\", \"args\": [\n  // none yet\n]}",
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			original := strings.ReplaceAll(`{"mcpServers": {"s": `+entry+"}}\n", "\n", newline)
			path := write(t, original)
			// edit changes the file, and returns the entry's command line before that.
			edit := func(change func(hostconfig.Slot)) []string {
				file, err := hostconfig.Open(path)
				must(t, err)
				before, err := file.Resolve("s", hostconfig.Given{})
				must(t, err)
				slot, err := file.Slot(hostconfig.Host{Key: "mcpServers"}, "s")
				must(t, err)
				change(slot)
				must(t, file.Save(backupsFor(path)))
				return append([]string{before.Command}, before.Args...)
			}
			plain := edit(func(slot hostconfig.Slot) { slot.Wrap("tap", []string{"-v", "--"}) })
			wrapped := edit(func(slot hostconfig.Slot) { slot.Unwrap(2) })
			if !slices.Equal(wrapped, append([]string{"tap", "-v", "--"}, plain...)) || read(t, path) != original {
				t.Errorf("%q was wrapped as %q, and came back as %q", original, wrapped, read(t, path))
			}
		}
	}
}
