package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
)

func (p *program) addImageFlags(cmd *cobra.Command) {
	cmd.PersistentFlags().StringVar(&p.config.Plugins, "plugins", "", "`folder` of further image back ends (default plugins in the data folder)")
	cmd.Flags().IntVar(&p.config.ImagesPerDay, "images-per-day", app.DefaultImagesPerDay, "the most paid `images` in a day")
}

func (p *program) imagesCommand() *cobra.Command {
	var (
		choice       promptChoice
		stored       []string
		name, folder string
		again        bool
	)
	cmd := &cobra.Command{
		Use:   "images [WINE...]",
		Short: "Make images of wines, a region, a grape or a note",
		Long: "Makes images, stores them in the graph, and writes copies to a folder. A WINE is an ID, or words of its title.\n" +
			"Run again, it orders only what is still missing.",
		Example: "  winegraph images --variety Riesling\n  winegraph images --region Rioja --each --count 5 --backend openai",
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, wines []string) error {
			ctx := cmd.Context()
			return p.withImages(ctx, func(a *app.App) error {
				backend, err := a.Images.Backend(ctx, name)
				if err != nil {
					return err
				}
				prompts, err := storedPrompts(ctx, a, stored)
				if err == nil && (len(stored) == 0 || len(wines) > 0) {
					var composed []*kg.Prompt
					composed, err = choice.compose(ctx, a, wines)
					prompts = append(prompts, composed...)
				}
				if err != nil {
					return err
				}
				renderings, err := p.render(ctx, a, prompts, backend, again)
				if err != nil {
					return err
				}
				if backend.Manual {
					return p.askForUploads(prompts, backend)
				}
				return p.saveImages(ctx, a, prompts, renderings, folder)
			})
		},
	}
	choice.addFlags(cmd.Flags())
	cmd.Flags().StringVar(&name, "backend", host.Poster, "`name` of the back end; see winegraph images backends")
	cmd.Flags().StringArrayVar(&stored, "prompt", nil, "`ID` of a stored prompt to render")
	cmd.Flags().BoolVar(&again, "again", false, "order new images, even where there is one or the last order's outcome is unknown")
	cmd.Flags().StringVar(&folder, "out", "images", "`folder` for copies of the images, or \"\" for none")
	p.addImageFlags(cmd)
	cmd.AddCommand(p.backendsCommand(), p.uploadImageCommand())
	return cmd
}

func storedPrompts(ctx context.Context, a *app.App, ids []string) (prompts []*kg.Prompt, err error) {
	for _, id := range ids {
		prompt, err := store.Get[kg.Prompt](ctx, a.Store.Reader, kg.KindPrompt, kg.ID(id))
		if err != nil {
			return nil, err
		}
		prompts = append(prompts, prompt)
	}
	return prompts, nil
}

// render orders images and sees their jobs to the end. It returns a rendering for each prompt.
func (p *program) render(
	ctx context.Context, a *app.App, prompts []*kg.Prompt, backend *kg.ImageBackend, again bool,
) ([]*kg.Rendering, error) {
	renderings, err := a.Images.Order(ctx, prompts, backend, again)
	if err != nil {
		return nil, err
	}
	var finished []kg.ID
	for _, r := range renderings {
		if r.State != kg.RenderingPending || slices.Contains(finished, r.JobID) {
			continue
		}
		finished = append(finished, r.JobID)
		job, err := p.Finish(ctx, a, &kg.Job{Identity: kg.Identity{ID: r.JobID}})
		switch {
		case ctx.Err() != nil:
			fmt.Fprintf(p.errOut, "The job %s is kept. This command, or a server with this back end, will carry on with it.\n", r.JobID)
			return nil, ctx.Err()
		case job == nil:
			return nil, err
		case err != nil:
			fmt.Fprintf(p.errOut, "%s: %v\n", backend.Name, err)
		}
	}
	if renderings, err = a.Images.Renderings(ctx, kg.IDsOf(renderings)); err == nil && len(renderings) < len(prompts) {
		err = kg.Errorf(kg.Conflict, "an image was deleted meanwhile; run this again")
	}
	return renderings, err
}

func (p *program) askForUploads(prompts []*kg.Prompt, backend *kg.ImageBackend) error {
	fmt.Fprintf(p.errOut, "Paste each prompt into %s, save the first variant, and run: winegraph images upload PROMPT_ID FILE\n\n", backend.Model)
	return p.printPrompts(prompts, imagegen.Dialect(backend.Dialect))
}

