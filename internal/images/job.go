package images

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
)

const (
	// maxUnknown stops a batch from spending its way through a service that loses every reply.
	maxUnknown = 3
	// keepTimeout is for storing what has been paid for, even while the job is being stopped.
	keepTimeout = time.Minute
)

var errTakenOver = kg.Errorf(kg.Conflict, "another job has taken this image over")

// Run is the jobs.Handler of every back end. All that it must remember is in the renderings.
func (s *Service) Run(ctx context.Context, run *jobs.Run) (any, error) {
	var input batch
	if err := run.Input(&input); err != nil {
		return nil, err
	}
	backend, err := s.Backends.Backend(input.Backend)
	if err != nil {
		return nil, err
	}
	made, failed, unknown := []kg.ID{}, []*kg.Rendering{}, 0
	for i, id := range input.Renderings {
		progress := func(done float64) {
			run.Report((float64(i)+done)/float64(len(input.Renderings)), fmt.Sprintf("Image %d of %d", i+1, len(input.Renderings)))
		}
		progress(0)
		r, err := (&attempt{Service: s, backend: backend, job: run.Job().ID, id: id}).render(ctx, progress)
		switch {
		case kg.CodeOf(err) == kg.NotFound, errors.Is(err, errTakenOver):
		case err != nil:
			return nil, err
		case r.State == kg.RenderingDone:
			made = append(made, r.ImageID)
		case r.State == kg.RenderingFailed:
			failed = append(failed, r)
			if r.Reason == string(imagegen.OutcomeUnknown) {
				unknown++
			}
			if spoilsBatch(imagegen.Reason(r.Reason)) || unknown == maxUnknown {
				return nil, batchError(r, len(made), len(input.Renderings))
			}
		}
	}
	if len(failed) > 0 {
		return nil, batchError(failed[0], len(made), len(input.Renderings))
	}
	return map[string][]kg.ID{"images": made}, nil
}

// spoilsBatch reports whether the next prompt would fare no better.
func spoilsBatch(reason imagegen.Reason) bool {
	return reason != imagegen.Refused && reason != imagegen.Failed && reason != imagegen.OutcomeUnknown
}

func batchError(cause *kg.Rendering, made, of int) error {
	code := cmp.Or(map[imagegen.Reason]kg.Code{
		imagegen.Refused: kg.Invalid, imagegen.Billing: kg.Forbidden, imagegen.Misconfigured: kg.Forbidden, imagegen.RateLimited: kg.LimitExceeded,
	}[imagegen.Reason(cause.Reason)], kg.Unavailable)
	if of == 1 {
		return kg.Errorf(code, "%s: %s", cause.Reason, cause.Message)
	}
	return kg.Errorf(code, "%d of %d images were made; %s: %s", made, of, cause.Reason, cause.Message)
}

// attempt is one job's work on one rendering.
type attempt struct {
	*Service
	backend *host.Process
	job, id kg.ID
}

func (a *attempt) render(ctx context.Context, progress func(float64)) (*kg.Rendering, error) {
	r, err := store.Get[kg.Rendering](ctx, a.Store.Reader, kg.KindRendering, a.id)
	if err != nil || r.State != kg.RenderingPending || r.JobID != a.job {
		return r, err
	}
	image, err := a.fetch(ctx, r, progress)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), keepTimeout)
	defer cancel()
	if failure, ok := errors.AsType[*imagegen.Failure](err); ok {
		return a.change(ctx, func(_ *store.Tx, r *kg.Rendering) error {
			fail(r, failure)
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	if _, err := a.keep(ctx, image); err != nil {
		return nil, err
	}
	return store.Get[kg.Rendering](ctx, a.Store.Reader, kg.KindRendering, a.id)
}

func (a *attempt) fetch(ctx context.Context, r *kg.Rendering, progress func(float64)) (*arrival, error) {
	prompt, err := store.Get[kg.Prompt](ctx, a.Store.Reader, kg.KindPrompt, r.PromptID)
	if err != nil {
		return nil, err
	}
	recipe, err := Recipe(prompt)
	if err != nil {
		return nil, err
	}
	info, err := a.backend.Describe(ctx)
	if err != nil {
		return nil, err
	}
	file, err := host.Fulfil(ctx, a.backend, host.Order{
		Request:  recipe.Request(info.Dialect, uint32(prompt.Seed+r.Take)),
		Receipt:  host.Receipt{Placed: r.Placed, Ticket: r.Ticket},
		Save:     func(receipt host.Receipt) error { return a.saveReceipt(ctx, receipt) },
		Progress: progress,
	})
	if err != nil {
		return nil, err
	}
	image, err := admit(file, prompt, kg.Image{Backend: r.Backend, Model: info.Model, AIGenerated: !info.Drawn})
	if err != nil {
		return nil, imagegen.Fail(imagegen.Failed, "%s sent a file that is of no use: %v", r.Backend, err)
	}
	return image, nil
}

// saveReceipt counts an order against the cap in the transaction that marks it as placed, so
// that neither replicas nor a job that two processes hold can get past either.
func (a *attempt) saveReceipt(ctx context.Context, receipt host.Receipt) error {
	placing := receipt == host.Receipt{Placed: true}
	if placing && ctx.Err() != nil {
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), keepTimeout)
	defer cancel()
	_, err := a.change(ctx, func(tx *store.Tx, r *kg.Rendering) error {
		if placing && r.Placed {
			return imagegen.Fail(imagegen.OutcomeUnknown, "another process has ordered this image")
		}
		r.Placed, r.Ticket = receipt.Placed, receipt.Ticket
		switch {
		case placing:
			return a.countPaid(ctx, tx, 1)
		case !receipt.Placed:
			return a.countPaid(ctx, tx, -1)
		}
		return nil
	})
	return err
}

func (a *attempt) countPaid(ctx context.Context, tx *store.Tx, more int) error {
	used, err := a.checkCap(ctx, tx, more)
	if err != nil {
		return err
	}
	return tx.SetPaidOrders(ctx, time.Now(), max(0, used+more))
}

// change edits the rendering, if it is still this job's to finish.
func (a *attempt) change(ctx context.Context, edit func(*store.Tx, *kg.Rendering) error) (r *kg.Rendering, err error) {
	_, err = a.Store.Write(ctx, func(tx *store.Tx) error {
		if r, err = store.Get[kg.Rendering](ctx, tx.Reader, kg.KindRendering, a.id); err != nil {
			return err
		}
		if r.State != kg.RenderingPending || r.JobID != a.job {
			return errTakenOver
		}
		if err := edit(tx, r); err != nil {
			return err
		}
		return tx.Update(ctx, r)
	})
	return r, err
}
