// Package openai is the back end for OpenAI's GPT Image models.
package openai

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/internal/remote"
)

// Backend implements imagegen.Backend.
type Backend struct {
	images         sdk.ImageService
	model, quality string
	missing        string
}

// New reads its settings with getenv.
func New(getenv func(string) string) *Backend {
	backend := &Backend{
		model: cmp.Or(getenv("OPENAI_IMAGE_MODEL"), sdk.ImageModelGPTImage2_6Flare),
		// Left to "auto", the service may choose a quality that costs several times as much.
		quality: cmp.Or(getenv("OPENAI_IMAGE_QUALITY"), "medium"),
	}
	options := []option.RequestOption{
		option.WithEnvironmentProduction(),
		option.WithAPIKey(getenv("OPENAI_API_KEY")),
		// The SDK sends no idempotency key, so each of its retries could be charged.
		option.WithMaxRetries(0),
		option.WithMiddleware(func(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
			reply, _, err := remote.Send(request, next)
			return reply, err
		}),
	}
	for name, with := range map[string]func(string) option.RequestOption{
		"OPENAI_BASE_URL": option.WithBaseURL, "OPENAI_ORG_ID": option.WithOrganization, "OPENAI_PROJECT_ID": option.WithProject,
	} {
		if value := getenv(name); value != "" {
			options = append(options, with(value))
		}
	}
	switch address := getenv("OPENAI_BASE_URL"); {
	case getenv("OPENAI_API_KEY") == "":
		backend.missing = "set OPENAI_API_KEY"
	case address != "" && !remote.IsAddress(address):
		backend.missing = "set OPENAI_BASE_URL to an http or https URL"
	}
	// The whole client would link every other OpenAI service into the program.
	backend.images = sdk.NewImageService(options...)
	return backend
}

// Describe implements imagegen.Backend.
func (b *Backend) Describe(context.Context) (imagegen.Info, error) {
	return imagegen.Info{
		Description: "OpenAI's image API, paid by the image",
		Model:       b.model,
		Dialect:     imagegen.Natural,
		Missing:     b.missing,
	}, nil
}

// Generate implements imagegen.Backend. The service has no seed.
func (b *Backend) Generate(ctx context.Context, request imagegen.Request, _ imagegen.Reporter) ([]byte, error) {
	if b.missing != "" {
		return nil, imagegen.Fail(imagegen.Misconfigured, "%s", b.missing)
	}
	width, height := request.Aspect.Size(1024)
	var raw *http.Response
	reply, err := b.images.Generate(ctx, sdk.ImageGenerateParams{
		Prompt:       request.Prompt,
		Model:        b.model,
		Size:         sdk.ImageGenerateParamsSize(fmt.Sprintf("%dx%d", width, height)),
		Quality:      sdk.ImageGenerateParamsQuality(b.quality),
		OutputFormat: sdk.ImageGenerateParamsOutputFormatPNG,
	}, option.WithResponseInto(&raw))
	if err != nil && raw != nil && raw.StatusCode >= http.StatusBadRequest {
		return nil, classify(raw, err)
	}
	if err != nil {
		return nil, err
	}
	if reply == nil || len(reply.Data) == 0 || reply.Data[0].B64JSON == "" {
		return nil, imagegen.Fail(imagegen.OutcomeUnknown, "OpenAI reported success, but sent no image")
	}
	return base64.StdEncoding.DecodeString(reply.Data[0].B64JSON)
}

// classify reads the error's code, since one status (429) covers both rate limits and billing.
func classify(reply *http.Response, err error) *imagegen.Failure {
	refusal, ok := errors.AsType[*sdk.Error](err)
	if !ok {
		return remote.StatusFailure(reply, "no details")
	}
	failure := remote.StatusFailure(reply, refusal.Message)
	switch code := refusal.Code; {
	case code == "moderation_blocked", code == "content_policy_violation":
		failure.Reason = imagegen.Refused
	case refusal.Type == "insufficient_quota", code == "insufficient_quota", code == "credit_balance_exhausted",
		code == "organization_usage_limit_exceeded", strings.HasSuffix(code, "_spend_limit_exceeded"), strings.HasPrefix(code, "billing_"):
		failure.Reason = imagegen.Billing
	case refusal.Param == "model", refusal.Param == "quality":
		failure.Reason = imagegen.Misconfigured
	}
	return failure
}
