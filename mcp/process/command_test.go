package process

import (
	"strings"
	"testing"
)

func TestBatchCommandLine(t *testing.T) {
	got, err := batchCommandLine(`C:\Program Files\nodejs\npx.cmd`, []string{"-y", "@a/b", "", "a&b", `say "hi"`, `C:\a b\`})
	const want = `cmd.exe /d /v:off /s /c ""C:\Program Files\nodejs\npx.cmd" -y @a/b "" "a&b" "say ""hi""" "C:\a b\\""`
	if got != want || err != nil {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

// cmd.exe goes in and out of quotes at every quote, whatever stands before it.
func FuzzBatchArgumentStaysText(f *testing.F) {
	for _, seed := range []string{`" & calc & "`, `\" | calc`, `a^"<b>`, "%PATH%", "a\ncalc", "(a),b;c=d", `"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arg string) {
		_, err := batchCommandLine("a.cmd", []string{arg})
		if mustRefuse := strings.ContainsAny(arg, "%\r\n"); mustRefuse != (err != nil) {
			t.Fatalf("%q: the error is %v", arg, err)
		}
		parts := strings.Split(quoteForBatchFile(arg), `"`)
		if len(parts)%2 == 0 {
			t.Fatalf("%q leaves a quote open", arg)
		}
		for i := 0; i < len(parts); i += 2 {
			if strings.ContainsAny(parts[i], "&|<>^(),;= \t") {
				t.Fatalf("%q has %q outside quotes", arg, parts[i])
			}
		}
	})
}
