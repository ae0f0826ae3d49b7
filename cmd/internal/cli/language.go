package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
)

// addLanguage adds --lang to root, and makes the help follow it.
func (a *App) addLanguage(root *cobra.Command) {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), displayLanguage())
	a.Lang = cmp.Or(a.Lang, languageOf(locale), "en")
	root.PersistentFlags().Var(languageFlag{a}, "lang", "the language of help, narration, hints and errors; the default follows the locale")
	_ = root.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(docs.Languages, cobra.ShellCompDirectiveNoFileComp))

	showHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if a.Lang != "en" {
			a.translateHelp(cmd)
		}
		showHelp(cmd, args)
	})
}

// languageOf returns the course's language for a name such as zh or zh_CN.UTF-8,
// or "" if it has none.
func languageOf(name string) string {
	for _, lang := range docs.Languages {
		if strings.HasPrefix(strings.ToLower(name), lang) {
			return lang
		}
	}
	return ""
}

// languageFlag is the value of --lang.
type languageFlag struct{ app *App }

func (f languageFlag) String() string { return f.app.Lang }
func (f languageFlag) Type() string   { return strings.Join(docs.Languages, "|") }

func (f languageFlag) Set(value string) error {
	lang := languageOf(value)
	if lang == "" {
		return errors.New("the course is in en and zh")
	}
	f.app.Lang = lang
	f.app.langGiven = true
	return nil
}

// helpWidth is where a translated paragraph is broken. The English ones are broken by hand.
const helpWidth = 80

// usageHeadings matches the English that cobra writes around our help texts.
const usageHeadings = `Usage:|Aliases:|Examples:|Available Commands:|Global Flags:|Flags:|for more information about a command\.|Use "`

// translateHelp replaces the texts that the help of cmd shows.
func (a *App) translateHelp(cmd *cobra.Command) {
	translate := func(text string) string { return docs.TranslateHelp(a.Lang, text) }
	cmd.Short = translate(cmd.Short)
	cmd.Long = strings.Join(term.Wrap(translate(cmd.Long), helpWidth), "\n")
	for _, sub := range cmd.Commands() {
		sub.Short = translate(sub.Short)
	}
	cobra.AddTemplateFunc("translatedFlags", a.translatedFlags)
	template := strings.ReplaceAll(cmd.UsageTemplate(), ".FlagUsages", " | translatedFlags")
	cmd.SetUsageTemplate(regexp.MustCompile(usageHeadings).ReplaceAllStringFunc(template, translate))
}

// translatedFlags lists flags as cobra does. Cobra's own list counts bytes, so
// its columns would not line up in Chinese.
func (a *App) translatedFlags(flags *pflag.FlagSet) string {
	var names, usages []string
	width := 0
	flags.VisitAll(func(flag *pflag.Flag) {
		translated := *flag
		translated.Usage = docs.TranslateHelp(a.Lang, flag.Usage)
		valueName, usage := pflag.UnquoteUsage(&translated)
		if !slices.Contains([]string{"", "false", "0", "0s", "[]"}, flag.DefValue) {
			usage += a.Text("cli.default", "value", flag.DefValue)
		}
		name := "      --" + flag.Name + " " + valueName
		if flag.Shorthand != "" {
			name = "  -" + flag.Shorthand + ", --" + flag.Name + " " + valueName
		}
		names = append(names, name)
		usages = append(usages, usage)
		width = max(width, term.Width(name))
	})
	var list strings.Builder
	for i, name := range names {
		fmt.Fprintln(&list, term.Pad(name, width+2), usages[i])
	}
	return list.String()
}
