package examplecmd

// shipExamples lists the files that docs/en/manual/ship.md adds to the reader's project.
var shipExamples = []example{
	{name: "test_calculator.py", section: "ship", title: "example.ship.test", source: "docs/examples/ship/test_calculator.py"},
	{name: "calculator/main_test.go", section: "ship", title: "example.ship.test", source: "docs/examples/ship/calculator/main_test.go"},
	{name: ".github/workflows/python.yaml", section: "ship", title: "example.ship.workflow", source: "docs/examples/ship/python.yaml"},
	{name: ".github/workflows/go.yaml", section: "ship", title: "example.ship.workflow", source: "docs/examples/ship/go.yaml"},
	{name: "check-agent.bash", section: "ship", title: "example.ship.agent", source: "docs/examples/ship/check-agent.bash"},
}
