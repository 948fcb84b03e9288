package standin

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/winegraph/winegraph/plugins/imagegen/conformance"
)

// StableDiffusion serves POST /sdapi/v1/txt2img, behind Basic authentication.
func StableDiffusion(t testing.TB) *Service {
	service := &Service{lacks: []conformance.Fault{conformance.Refusal, conformance.NoCredit, conformance.RateLimit}}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /sdapi/v1/txt2img", func(w http.ResponseWriter, r *http.Request) {
		var order struct {
			Prompt                     string
			Width, Height, Steps, Seed int
		}
		malformed := json.NewDecoder(r.Body).Decode(&order)
		fault, answered := service.take(w, order.Prompt)
		switch _, password, _ := r.BasicAuth(); {
		case answered:
		case fault == conformance.BadKey || password != Secret:
			answer(w, http.StatusUnauthorized, object{"error": "HTTPException", "detail": "Incorrect username or password"})
		case malformed != nil || order.Height == 0 || order.Width%64 != 0 || order.Height%64 != 0 || order.Steps < 1 || order.Seed < 0:
			answer(w, http.StatusUnprocessableEntity, object{"detail": "The request breaks the contract."})
		default:
			service.sitOutStall(r)
			answer(w, http.StatusOK, object{"images": [][]byte{service.picture(order.Width, order.Height)}, "parameters": object{}, "info": ""})
		}
	})
	service.Env = []string{"STABLE_DIFFUSION_URL=" + serve(t, routes), "STABLE_DIFFUSION_AUTH=user:" + Secret}
	return service
}
