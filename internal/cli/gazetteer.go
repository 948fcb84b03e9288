package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

func (p *program) gazetteerCommand() *cobra.Command {
	var remove bool
	cmd := &cobra.Command{
		Use:   "gazetteer [FILE]",
		Short: "Add your own places and grapes to those that winegraph knows",
		Long: "With a file, it replaces the graph's own list, and works out every wine's facts again.\n" +
			"With none, it prints that list. docs/gazetteer.md describes the format.",
		Example: "  winegraph gazetteer mine.txt\n  winegraph gazetteer > mine.txt\n  winegraph gazetteer --remove",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch ctx := cmd.Context(); {
			case remove && len(args) > 0:
				return kg.Errorf(kg.Invalid, "give a file or --remove, not both")
			case remove:
				return p.setGazetteer(ctx, "")
			case len(args) == 0:
				return p.printGazetteer(ctx)
			default:
				list, err := readGazetteer(args[0])
				if err != nil {
					return err
				}
				return p.setGazetteer(ctx, list)
			}
		},
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "go back to the built-in lists alone")
	return cmd
}

func readGazetteer(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", kg.Errorf(kg.Invalid, "%v", err)
	}
	defer file.Close()
	list, err := io.ReadAll(transform.NewReader(io.LimitReader(file, 2*gazetteer.MaxFileBytes+2), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return "", fmt.Errorf("read %s: %w", path, err)
	}
	_, err = gazetteer.Extended(string(list))
	return string(list), err
}

func (p *program) setGazetteer(ctx context.Context, list string) error {
	return p.withApp(ctx, app.Fill, func(a *app.App) error {
		if err := a.Facts.SetOwnGazetteer(ctx, list); err != nil {
			return err
		}
		return a.CatchUp(ctx, p)
	})
}

func (p *program) printGazetteer(ctx context.Context) error {
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		list, err := a.Facts.OwnGazetteer(ctx)
		if err == nil {
			_, err = io.WriteString(p.out, list)
		}
		return err
	})
}
