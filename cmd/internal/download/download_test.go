package download_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/download"
)

func TestNames(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	for _, test := range []struct{ name, mediaType, want string }{
		{name: "chart.png", want: "chart.png"},
		{name: "chart.png", want: "chart-2.png"},
		{name: "../../chart.png", want: "chart-3.png"},
		{name: `..\..\报告.txt`, want: "报告.txt"},
		{name: "file:///docs/README", mediaType: "text/plain; charset=utf-8", want: "README.txt"},
		{name: "https://a.example/r.csv?sig=abc", want: "r.csv"},
		{name: "", mediaType: "image/png", want: "file.png"},
		{name: "..", mediaType: "nonsense", want: "file"},
		{name: ".env", want: "env"},
		{name: "a\x1b[2J:b", want: "a_[2J_b"},
		{name: strings.Repeat("x", 999) + ".pdf", want: strings.Repeat("x", 196) + ".pdf"},
	} {
		got, err := download.Save(folder, test.name, test.mediaType, []byte(test.name))
		if err != nil || got != filepath.Join(folder, test.want) {
			t.Fatalf("%q: got %q, %v; want %q", test.name, got, err, test.want)
		}
		content, _ := os.ReadFile(got)
		if string(content) != test.name {
			t.Errorf("%s holds %q", got, content)
		}
	}
}

func TestManyFilesOfOneName(t *testing.T) {
	folder := t.TempDir()
	for range 110 {
		if _, err := download.Save(folder, "a.txt", "", nil); err != nil {
			t.Fatal(err)
		}
	}
	all, _ := filepath.Glob(filepath.Join(folder, "*.txt"))
	random, _ := filepath.Glob(filepath.Join(folder, "a-????????.txt"))
	if len(all) != 110 || len(random) != 10 {
		t.Errorf("%d files, %d of them with a random name", len(all), len(random))
	}
}

func TestLinkIsNotFollowed(t *testing.T) {
	folder := t.TempDir()
	outside := filepath.Join(t.TempDir(), "outside")
	if err := os.Symlink(outside, filepath.Join(folder, "a.txt")); err != nil {
		t.Skip(err)
	}
	got, err := download.Save(folder, "a.txt", "", []byte("x"))
	if err != nil || filepath.Base(got) != "a-2.txt" {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := os.Stat(outside); err == nil {
		t.Error("a file was written outside the folder")
	}
}

func FuzzSaveStaysInTheFolder(f *testing.F) {
	f.Add("../x", "image/png")
	f.Add("a/\x00\xff", "")
	f.Fuzz(func(t *testing.T, name, mediaType string) {
		folder := t.TempDir()
		got, err := download.Save(folder, name, mediaType, nil)
		if err != nil || filepath.Dir(got) != folder {
			t.Errorf("got %q, %v", got, err)
		}
	})
}
