package term

import "testing"

func TestShellWord(t *testing.T) {
	for _, test := range []struct{ text, sh, powerShell string }{
		{text: "练习/a.json", sh: "练习/a.json", powerShell: "练习/a.json"},
		{text: "1 + 2", sh: `"1 + 2"`, powerShell: `"1 + 2"`},
		{text: "", sh: `""`, powerShell: `""`},
		{text: `C:\a b`, sh: `'C:\a b'`, powerShell: `"C:\a b"`},
		{text: "Li's $5’", sh: `'Li'\''s $5’'`, powerShell: `'Li''s $5’’'`},
	} {
		if got := shellWord(test.text, false); got != test.sh {
			t.Errorf("sh: got %s, want %s", got, test.sh)
		}
		if got := shellWord(test.text, true); got != test.powerShell {
			t.Errorf("PowerShell: got %s, want %s", got, test.powerShell)
		}
	}
}
