// Package stablediffusion is the back end for a server of one's own that speaks the txt2img API
// of AUTOMATIC1111, as Forge and stable-diffusion.cpp do too.
package stablediffusion

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/internal/remote"
)

// Backend implements imagegen.Backend.
type Backend struct {
	client           *http.Client
	address          string
	header           http.Header
	shortSide, steps int
	missing          string
}

// New reads its settings with getenv.
func New(getenv func(string) string) *Backend {
	backend := &Backend{
		client:  remote.Direct(),
		address: strings.TrimRight(getenv("STABLE_DIFFUSION_URL"), "/"),
		header:  http.Header{},
	}
	if login := getenv("STABLE_DIFFUSION_AUTH"); login != "" {
		backend.header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(login)))
	}
	backend.shortSide, _ = strconv.Atoi(cmp.Or(getenv("STABLE_DIFFUSION_SIZE"), "768"))
	backend.steps, _ = strconv.Atoi(cmp.Or(getenv("STABLE_DIFFUSION_STEPS"), "28"))
	switch {
	case !remote.IsAddress(backend.address):
		backend.missing = "set STABLE_DIFFUSION_URL to the server's address, such as http://127.0.0.1:7860"
	// Both sides of a 2:3 image must be multiples of 64.
	case backend.shortSide < 256 || backend.shortSide > 2048 || backend.shortSide%128 != 0:
		backend.missing = "set STABLE_DIFFUSION_SIZE to a multiple of 128, from 256 to 2048"
	case backend.steps < 1 || backend.steps > 150:
		backend.missing = "set STABLE_DIFFUSION_STEPS to a number from 1 to 150"
	}
	return backend
}

// Describe implements imagegen.Backend.
func (b *Backend) Describe(context.Context) (imagegen.Info, error) {
	return imagegen.Info{
		Description: "Your own Stable Diffusion server",
		Model:       "Stable Diffusion",
		Dialect:     imagegen.StableDiffusion,
		Free:        true,
		Missing:     b.missing,
	}, nil
}

// Generate implements imagegen.Backend.
func (b *Backend) Generate(ctx context.Context, request imagegen.Request, _ imagegen.Reporter) ([]byte, error) {
	if b.missing != "" {
		return nil, imagegen.Fail(imagegen.Misconfigured, "%s", b.missing)
	}
	width, height := request.Aspect.Size(b.shortSide)
	body, err := remote.Call(ctx, b.client, b.address+"/sdapi/v1/txt2img", b.header, map[string]any{
		"prompt": request.Prompt, "negative_prompt": request.NegativePrompt,
		"width": width, "height": height, "steps": b.steps, "seed": request.Seed, "batch_size": 1,
	})
	if err != nil {
		return nil, err
	}
	var reply struct {
		Images [][]byte `json:"images"`
	}
	if err := json.Unmarshal(body, &reply); err != nil || len(reply.Images) == 0 {
		return nil, imagegen.Fail(imagegen.Failed, "the Stable Diffusion server sent no image, but %.200q", body)
	}
	return reply.Images[0], nil
}
