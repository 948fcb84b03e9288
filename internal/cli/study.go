package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/images/study"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

// studyPlan is what a new study is made from.
type studyPlan struct {
	choice   promptChoice
	backends []string
	partial  bool
	options  []string
}

func (p *program) studyCommand() *cobra.Command {
	var (
		plan           studyPlan
		named, address string
		choosing       = pflag.NewFlagSet("", pflag.ContinueOnError)
	)
	folder := func() string { return cmp.Or(named, filepath.Join(p.config.Data, "study")) }
	cmd := &cobra.Command{
		Use:   "study",
		Short: "Render the same prompts on two back ends, and serve a blind survey of them",
		Long: "Renders the same prompts on two back ends, and serves a blind survey of them.\n" +
			"Once a study is made, this only serves it, and needs no database.",
		Example: "  winegraph study --backends openai,midjourney --published\n  winegraph study results\n  winegraph study export > answers.csv",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			plan.options = []string{}
			choosing.VisitAll(func(flag *pflag.Flag) {
				if flag.Changed {
					plan.options = append(plan.options, "--"+flag.Name+"="+flag.Value.String())
				}
			})
			if !study.Exists(folder()) {
				if err := p.makeStudy(ctx, plan, folder()); err != nil {
					return err
				}
			}
			opened, err := study.Open(ctx, folder())
			if err != nil {
				return err
			}
			if plan.backends != nil && !slices.EqualFunc(plan.backends, opened.Backends[:], func(a, b string) bool { return kg.Fold(a) == kg.Fold(b) }) {
				return kg.Errorf(kg.Conflict, "%s holds a study of %s and %s; give a new one another --study folder", folder(), opened.Backends[0], opened.Backends[1])
			}
			if len(plan.options) > 0 && opened.Options == nil {
				fmt.Fprintf(p.errOut, "%s holds a study already, so %s has no effect\n", folder(), strings.Join(plan.options, " "))
			} else if len(plan.options) > 0 && !slices.Equal(plan.options, opened.Options) {
				return kg.Errorf(kg.Conflict, "%s holds a study that was made with other options (%s); leave yours out, or give a new study another --study folder",
					folder(), cmp.Or(strings.Join(opened.Options, " "), "none"))
			}
			return app.ServeSurvey(ctx, opened, address, p.log, func(listening net.Addr) {
				fmt.Fprintf(p.errOut, "Serving the study in %s: %d prompts, set 1 by %s and set 2 by %s\n  Survey  %s/\n",
					folder(), len(opened.Briefs), opened.Backends[0], opened.Backends[1], baseURL(listening))
			})
		},
	}
	plan.choice.addFlags(choosing)
	cmd.Flags().AddFlagSet(choosing)
	cmd.Flags().Lookup("each").Hidden = true
	cmd.Flags().Lookup("count").Usage = "`number` of prompts (default 20)"
	cmd.PersistentFlags().StringVar(&named, "study", "", "the study's `folder` (default study in the data folder)")
	cmd.Flags().StringSliceVar(&plan.backends, "backends", nil, "the two back ends to compare, as `one,other`")
	cmd.Flags().BoolVar(&plan.partial, "partial", false, "leave out the prompts that lack an image, such as refused ones")
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:8090", "`host:port` for the survey")
	p.addImageFlags(cmd)
	cmd.AddCommand(
		answersCommand("export", "Write the answers as CSV, a row for each participant", folder,
			func(of *study.Study, responses []study.Response) error { return of.WriteCSV(p.out, responses) }),
		answersCommand("results", "Compute the study's tables", folder, p.printStudyResults),
	)
	return cmd
}

func answersCommand(name, short string, folder func() string, show func(*study.Study, []study.Response) error) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		opened, err := study.Open(cmd.Context(), folder())
		if err != nil {
			return err
		}
		responses, err := opened.Responses()
		if err != nil {
			return err
		}
		return show(opened, responses)
	}}
}

func (p *program) printStudyResults(of *study.Study, responses []study.Response) error {
	results := of.Results(responses)
	if p.json {
		return p.printJSON(results)
	}
	for _, result := range results {
		if _, err := fmt.Fprintln(p.out, result); err != nil {
			return err
		}
	}
	return nil
}

func (p *program) makeStudy(ctx context.Context, plan studyPlan, folder string) error {
	if len(plan.backends) != 2 || kg.Fold(plan.backends[0]) == kg.Fold(plan.backends[1]) {
		return kg.Errorf(kg.Invalid, "name two back ends to compare, such as --backends openai,midjourney")
	}
	if plan.choice.count > study.MaxBriefs {
		return kg.Errorf(kg.LimitExceeded, "a study has up to %d prompts", study.MaxBriefs)
	}
	plan.choice.input.EachWine = !plan.choice.published && !plan.choice.method.Gate && plan.choice.input.Note == ""
	return p.withImages(ctx, func(a *app.App) (err error) {
		var backends [2]*kg.ImageBackend
		for set, name := range plan.backends {
			if backends[set], err = a.Images.Backend(ctx, name); err != nil {
				return err
			}
		}
		prompts, err := plan.choice.compose(ctx, a, nil)
		if err != nil {
			return err
		}
		design := study.Design{Aspect: imagegen.Aspect(prompts[0].Aspect), Briefs: make([]study.Brief, len(prompts)), Options: plan.options}
		for set, backend := range backends {
			hashes, err := p.renderSet(ctx, a, prompts, backend)
			if err != nil {
				return err
			}
			design.Backends[set] = backend.Name
			for i, hash := range hashes {
				design.Briefs[i].Text, design.Briefs[i].Images[set] = prompts[i].Text, hash
			}
		}
		design.Briefs = slices.DeleteFunc(design.Briefs, func(brief study.Brief) bool { return slices.Contains(brief.Images[:], "") })
		if lacking := len(prompts) - len(design.Briefs); lacking > 0 && (!plan.partial || len(design.Briefs) == 0) {
			return kg.Errorf(kg.Unavailable, "%d of %d prompts lack an image; run this again to carry on, or with --partial to leave them out", lacking, len(prompts))
		}
		_, err = study.Create(ctx, folder, design, a.Blobs)
		return err
	})
}

// renderSet gives the hash of each prompt's image, or nothing where it has none.
func (p *program) renderSet(ctx context.Context, a *app.App, prompts []*kg.Prompt, backend *kg.ImageBackend) ([]string, error) {
	renderings, err := p.render(ctx, a, prompts, backend, false)
	if err != nil {
		return nil, err
	}
	hashes := make([]string, len(prompts))
	var toPaste []*kg.Prompt
	for i, r := range renderings {
		switch r.State {
		case kg.RenderingDone:
			image, err := store.Get[kg.Image](ctx, a.Store.Reader, kg.KindImage, r.ImageID)
			if err != nil {
				return nil, err
			}
			hashes[i] = image.Hash
		case kg.RenderingManual:
			toPaste = append(toPaste, prompts[i])
		default:
			fmt.Fprintf(p.errOut, "%s on %s: %s\n", r.PromptID, backend.Name, r.Message)
		}
	}
	if len(toPaste) > 0 {
		return hashes, p.askForUploads(toPaste, backend)
	}
	return hashes, nil
}
