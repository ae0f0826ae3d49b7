// Package download saves the files that a peer sends, such as a tool's image or
// an agent's artifact.
//
// The peer chooses the file's name, so the name cannot be trusted. [Save] writes
// only inside the folder that the user named, and never replaces a file.
package download

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/safefile"
)

// maxName is the length of the longest name, in bytes. File systems allow 255.
const maxName = 200

// maxNumber is the last number that is added to a name. After it we add random
// letters, because trying every number would take very long for many files.
const maxNumber = 100

// Flag adds --save to cmd.
func Flag(cmd *cobra.Command, folder *string) {
	cmd.Flags().StringVar(folder, "save", "", "save the files in the result to this `folder`")
}

// CheckFolder fails if no file could be saved in the folder of --save, which may be
// empty. Call it before the work whose files would be lost.
func CheckFolder(folder string) error {
	if folder == "" {
		return nil
	}
	// The folder is made only when there is a file for it, so try its nearest parent.
	existing := folder
	for isMissing(existing) && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
	}
	draft, err := safefile.NewDraft(filepath.Join(existing, "file"), 1)
	if err != nil {
		return cli.CannotRun(fmt.Errorf("--save cannot write in %s: %w", folder, errors.Unwrap(err)))
	}
	draft.Discard()
	return nil
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// Save writes data to a new file in folder, and returns the file's path. It
// makes the folder if need be.
//
// name is what the peer calls the file, and may be a path, a URI or empty.
// mediaType gives the extension if the name has none. If "chart.png" exists
// already, the new file is "chart-2.png".
func Save(folder, name, mediaType string, data []byte) (string, error) {
	name = safeName(name)
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if extension == "" {
		extension = extensionOf(mediaType)
	}

	target := filepath.Join(folder, stem+extension)
	for number := 2; ; number++ {
		err := safefile.Create(target, data, 0o644)
		if err == nil {
			return target, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		suffix := strconv.Itoa(number)
		if number > maxNumber {
			suffix = rand.Text()[:8]
		}
		target = filepath.Join(folder, stem+"-"+suffix+extension)
	}
}

// safeName returns the last element of name, made safe on every system.
func safeName(name string) string {
	u, err := url.Parse(name)
	isURI := err == nil && u.Path != "" && (u.Scheme != "" || strings.Contains(u.RawQuery, "="))
	if isURI { // Its query is no part of the name, and may hold a credential.
		name = u.Path
	}
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	name = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name)
	if len(name) > maxName {
		name = strings.ToValidUTF8(name[len(name)-maxName:], "") // The end has the extension.
	}
	// A leading dot would hide the file, or make it a config file such as ".env".
	// A leading dash would make it look like a flag.
	name = strings.Trim(name, ".- ")
	if !filepath.IsLocal(name) { // It is empty, or a Windows device such as "NUL".
		return "file"
	}
	return name
}

// usualExtensions settles the media types that have several extensions.
var usualExtensions = map[string]string{
	"application/octet-stream": ".bin",
	"audio/mpeg":               ".mp3",
	"audio/wav":                ".wav",
	"image/jpeg":               ".jpg",
	"text/html":                ".html",
	"text/plain":               ".txt",
}

func extensionOf(mediaType string) string {
	mediaType, _, _ = mime.ParseMediaType(mediaType) // An invalid type has no extension.
	if extension, ok := usualExtensions[mediaType]; ok {
		return extension
	}
	extensions, _ := mime.ExtensionsByType(mediaType)
	if len(extensions) == 0 {
		return ""
	}
	return extensions[0]
}
