package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/ml/eval/table"
)

const whenHelp = "a time from now (90d, 12h), a date (2030-01-31, UTC), now or never"

func (p *program) keysCommand() *cobra.Command {
	list := func(cmd *cobra.Command, _ []string) error {
		return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
			keys, err := access.List(cmd.Context(), a.Store.Reader)
			if err != nil {
				return err
			}
			return p.printKeys(keys...)
		})
	}
	keys := &cobra.Command{Use: "keys", Short: "Make, list, expire and revoke API keys", Args: cobra.NoArgs, RunE: list}
	keys.AddCommand(p.createKeyCommand(), &cobra.Command{
		Use: "list", Short: "List the keys, without their secrets", Args: cobra.NoArgs, RunE: list,
	}, &cobra.Command{
		Use: "revoke NAME|ID", Short: "End a key for good, on every replica within a second", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return p.changeKey(cmd.Context(), func(a *app.App) (*access.Key, error) { return access.Revoke(cmd.Context(), a.Store, args[0]) })
		},
	}, &cobra.Command{
		Use: "expire NAME|ID [WHEN]", Short: "Set when a key ends: " + whenHelp, Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			expiry, err := parseExpiry(append(args, "now")[1], time.Now())
			if err != nil {
				return err
			}
			return p.changeKey(cmd.Context(), func(a *app.App) (*access.Key, error) { return access.Expire(cmd.Context(), a.Store, args[0], expiry) })
		},
	})
	return keys
}

func (p *program) createKeyCommand() *cobra.Command {
	var (
		names   []string
		expires string
	)
	cmd := &cobra.Command{
		Use: "create NAME", Short: "Make a key, and print its secret this once", Args: cobra.ExactArgs(1),
		Example: "  winegraph keys create shop --scopes write,images --expires 90d",
		RunE: func(cmd *cobra.Command, args []string) error {
			scopes, err := access.ParseScopes(names)
			if err != nil {
				return err
			}
			expiry, err := parseExpiry(expires, time.Now())
			if err != nil {
				return err
			}
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				key, secret, err := access.Issue(cmd.Context(), a.Store, args[0], scopes, expiry)
				if err != nil {
					return err
				}
				if p.json {
					return p.printJSON(showKey(key, secret))
				}
				fmt.Fprintf(p.errOut, "Made the key %q with the scopes %v. Keep its secret; only a hash is stored.\n", key.Name, key.Scopes)
				_, err = fmt.Fprintln(p.out, secret)
				return err
			})
		},
	}
	cmd.Flags().StringSliceVar(&names, "scopes", []string{string(access.Read)}, fmt.Sprintf("its `scopes`, of %v", access.Scopes()))
	cmd.Flags().StringVar(&expires, "expires", "never", "`when` it ends: "+whenHelp)
	return cmd
}

func (p *program) changeKey(ctx context.Context, change func(*app.App) (*access.Key, error)) error {
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		key, err := change(a)
		if err != nil {
			return err
		}
		return p.printKeys(key)
	})
}

type shownKey struct {
	access.Key
	State  access.State `json:"state"`
	Secret string       `json:"key,omitempty"`
}

func showKey(key *access.Key, secret string) shownKey {
	shown := shownKey{*key, key.State(), secret}
	shown.Hash = ""
	return shown
}

func (p *program) printKeys(keys ...*access.Key) error {
	listed := table.Table{Title: "Keys", Columns: []string{"name", "ID", "scopes", "state", "made", "expires"}}
	for _, key := range keys {
		if p.json {
			if err := p.printJSON(showKey(key, "")); err != nil {
				return err
			}
			continue
		}
		expires := "never"
		if key.ExpiresAt != nil {
			expires = key.ExpiresAt.UTC().Format(time.RFC3339)
		}
		scopes := strings.Trim(fmt.Sprint(key.Scopes), "[]")
		listed.Rows = append(listed.Rows, []any{key.Name, string(key.ID), scopes, string(key.State()), key.CreatedAt.Format(time.DateOnly), expires})
	}
	if p.json {
		return nil
	}
	return p.printTables(listed)
}

// parseExpiry returns nil for never.
func parseExpiry(text string, now time.Time) (*time.Time, error) {
	now = now.UTC()
	switch strings.ToLower(text) {
	case "never":
		return nil, nil
	case "now":
		return &now, nil
	}
	if number, inDays := strings.CutSuffix(strings.ToLower(text), "d"); inDays {
		if days, err := strconv.ParseUint(number, 10, 16); err == nil {
			return new(now.AddDate(0, 0, int(days))), nil
		}
	}
	if span, err := time.ParseDuration(strings.ToLower(text)); err == nil {
		return new(now.Add(span)), nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if moment, err := time.Parse(layout, text); err == nil {
			return new(moment.UTC()), nil
		}
	}
	return nil, fmt.Errorf("%q is not %s", text, whenHelp)
}
