package hostconfig_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/protocols/layers/hostconfig"
)

func Example() {
	folder, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "settings.json")
	_ = os.WriteFile(path, []byte("{\n  \"theme\": \"dark\" // easy on the eyes\n}\n"), 0o600)

	file, err := hostconfig.Open(path)
	if err == nil {
		err = file.Set(hostconfig.Entry{Command: "/opt/weather"}, "mcpServers", "weather")
	}
	if err == nil {
		err = file.Save(hostconfig.Backups{Folder: filepath.Join(folder, "backups")})
	}
	if err != nil {
		log.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	fmt.Print(string(text))
	// Output:
	// {
	//   "theme": "dark", // easy on the eyes
	//   "mcpServers": {
	//     "weather": {
	//       "command": "/opt/weather"
	//     }
	//   }
	// }
}
