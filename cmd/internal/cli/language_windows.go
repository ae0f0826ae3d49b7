package cli

import "golang.org/x/sys/windows"

// displayLanguage returns the language of Windows itself, such as zh-CN. Windows has no LANG.
func displayLanguage() string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 {
		return ""
	}
	return languages[0]
}
