package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search/meaning"
	"github.com/winegraph/winegraph/kg"
)

func (p *program) addNeuralFlags(flags *pflag.FlagSet) {
	c := &p.config.Neural
	flags.StringVar(&c.Worker.Path, "torch-worker", "", "`path` of winegraph-torch (default beside winegraph, or on PATH)")
	flags.StringVar(&c.Worker.Device, "torch-device", "auto", "`device` for neural models: auto, cpu or cuda")
	flags.IntVar(&c.Worker.Threads, "torch-threads", 0, "most `cores` that a neural worker uses (default all)")
	flags.StringVar(&c.Vectors, "vectors", "", "`file` of word vectors for han-glove and lstm-glove (default Stanford's GloVe)")
	flags.StringVar(&c.Hub.Folder, "hub-folder", "", "`folder` for downloads from Hugging Face (default in your cache folder)")
}

func (p *program) embedCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "embed",
		Short: "Embed every review, so that search, similar and ask can go by meaning",
		Long: "Embeds the reviews that have no embedding yet. If it is interrupted, it goes on where it stopped.\n" +
			"Afterwards a running server embeds new and edited reviews by itself.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error { return p.embed(cmd.Context(), a) })
		},
	}
}

func (p *program) curvesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "curves MODEL...",
		Short:   "Chart the learning curves of trained neural models, as SVG",
		Example: "  winegraph curves han han-glove > curves.svg",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error { return p.curves(cmd.Context(), a, names) })
		},
	}
}

func (p *program) embed(ctx context.Context, a *app.App) error {
	job, err := a.Search.Meaning.Submit(ctx)
	if err == nil {
		job, err = p.Finish(ctx, a, job)
	}
	if err != nil {
		return err
	}
	var result meaning.Result
	if err := json.Unmarshal([]byte(job.Result), &result); err != nil {
		return fmt.Errorf("read the result of job %s: %w", job.ID, err)
	}
	if p.json {
		return p.printJSON(result)
	}
	_, err = fmt.Fprintf(p.out, "Embedded %s reviews with %s. Every note now has an embedding.\n", count(result.Embedded), result.Encoder)
	return err
}

func (p *program) curves(ctx context.Context, a *app.App, names []string) error {
	trained, err := a.Store.Models(ctx)
	if err != nil {
		return err
	}
	chosen := make([]*kg.Model, len(names))
	for i, name := range names {
		assignments, err := registry.Named(trained, name)
		if err != nil {
			return err
		}
		chosen[i] = assignments[0].Model
	}
	svg, err := registry.CurvesSVG(chosen...)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(p.out, svg)
	return err
}