// imageOutcome is what became of one prompt.
type imageOutcome struct {
	Prompt  kg.ID             `json:"prompt"`
	Title   string            `json:"title"`
	State   kg.RenderingState `json:"state"`
	Reason  string            `json:"reason,omitempty"`
	Message string            `json:"message,omitempty"`
	Image   *kg.Image         `json:"image,omitempty"`
	File    string            `json:"file,omitempty"`
}

func (p *program) saveImages(ctx context.Context, a *app.App, prompts []*kg.Prompt, renderings []*kg.Rendering, folder string) (err error) {
	missing, advice := 0, ""
	for i, r := range renderings {
		outcome := imageOutcome{Prompt: r.PromptID, Title: prompts[i].Title, State: r.State, Reason: r.Reason, Message: r.Message}
		if r.State == kg.RenderingDone {
			if outcome.Image, outcome.File, err = copyImage(ctx, a, r.ImageID, prompts[i], folder); err != nil {
				return err
			}
		} else {
			missing++
			if r.Placed && r.Ticket == "" {
				advice = "; to pay again for one whose outcome is unknown, use --again --prompt ID"
			}
		}
		switch {
		case p.json:
			err = p.printJSON(outcome)
		case outcome.Image != nil:
			_, err = fmt.Fprintln(p.out, cmp.Or(outcome.File, outcome.Image.URL()))
		default:
			fmt.Fprintf(p.errOut, "%s %q: %s: %s\n", r.PromptID, outcome.Title, cmp.Or(r.Reason, string(r.State)), r.Message)
		}
		if err != nil {
			return err
		}
	}
	if missing > 0 {
		return kg.Errorf(kg.Unavailable, "%d of %d images are missing%s", missing, len(renderings), advice)
	}
	return nil
}

// copyImage writes an image under its title and hash, so that no other file is overwritten.
func copyImage(ctx context.Context, a *app.App, id kg.ID, prompt *kg.Prompt, folder string) (image *kg.Image, path string, err error) {
	if image, err = store.Get[kg.Image](ctx, a.Store.Reader, kg.KindImage, id); err != nil || folder == "" {
		return image, "", err
	}
	file, err := a.Blobs.Read(ctx, image.Hash)
	if err != nil {
		return nil, "", fmt.Errorf("read the file of image %s: %w", id, err)
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, "", err
	}
	name := strings.Join(strings.Fields(fmt.Sprintf("%.50s %.8s", kg.Fold(prompt.Title), image.Hash)), "-")
	if image.Signed {
		if err := os.WriteFile(filepath.Join(folder, name+".xmp"), images.DisclosureOf(image, prompt).XMP(), 0o644); err != nil {
			return nil, "", err
		}
	}
	path = filepath.Join(folder, name+image.Extension())
	return image, path, os.WriteFile(path, file, 0o644)
}

func (p *program) backendsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backends",
		Short: "List the image back ends, and what each still needs",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			plugins, err := p.config.ImagePlugins()
			if err != nil {
				return err
			}
			running := host.New(plugins, p.log)
			defer running.Close()
			backends := images.Describe(cmd.Context(), running)
			if p.json {
				return p.printJSON(backends)
			}
			list := table.New("Image back ends", "Name", "State", "What it is")
			for _, backend := range backends {
				list.Add(backend.Name, cmp.Or(backend.Problem, "ready"), backend.Description)
			}
			_, err = fmt.Fprint(p.out, list)
			return err
		},
	}
}

func (p *program) uploadImageCommand() *cobra.Command {
	var tool string
	cmd := &cobra.Command{
		Use:   "upload PROMPT_ID FILE",
		Short: "Store an image that was made elsewhere from one of the graph's prompts",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := os.Open(args[1])
			if err != nil {
				return err
			}
			defer file.Close()
			return p.withImages(cmd.Context(), func(a *app.App) error {
				image, err := a.Images.Upload(cmd.Context(), kg.ID(args[0]), tool, file)
				if err != nil {
					return err
				}
				if p.json {
					return p.printJSON(image)
				}
				_, err = fmt.Fprintf(p.out, "%s %s (%s)\n", image.ID, image.URL(), image.Disclosure())
				return err
			})
		},
	}
	cmd.Flags().StringVar(&tool, "tool", "", "`name` of what made it, for the disclosure (default the back end that asked for it)")
	return cmd
}
