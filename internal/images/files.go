package images

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/provenance"
)

const maxToolRunes = 100

// arrival is an image that is checked and disclosed, and not yet stored.
type arrival struct {
	kg.Image
	file []byte
}

// DisclosureOf is what an image's metadata say.
func DisclosureOf(image *kg.Image, prompt *kg.Prompt) provenance.Disclosure {
	return provenance.Disclosure{Drawn: !image.AIGenerated, System: image.Model, Prompt: prompt.Text}
}

// admit completes an image of which only the maker is given.
func admit(file []byte, prompt *kg.Prompt, image kg.Image) (*arrival, error) {
	if _, err := provenance.Decode(file); err != nil {
		return nil, err
	}
	file, facts, err := provenance.Disclose(file, DisclosureOf(&image, prompt))
	if err != nil {
		return nil, err
	}
	image.MediaType, image.Width, image.Height, image.Signed, image.Bytes = facts.MediaType, facts.Width, facts.Height, facts.Signed, len(file)
	image.PromptID, image.WineID, image.CreatedAt = prompt.ID, prompt.WineID, time.Now().UTC()
	return &arrival{image, file}, nil
}

// keep stores an image, and makes it that of its prompt's rendering on its back end.
func (s *Service) keep(ctx context.Context, arrived *arrival) (image *kg.Image, err error) {
	if arrived.Hash, err = s.Blobs.Put(ctx, bytes.NewReader(arrived.file)); err != nil {
		return nil, fmt.Errorf("store the image of prompt %s: %w", arrived.PromptID, err)
	}
	arrived.ID = kg.MintID(kg.KindImage, string(arrived.PromptID), arrived.Hash)
	_, err = s.Store.Write(ctx, func(tx *store.Tx) error {
		if image, err = store.Get[kg.Image](ctx, tx.Reader, kg.KindImage, arrived.ID); kg.CodeOf(err) == kg.NotFound {
			image, err = &arrived.Image, tx.CreateImage(ctx, &arrived.Image)
		}
		if err != nil {
			return err
		}
		r := newRendering(arrived.PromptID, arrived.Backend)
		known, err := store.GetAll[kg.Rendering](ctx, tx.Reader, kg.KindRendering, []kg.ID{r.ID})
		if err != nil {
			return err
		}
		if len(known) > 0 {
			r = known[0]
		}
		r.State, r.ImageID, r.Reason, r.Message, r.Placed, r.Ticket = kg.RenderingDone, image.ID, "", "", false, ""
		return tx.SaveRenderings(ctx, r)
	})
	return image, err
}

// Upload stores an image that was made elsewhere from a stored prompt, as AI-generated. Tool
// names what made it; by default, the back end that waits for an upload of this prompt, if one does.
func (s *Service) Upload(ctx context.Context, promptID kg.ID, tool string, content io.Reader) (*kg.Image, error) {
	if !utf8.ValidString(tool) || utf8.RuneCountInString(tool) > maxToolRunes {
		return nil, kg.InvalidField("tool", "the tool's name is up to %d characters of UTF-8", maxToolRunes)
	}
	prompt, err := store.Get[kg.Prompt](ctx, s.Store.Reader, kg.KindPrompt, promptID)
	if err != nil {
		return nil, err
	}
	maker, err := s.makerOf(ctx, promptID, tool)
	if err != nil {
		return nil, err
	}
	s.uploading.Lock()
	defer s.uploading.Unlock()
	file, err := io.ReadAll(io.LimitReader(content, imagegen.MaxImageBytes+1))
	if err != nil {
		return nil, kg.Errorf(kg.Invalid, "the image cannot be read: %v", err)
	}
	if len(file) > imagegen.MaxImageBytes {
		return nil, kg.Errorf(kg.LimitExceeded, "the image is larger than %d MiB", imagegen.MaxImageBytes>>20)
	}
	arrived, err := admit(file, prompt, maker)
	if err != nil {
		return nil, err
	}
	return s.keep(ctx, arrived)
}

func (s *Service) makerOf(ctx context.Context, prompt kg.ID, tool string) (kg.Image, error) {
	maker := kg.Image{Backend: "upload", Model: tool, AIGenerated: true, Uploaded: true}
	if tool == "" {
		renderings, err := s.Store.RenderingsOf(ctx, prompt)
		if err != nil {
			return maker, err
		}
		if i := slices.IndexFunc(renderings, func(r *kg.Rendering) bool { return r.State == kg.RenderingManual }); i >= 0 {
			tool = renderings[i].Backend
		}
	}
	if backend, err := s.Backends.Backend(tool); err == nil {
		maker.Backend, maker.Model = backend.Name(), cmp.Or(maker.Model, describe(ctx, backend).Model)
	}
	return maker, nil
}

// Delete deletes an image, and its file unless another image has the same.
func (s *Service) Delete(ctx context.Context, id kg.ID) (version int64, err error) {
	var unused string
	version, err = s.Store.Write(ctx, func(tx *store.Tx) error {
		image, err := store.Get[kg.Image](ctx, tx.Reader, kg.KindImage, id)
		if err != nil {
			return err
		}
		renderings, err := tx.RenderingsOf(ctx, image.PromptID)
		if err != nil {
			return err
		}
		doomed := append(kg.IDsOf(slices.DeleteFunc(renderings, func(r *kg.Rendering) bool { return r.ImageID != id })), id)
		for _, node := range doomed {
			if err := tx.Delete(ctx, node); err != nil {
				return err
			}
		}
		sharers, err := tx.ImagesWithHash(ctx, image.Hash)
		if unused = ""; len(sharers) == 0 {
			unused = image.Hash
		}
		if err != nil {
			return err
		}
		wine, err := tx.Current(ctx, image.WineID)
		return cmp.Or(err, tx.Prune(ctx, wine))
	})
	if err != nil {
		return 0, err
	}
	return version, s.Blobs.Delete(ctx, unused)
}
