package images

import (
	"cmp"
	"context"
	"time"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// drawingPatience is how long Generate waits for a drawn image. Past it, the job carries on alone.
const drawingPatience = 10 * time.Second

// Request asks a back end for one image, of either a new prompt or a stored one.
type Request struct {
	Input   *kg.PromptInput
	Stored  *kg.ID
	Backend string
	Again   bool
}

// Generate orders one image, and waits a while for it if it is free and only has to be drawn.
func (s *Service) Generate(ctx context.Context, view *mirror.View, once *store.Idempotency, r Request) (*kg.Rendering, error) {
	prompt, err := s.promptFor(ctx, view, r)
	if err != nil {
		return nil, err
	}
	backend, err := s.Backend(ctx, r.Backend)
	if err != nil {
		return nil, err
	}
	ordered, _, err := store.WriteOnce(ctx, s.Store, once, func(tx *store.Tx) ([]kg.ID, error) {
		renderings, err := s.orderIn(ctx, tx, []*kg.Prompt{prompt}, backend, r.Again)
		return kg.IDsOf(renderings), err
	})
	if err != nil {
		return nil, err
	}
	renderings, err := s.Renderings(ctx, ordered)
	if len(renderings) > 0 && renderings[0].State == kg.RenderingPending && !backend.Paid && !backend.AIGenerated {
		patience, cancel := context.WithTimeout(ctx, drawingPatience)
		defer cancel()
		// However the job ends, the rendering tells.
		_, _ = s.Jobs.Finish(patience, renderings[0].JobID, nil)
		renderings, err = s.Renderings(ctx, ordered)
	}
	if err != nil || len(renderings) == 0 {
		return nil, cmp.Or(err, kg.Errorf(kg.Conflict, "the image has been deleted already"))
	}
	return renderings[0], nil
}

func (s *Service) promptFor(ctx context.Context, view *mirror.View, r Request) (*kg.Prompt, error) {
	if (r.Input == nil) == (r.Stored == nil) {
		return nil, kg.Errorf(kg.Invalid, "give either input, such as {wine: ID}, or the ID of a stored prompt")
	}
	if r.Stored != nil {
		return store.Get[kg.Prompt](ctx, s.Store.Reader, kg.KindPrompt, *r.Stored)
	}
	prompts, err := s.Compose(ctx, view, *r.Input, 1)
	if err != nil {
		return nil, err
	}
	return prompts[0], nil
}
