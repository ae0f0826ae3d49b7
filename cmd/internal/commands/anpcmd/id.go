package anpcmd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/mcp/httpserve"
)

func newID(app *cli.App) *cobra.Command {
	var file, typedHub string
	var asJSON, document bool
	cmd := &cobra.Command{
		Use:   "id",
		Short: "Make or show a did:wba identity",
		Example: `  protocols anp id new --id me.json
  protocols anp id show --id me.json`,
	}
	cmd.PersistentFlags().StringVar(&file, "id", "", "the identity's `file` (default: yours, in your data folder)")

	create := &cobra.Command{
		Use:   "new [HOST[/PATH]]",
		Short: "Make a key, and a DID bound to it",
		Long: `Make an Ed25519 key, and a DID whose document belongs on HOST. The default
is a free port on localhost. An existing file is never replaced.`,
		Example: `  protocols anp id new example.com/user/alice
  protocols anp id new --id alice.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			place := "localhost"
			if len(args) > 0 {
				place = args[0]
			}
			id, err := identityAt(place)
			if err != nil {
				return cli.Usagef("%w", err)
			}
			if err := save(app, id, file); err != nil {
				return cli.CannotRun(err)
			}
			return show(app, id, file, asJSON)
		},
	}
	existing := &cobra.Command{
		Use:   "show",
		Short: "Show the DID and where to publish its document",
		Example: `  protocols anp id show
  protocols anp id show --document > did.json
  protocols anp id show --document --hub hub.example.com > did.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var services []did.Service
			if cmd.Flags().Changed("hub") {
				if !document {
					return cli.Usagef("--hub needs --document")
				}
				_, service, err := locateHub(typedHub)
				if err != nil {
					return err
				}
				services = append(services, service)
			}
			id, err := identity.Load(app, file)
			if err != nil {
				return err
			}
			if document {
				app.Printf("%s", id.Document(services...))
				return nil
			}
			return show(app, id, file, asJSON)
		},
	}
	existing.Flags().BoolVar(&document, "document", false, "print the signed DID document, which is public")
	existing.Flags().StringVar(&typedHub, "hub", "", "name the hub at this `address` in the document, so that agents on other hubs can reach you")
	cli.JSONFlag(create, &asJSON)
	cli.JSONFlag(existing, &asJSON)
	cmd.AddCommand(create, existing)
	return cmd
}

// identityAt makes an identity for a place such as example.com/user/alice.
func identityAt(place string) (*did.Identity, error) {
	if strings.HasPrefix(place, "did:") {
		return nil, errors.New("give the host and path, such as example.com/user/alice; the DID is made from them")
	}
	place = strings.TrimPrefix(strings.TrimPrefix(place, "https://"), "http://")
	parts := strings.Split(strings.TrimRight(place, "/"), "/")
	host := strings.ToLower(parts[0])
	if host == "localhost" {
		listener, err := httpserve.Listen("0", nil)
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		host = identity.HostOf(listener)
	}
	return did.New(host, parts[1:]...)
}

func save(app *cli.App, id *did.Identity, file string) error {
	file, err := identity.File(file)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(file), 0o700)
	}
	if err != nil {
		return err
	}
	err = id.Save(file)
	if errors.Is(err, fs.ErrExist) {
		return cli.Hint(fmt.Errorf("%s exists, and a key is never replaced", file), app.Text("anp.hint.exists"))
	}
	return err
}

func show(app *cli.App, id *did.Identity, file string, asJSON bool) error {
	url := id.Origin() + id.DocumentPath()
	flag := ""
	if file != "" {
		flag = ` --id "` + file + `"` // Every shell understands double quotes.
	}
	file, _ = identity.File(file) // It cannot fail: the file has just been used.
	if asJSON {
		return app.JSON(map[string]string{"did": id.DID, "url": url, "file": file})
	}
	app.Printf("%s\n", id.DID)
	app.Say("anp.id.key", "file", file)
	if fetch.IsLocalhost(id.Host()) {
		app.Say("anp.id.local", "url", url)
	} else {
		app.Say("anp.id.publish", "url", url, "flag", flag)
	}
	return nil
}
