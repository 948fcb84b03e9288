package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/winegraph/winegraph/plugins/imagegen/conformance"
)

// Words of wine notes that midjourney-proxy bans.
var bannedWord = regexp.MustCompile(`(?i)\b(petite|blood|flesh|thick|seductive|voluptuous|sultry|pleasure|naked|transparent)\b`)

type midjourneyTask struct {
	grid  []byte
	polls atomic.Int32
}

// MidjourneyProxy serves midjourney-proxy's submit and fetch calls, and a CDN for the grids.
func MidjourneyProxy(t testing.TB) *Service {
	var (
		service = &Service{}
		tasks   sync.Map
		lastID  atomic.Int64
	)
	cdn := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("mj-api-secret") != "" {
			t.Error("the proxy's secret was sent to the CDN")
		}
		if task, found := tasks.Load(strings.TrimPrefix(r.URL.Path, "/")); found {
			_, _ = w.Write(task.(*midjourneyTask).grid)
			return
		}
		http.NotFound(w, r)
	}))

	routes := http.NewServeMux()
	routes.HandleFunc("POST /mj/submit/imagine", func(w http.ResponseWriter, r *http.Request) {
		var order struct{ Prompt string }
		_ = json.NewDecoder(r.Body).Decode(&order)
		fault, answered := service.take(w, order.Prompt)
		switch banned := bannedWord.FindString(order.Prompt); {
		case answered:
		case fault == conformance.BadKey || r.Header.Get("mj-api-secret") != Secret:
			w.WriteHeader(http.StatusUnauthorized)
		case fault == conformance.Refusal || banned != "":
			answer(w, http.StatusOK, object{"code": 24, "description": "banned", "result": nil, "properties": object{"bannedWord": banned}})
		case fault == conformance.RateLimit:
			answer(w, http.StatusOK, object{"code": 23, "description": "queue full", "result": nil})
		default:
			width, height := 1, 1
			_, ratio, _ := strings.Cut(order.Prompt, "--ar ")
			_, _ = fmt.Sscanf(ratio, "%d:%d", &width, &height)
			id := strconv.FormatInt(lastID.Add(1), 10)
			tasks.Store(id, &midjourneyTask{grid: service.picture(width, height)})
			answer(w, http.StatusOK, object{"code": 22, "description": "queued", "result": id, "properties": object{"numberOfQueues": 1}})
		}
	})
	routes.HandleFunc("GET /mj/task/{id}/fetch", func(w http.ResponseWriter, r *http.Request) {
		switch task, found := tasks.Load(r.PathValue("id")); {
		case r.Header.Get("mj-api-secret") != Secret:
			w.WriteHeader(http.StatusUnauthorized)
		case !found:
		case service.current() == conformance.NoCredit:
			answer(w, http.StatusOK, object{"status": "FAILURE", "failReason": "[Credits exhausted] Buy more fast hours."})
		case task.(*midjourneyTask).polls.Add(1) == 1 || service.current() == conformance.Stall:
			answer(w, http.StatusOK, object{"status": "IN_PROGRESS", "progress": "40%", "imageUrl": cdn + "/preview"})
		default:
			answer(w, http.StatusOK, object{"status": "SUCCESS", "progress": "100%", "imageUrl": cdn + "/" + r.PathValue("id")})
		}
	})
	service.Env = []string{"MIDJOURNEY_PROXY_URL=" + serve(t, routes), "MIDJOURNEY_PROXY_SECRET=" + Secret}
	return service
}
