package standin

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/winegraph/winegraph/plugins/imagegen/conformance"
)

// The models for which OpenAI has announced no shutdown.
var openAIModels = []string{"gpt-image-2.5-flare", "gpt-image-2.5-sunburst", "gpt-image-2.6-flare", "gpt-image-2.6-sunburst"}

// OpenAI serves POST /v1/images/generations. Its images carry a C2PA chunk, as OpenAI's do.
func OpenAI(t testing.TB) *Service {
	service, routes := &Service{}, http.NewServeMux()
	routes.HandleFunc("POST /v1/images/generations", func(w http.ResponseWriter, r *http.Request) {
		refuse := func(status int, kind string, code, param any, message string) {
			answer(w, status, object{"error": object{"message": message, "type": kind, "param": param, "code": code}})
		}
		var order struct {
			Prompt, Model, Size, Quality string
			OutputFormat                 string `json:"output_format"`
		}
		body := json.NewDecoder(r.Body)
		body.DisallowUnknownFields()
		malformed := body.Decode(&order)
		fault, answered := service.take(w, order.Prompt)
		var width, height int
		switch key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "); {
		case answered:
		case fault == conformance.BadKey || key != Secret:
			refuse(http.StatusUnauthorized, "invalid_request_error", "invalid_api_key", nil, "Incorrect API key provided: "+key)
		case malformed != nil || order.Prompt == "" || !slices.Contains([]string{"1024x1024", "1024x1536", "1536x1024"}, order.Size):
			refuse(http.StatusBadRequest, "invalid_request_error", nil, nil, "The request breaks the contract.")
		case !slices.Contains(openAIModels, order.Model):
			refuse(http.StatusBadRequest, "invalid_request_error", "invalid_value", "model", "The model does not exist.")
		case fault == conformance.Refusal:
			refuse(http.StatusBadRequest, "image_generation_user_error", "moderation_blocked", nil, "The safety system rejected the request.")
		case fault == conformance.NoCredit:
			refuse(http.StatusTooManyRequests, "insufficient_quota", "credit_balance_exhausted", nil, "No credit is left.")
		case fault == conformance.RateLimit:
			w.Header().Set("Retry-After-Ms", "20")
			refuse(http.StatusTooManyRequests, "requests", "rate_limit_exceeded", nil, "Too many images a minute.")
		default:
			service.sitOutStall(r)
			_, _ = fmt.Sscanf(order.Size, "%dx%d", &width, &height)
			answer(w, http.StatusOK, object{"created": 1, "data": []object{{"b64_json": WithManifest(service.picture(width, height))}}})
		}
	})
	service.Env = []string{"OPENAI_BASE_URL=" + serve(t, routes) + "/v1", "OPENAI_API_KEY=" + Secret}
	return service
}

// WithManifest gives a PNG the chunk in which C2PA keeps its manifest. It holds no real signature.
func WithManifest(png []byte) []byte {
	const afterHeader, manifest = 33, "jumbc2pa"
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(manifest))), "caBX"+manifest...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Concat(png[:afterHeader], chunk, png[afterHeader:])
}
