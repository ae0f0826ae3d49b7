package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/docs"
)

// TestHelpAndErrorsAreTranslated compares docs/zh/translations with the code, both ways.
func TestHelpAndErrorsAreTranslated(t *testing.T) {
	translations := docs.Translations("zh")
	used := libraryTexts()

	scan := scanErrors(t)
	for _, mistake := range scan.mistakes {
		t.Error(mistake)
	}
	errorKeys := slices.DeleteFunc(slices.Concat(scan.formats, scan.typeFormats), needsNoEntry)
	for _, text := range append(helpTexts(newRoot(&cli.App{})), errorKeys...) {
		if _, ok := used[text]; ok {
			continue
		}
		used[text] = ""
		if translations[text] == "" {
			t.Errorf("no translation: %q", text)
		}
	}
	for english, chinese := range translations {
		if _, ok := used[english]; !ok {
			t.Errorf("nothing says: %q", english)
		}
		for i := range docs.Verb().FindAllString(english, -1) {
			if !strings.Contains(chinese, fmt.Sprintf("{%d}", i+1)) {
				t.Errorf("the translation of %q leaves out {%d}", english, i+1)
			}
		}
	}
}

// libraryTexts returns the entries that have no format in our code.
func libraryTexts() map[string]string {
	texts := map[string]string{}
	docs.Decode("zh/translations/libraries.yaml", &texts)
	return texts
}

var hasWords = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[a-z]{2,}.*[a-z]{2,}|[a-z]{4,}`) })

// needsNoEntry reports whether the errors of key come out right without an entry.
func needsNoEntry(key string) bool {
	if strings.HasPrefix(key, "(") { // A type without entries is shown as it is.
		_, format, _ := strings.Cut(key, ") ")
		return !strings.Contains(format, "%w") && !hasWords().MatchString(docs.Verb().ReplaceAllString(format, ""))
	}
	// A format with a value needs one even without words, or it could pass for another.
	return strings.Trim(strings.ReplaceAll(key, "%w", ""), ":; \n") == ""
}

// helpTexts returns each paragraph of the help of cmd and its subcommands.
func helpTexts(cmd *cobra.Command) []string {
	var texts []string
	add := func(text string) {
		for paragraph := range strings.SplitSeq(text, "\n\n") {
			if paragraph != "" {
				texts = append(texts, strings.Join(strings.Fields(paragraph), " "))
			}
		}
	}
	add(cmd.Short)
	add(cmd.Long)
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { add(flag.Usage) })
	for _, sub := range cmd.Commands() {
		texts = append(texts, helpTexts(sub)...)
	}
	return texts
}

// sample returns an error that format makes. Each %w in it wraps cause.
func sample(format string, cause error) error {
	var args []any
	for _, verb := range docs.Verb().FindAllString(format, -1) {
		switch verb[len(verb)-1] {
		case 'd':
			args = append(args, 7)
		case 'w':
			args = append(args, cause)
		default:
			args = append(args, "X")
		}
	}
	return fmt.Errorf(format, args...)
}

func inChinese(err error) string { return docs.TranslateError("zh", err, error.Error) }

var errorCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:errors\.New|fmt\.Errorf)\(("(?:[^"\\]|\\.)*")[,)]`)
})

// The errors of a library have the same Go types as ours, so only the words differ.
func TestNoFormatMatchesALibrarysError(t *testing.T) {
	listed := libraryTexts()
	for _, p := range slices.DeleteFunc(commandPackages(t), goPackage.isOurs) {
		for _, format := range libraryFormats(t, p) {
			err := sample(format, errors.New("CAUSE"))
			if listed[format] == "" && inChinese(err) != err.Error() {
				t.Errorf("%q of %s becomes %q; give our format more words", format, p.ImportPath, inChinese(err))
			}
		}
	}
}

func libraryFormats(t *testing.T, p goPackage) []string {
	var formats []string
	for _, name := range p.GoFiles {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(source)) {
			if !strings.Contains(line, "rror") { // The pattern is slow on this much text.
				continue
			}
			for _, match := range errorCall().FindAllStringSubmatch(line, -1) {
				format, _ := strconv.Unquote(match[1]) // One in a comment may not be valid Go.
				formats = append(formats, format)
			}
		}
	}
	return formats
}
