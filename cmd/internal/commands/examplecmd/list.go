package examplecmd

// example is one whole program from the lessons, or a file from the page on shipping.
type example struct {
	name    string   // its path in the reader's folder
	section string   // the lesson that explains it, or shipPage
	title   string   // the id of a message in docs
	source  string   // its path in this repository, if that is not examplesFolder + name
	imports []string // the files of ours that it needs, by their names in examplesFolder
}

const (
	examplesFolder = "docs/examples/"
	shipPage       = "ship"
)

var (
	goHost      = []string{"host/loop.go", "host/toolbox.go", "host/model.go"}
	goAssistant = append([]string{"assistant/assistant.go"}, goHost...)
)

var examples = []example{
	{name: "calculator.py", section: "11.1", title: "example.calculator"},
	{name: "calculator/main.go", section: "11.1", title: "example.calculator", source: "mcp/cmd/hello/main.go"},
	{name: "host.py", section: "11.1", title: "example.host"},
	{name: "chat/main.go", section: "11.1", title: "example.host", imports: goHost},
	{name: "arguments.py", section: "11.1", title: "example.arguments"},
	{name: "arguments/main.go", section: "11.1", title: "example.arguments"},
	{name: "client.py", section: "11.1", title: "example.client"},
	{name: "client/main.go", section: "11.1", title: "example.client"},
	{name: "old_calculator.py", section: "11.1", title: "example.old_calculator"},

	{name: "assistant.py", section: "11.2", title: "example.assistant", imports: []string{"host.py"}},
	{name: "serve/main.go", section: "11.2", title: "example.assistant", imports: goAssistant},
	{name: "delegate.py", section: "11.2", title: "example.delegate", imports: []string{"assistant.py", "host.py"}},
	{name: "delegate/main.go", section: "11.2", title: "example.delegate", imports: goAssistant},
	{name: "agent.py", section: "11.2", title: "example.agent"},
	{name: "agent/main.go", section: "11.2", title: "example.agent", source: "a2a/cmd/hello/main.go"},

	{name: "sign.py", section: "11.3", title: "example.sign"},
	{name: "sign/main.go", section: "11.3", title: "example.sign"},

	{name: "test_calculator.py", section: shipPage, title: "example.ship.test", source: "docs/examples/ship/test_calculator.py"},
	{name: "calculator/main_test.go", section: shipPage, title: "example.ship.test", source: "docs/examples/ship/calculator/main_test.go"},
	{name: ".github/workflows/python.yaml", section: shipPage, title: "example.ship.workflow", source: "docs/examples/ship/python.yaml"},
	{name: ".github/workflows/go.yaml", section: shipPage, title: "example.ship.workflow", source: "docs/examples/ship/go.yaml"},
	{name: "check-agent.bash", section: shipPage, title: "example.ship.agent", source: "docs/examples/ship/check-agent.bash"},
}
