package rules

import "example.com/protocols/layers/check"

func sdkBehind(check.Result) string { return "" }
