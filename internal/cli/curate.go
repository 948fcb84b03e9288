package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/user"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog/curation"
	"github.com/winegraph/winegraph/kg"
)

// correction makes one, from a command's arguments.
type correction func(ctx context.Context, s *curation.Service, by curation.Request, args []kg.ID) (curation.Done, error)

func (p *program) curateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "curate", Short: "Correct the graph: merge, split, edit and rename",
		Long: "Each correction outlasts later imports, is logged, and can be undone. `winegraph duplicates`, `match` and `cypher` find IDs.",
	}
	cmd.AddCommand(
		p.correcting(&cobra.Command{
			Use: "merge KEEP OTHER...", Short: "Make one of several wines, wineries, tasters or publications", Args: cobra.MinimumNArgs(2),
		}, func(ctx context.Context, s *curation.Service, by curation.Request, args []kg.ID) (curation.Done, error) {
			return s.Merge(ctx, by, args[0], args[1:])
		}),
		p.correcting(&cobra.Command{
			Use: "differ ID ID...", Short: "Note that no two of some wines, or wineries, are one", Args: cobra.MinimumNArgs(2),
		}, func(ctx context.Context, s *curation.Service, by curation.Request, args []kg.ID) (curation.Done, error) {
			return s.MarkDifferent(ctx, by, args)
		}),
		p.correcting(&cobra.Command{
			Use: "rename ID NAME", Short: "Rename a winery, region, variety, taster or publication", Args: cobra.ExactArgs(2),
		}, func(ctx context.Context, s *curation.Service, by curation.Request, args []kg.ID) (curation.Done, error) {
			return s.RenameTerm(ctx, by, args[0], string(args[1]))
		}),
		p.correcting(&cobra.Command{
			Use: "undo CURATION", Short: "Take a correction back", Args: cobra.ExactArgs(1),
		}, func(ctx context.Context, s *curation.Service, by curation.Request, args []kg.ID) (curation.Done, error) {
			return s.Undo(ctx, by, args[0])
		}),
		p.splitCommand(), p.curateWineCommand(), p.curateDescriptorsCommand(), p.listCurationsCommand(),
	)
	return cmd
}

func (p *program) splitCommand() *cobra.Command {
	var spelling string
	cmd := p.correcting(&cobra.Command{
		Use: "split ID [REVIEW...]", Short: "Take reviews out of a wine, or a spelling out of a winery", Args: cobra.MinimumNArgs(1),
		Long: "The part becomes a node of its own, and the two are marked as different.\n" +
			"Given only the ID of a wine or winery that was merged away, it takes that one out again.",
	}, func(ctx context.Context, s *curation.Service, by curation.Request, args []kg.ID) (curation.Done, error) {
		return s.Split(ctx, by, args[0], curation.Part{ReviewIDs: args[1:], Spelling: spelling})
	})
	cmd.Flags().StringVar(&spelling, "spelling", "", "the winery's `name` or alias to take out")
	return cmd
}

func (p *program) curateDescriptorsCommand() *cobra.Command {
	var add, remove []string
	cmd := p.correcting(&cobra.Command{
		Use: "descriptors REVIEW", Short: "Add descriptors to a review, or remove them", Args: cobra.ExactArgs(1),
		Example: "  winegraph curate descriptors review_5f1c0a9be2d47c13 --add cassis,cedar --remove rose",
	}, func(ctx context.Context, s *curation.Service, by curation.Request, args []kg.ID) (curation.Done, error) {
		return s.UpdateDescriptors(ctx, by, args[0], add, remove)
	})
	cmd.Flags().StringSliceVar(&add, "add", nil, "`descriptors` to add")
	cmd.Flags().StringSliceVar(&remove, "remove", nil, "`descriptors` to remove")
	return cmd
}

func (p *program) curateWineCommand() *cobra.Command {
	var (
		given               kg.Statement
		vintage             int
		alcohol             float64
		country, style, sku string
		regions, unset      []string
		scales              [len(kg.Scales)]float64
	)
	cmd := &cobra.Command{
		Use: "wine ID", Short: "Set facts of a wine, whatever its rows say", Args: cobra.ExactArgs(1),
		Example: "  winegraph curate wine wine_5f1c0a9be2d47c13 --vintage 2016 --regions Pauillac --unset style",
	}
	flags := cmd.Flags()
	flags.StringVar(&given.Title, "title", "", "its `title`")
	flags.StringVar(&given.Winery, "winery", "", "its winery's `name`")
	flags.StringVar(&given.Designation, "designation", "", "the `name` of its vineyard or cuvée")
	flags.IntVar(&vintage, "vintage", 0, "its `year`")
	flags.BoolVar(&given.NonVintage, "non-vintage", false, "it has no vintage")
	flags.StringSliceVar(&given.Varieties, "varieties", nil, "its `grapes`")
	flags.StringVar(&country, "country", "", "its `country`")
	flags.StringSliceVar(&regions, "regions", nil, "its `places` within the country, from the widest to the narrowest")
	flags.StringVar(&style, "style", "", fmt.Sprintf("its `style`, of %v", kg.Styles()))
	flags.Float64Var(&alcohol, "alcohol", 0, "its `percent` by volume")
	flags.StringVar(&sku, "sku", "", "a shop's `ID` to add to those that it has")
	for i, scale := range kg.Scales {
		flags.Float64Var(&scales[i], scale.Name(), 0, "its "+scale.Name()+", as a `number` from 0 to 1")
	}
	flags.StringSliceVar(&unset, "unset", nil, "`facts` that a curator has set, to take back")
	return p.correcting(cmd, func(ctx context.Context, s *curation.Service, by curation.Request, args []kg.ID) (curation.Done, error) {
		edit := curation.WineEdit{Statement: given, Unset: unset}
		for _, name := range curation.WineInputs() {
			if flags.Changed(strings.Replace(name, "nonVintage", "non-vintage", 1)) {
				edit.Set = append(edit.Set, name)
			}
		}
		if flags.Changed("vintage") {
			edit.Vintage = &vintage
		}
		if flags.Changed("alcohol") {
			edit.Alcohol = &alcohol
		}
		for i, value := range edit.Taste.Values() {
			if flags.Changed(kg.Scales[i].Name()) {
				*value = &scales[i]
			}
		}
		edit.Style, edit.SKUs, edit.Origin = kg.Style(strings.ToUpper(style)), []string{sku}, kg.PathOf(country, regions)
		return s.UpdateWine(ctx, by, args[0], edit)
	})
}

// correcting has a command make a correction, as the system's user, and print it.
func (p *program) correcting(cmd *cobra.Command, correct correction) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
			done, err := correct(cmd.Context(), a.Curation, curation.Request{By: systemUser()}, kg.Strings[kg.ID](args))
			switch {
			case err != nil:
				return err
			case p.json:
				return p.printJSON(done.Curation)
			case done.UndoneAt != nil:
				_, err = fmt.Fprintf(p.out, "Undone: %s\n", done.Summary)
			default:
				_, err = fmt.Fprintf(p.out, "%s\nThe result is %s. To take it back: winegraph curate undo %s\n", done.Summary, done.NodeIDs[0], done.ID)
			}
			return err
		})
	}
	return cmd
}

// systemUser is a number in a container whose user has no name.
func systemUser() string {
	current, _ := user.Current()
	return cmp.Or(cmp.Or(current, &user.User{}).Username, fmt.Sprint("user ", os.Getuid()))
}
