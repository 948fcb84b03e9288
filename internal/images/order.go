package images

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

// batch is a job's input.
type batch struct {
	Backend    string  `json:"backend"`
	Renderings []kg.ID `json:"renderings"`
}

// Order stores the prompts, and starts one job for those that the back end has yet to render.
// It returns a rendering for each prompt. Only again replaces an image, or repeats a paid order
// whose outcome is unknown.
func (s *Service) Order(ctx context.Context, prompts []*kg.Prompt, backend *kg.ImageBackend, again bool) ([]*kg.Rendering, error) {
	all, _, err := store.WriteOnce(ctx, s.Store, nil, func(tx *store.Tx) ([]*kg.Rendering, error) {
		return s.orderIn(ctx, tx, prompts, backend, again)
	})
	return all, err
}

func (s *Service) orderIn(ctx context.Context, tx *store.Tx, prompts []*kg.Prompt, backend *kg.ImageBackend, again bool) ([]*kg.Rendering, error) {
	ids := make([]kg.ID, len(prompts))
	for i, prompt := range prompts {
		ids[i] = kg.RenderingID(prompt.ID, backend.Name)
	}
	if _, err := savePrompts(ctx, tx, prompts); err != nil {
		return nil, err
	}
	known, err := readRenderings(ctx, tx.Reader, ids)
	if err != nil {
		return nil, err
	}
	byID := kg.ByNodeID(known)
	var all, due []*kg.Rendering
	for i, id := range ids {
		if byID[id] == nil {
			byID[id] = newRendering(prompts[i].ID, backend.Name)
		}
		all = append(all, byID[id])
		if reopen(byID[id], backend, again) {
			due = append(due, byID[id])
		}
	}
	return all, s.submit(ctx, tx, due, backend)
}

func newRendering(prompt kg.ID, backend string) *kg.Rendering {
	return &kg.Rendering{Identity: kg.Identity{ID: kg.RenderingID(prompt, backend)}, PromptID: prompt, Backend: backend, CreatedAt: time.Now().UTC()}
}

// reopen makes a rendering pending, and reports whether it has done so.
func reopen(r *kg.Rendering, backend *kg.ImageBackend, again bool) bool {
	mayBePaid := r.Placed && r.Ticket == "" && backend.Paid
	if r.State == kg.RenderingPending || !again && (r.State == kg.RenderingDone || mayBePaid) {
		return false
	}
	// Without again, a ticket stays, so that the image of an interrupted order is collected.
	if again && r.State != "" {
		r.Take, r.Placed, r.Ticket = r.Take+1, false, ""
	}
	r.State, r.ImageID, r.Reason, r.Message = kg.RenderingPending, "", "", ""
	return true
}

func (s *Service) submit(ctx context.Context, tx *store.Tx, due []*kg.Rendering, backend *kg.ImageBackend) (err error) {
	if len(due) == 0 {
		return nil
	}
	toPay := 0
	for _, r := range due {
		if backend.Paid && r.Ticket == "" {
			toPay++
		}
	}
	if _, err := s.checkCap(ctx, tx, toPay); err != nil {
		return err
	}
	job := &kg.Job{}
	if !backend.Manual {
		if job, err = s.Jobs.SubmitIn(ctx, tx, JobType(backend.Name), batch{backend.Name, kg.IDsOf(due)}); err != nil {
			return err
		}
	}
	for _, r := range due {
		r.JobID = job.ID
		if backend.Manual {
			r.State = kg.RenderingManual
			r.Message = "paste the prompt in the " + backend.Dialect + " dialect, and send the image with uploadImage"
		}
	}
	return tx.SaveRenderings(ctx, due...)
}

// Renderings reads those of the renderings that exist, in order.
func (s *Service) Renderings(ctx context.Context, ids []kg.ID) ([]*kg.Rendering, error) {
	return readRenderings(ctx, s.Store.Reader, ids)
}

// RenderingsOf reads a prompt's renderings.
func (s *Service) RenderingsOf(ctx context.Context, prompt kg.ID) ([]*kg.Rendering, error) {
	loaders.NoteWait(ctx)
	stored, err := s.Store.RenderingsOf(ctx, prompt)
	if err != nil {
		return nil, err
	}
	return s.Renderings(ctx, kg.IDsOf(stored))
}

// readRenderings accounts for those whose job has ended without them, as by a cancellation.
func readRenderings(ctx context.Context, graph store.Reader, ids []kg.ID) ([]*kg.Rendering, error) {
	renderings, err := store.GetAll[kg.Rendering](ctx, graph, kg.KindRendering, ids)
	if err != nil {
		return nil, err
	}
	ended := map[kg.ID]bool{}
	for _, r := range renderings {
		if r.State == kg.RenderingPending {
			ended[r.JobID] = true
		}
	}
	if len(ended) == 0 {
		return renderings, nil
	}
	open, err := graph.OpenJobs(ctx)
	if err != nil {
		return nil, err
	}
	for _, job := range open {
		ended[job.ID] = false
	}
	// A job that ended just now may have finished its renderings since the first reading.
	if renderings, err = store.GetAll[kg.Rendering](ctx, graph, kg.KindRendering, ids); err != nil {
		return nil, err
	}
	for _, r := range renderings {
		switch {
		case r.State != kg.RenderingPending || !ended[r.JobID]:
		case r.Ticket != "":
			fail(r, imagegen.Fail(imagegen.OutcomeUnknown, "the job ended after this image was ordered; ask once more to collect it"))
		case r.Placed:
			fail(r, imagegen.Fail(imagegen.OutcomeUnknown, "the job ended while it waited for this image, which may have been charged"))
		default:
			r.State, r.Message = kg.RenderingStopped, "the job ended before this image was ordered"
		}
	}
	return renderings, nil
}

func fail(r *kg.Rendering, failure *imagegen.Failure) {
	r.State, r.Reason, r.Message = kg.RenderingFailed, string(failure.Reason), failure.Message
	// These are the service's last word, so there is nothing left to collect.
	if failure.Reason == imagegen.Refused || failure.Reason == imagegen.Billing || failure.Reason == imagegen.Failed {
		r.Placed, r.Ticket = false, ""
	}
}
