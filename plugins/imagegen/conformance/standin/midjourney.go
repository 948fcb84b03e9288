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

// Faults that only TrueAIProxy acts out.
const (
	NoAccount      conformance.Fault = "has no account with room in its queue"
	MissingVariant conformance.Fault = "lists a variant that the CDN lacks"
	GarbledVariant conformance.Fault = "lists a variant that is no image"
)

type midjourneyTask struct {
	image  []byte
	banned bool
	polls  atomic.Int32
}

// MidjourneyProxy serves the submit and fetch calls of novicezk/midjourney-proxy, and a CDN for the grids.
func MidjourneyProxy(t testing.TB) *Service { return midjourneyProxy(t, false) }

// TrueAIProxy does so for trueai-org/midjourney-proxy, which has other codes for a full queue, finds
// banned words only after it has taken the order, and lists the variants apart.
func TrueAIProxy(t testing.TB) *Service { return midjourneyProxy(t, true) }

func midjourneyProxy(t testing.TB, trueAI bool) *Service {
	var (
		service = &Service{}
		tasks   sync.Map
		lastID  atomic.Int64
	)
	cdn := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("mj-api-secret") != "" {
			t.Error("the proxy's secret was sent to the CDN")
		}
		id, isVariant := strings.CutSuffix(strings.TrimPrefix(r.URL.Path, "/"), "/0")
		switch task, found := tasks.Load(id); {
		case !found, isVariant && service.current() == MissingVariant:
			http.NotFound(w, r)
		case isVariant && service.current() == GarbledVariant:
			_, _ = w.Write([]byte("<html>checking your browser</html>"))
		default:
			_, _ = w.Write(task.(*midjourneyTask).image)
		}
	}))

	routes := http.NewServeMux()
	routes.HandleFunc("POST /mj/submit/imagine", func(w http.ResponseWriter, r *http.Request) {
		var order struct{ Prompt string }
		_ = json.NewDecoder(r.Body).Decode(&order)
		fault, answered := service.take(w, order.Prompt)
		word := bannedWord.FindString(order.Prompt)
		switch banned := fault == conformance.Refusal || word != ""; {
		case answered:
		case fault == conformance.BadKey || r.Header.Get("mj-api-secret") != Secret:
			w.WriteHeader(http.StatusUnauthorized)
		case banned && !trueAI:
			answer(w, http.StatusOK, object{"code": 24, "description": "banned", "result": nil, "properties": object{"bannedWord": word}})
		case fault == NoAccount && trueAI:
			answer(w, http.StatusOK, object{"code": 3, "description": "无可用的账号实例", "result": nil})
		case fault == conformance.RateLimit && trueAI:
			answer(w, http.StatusOK, object{"code": 9, "description": "提交失败，队列已满，请稍后重试", "result": nil})
		case fault == conformance.RateLimit:
			answer(w, http.StatusOK, object{"code": 23, "description": "queue full", "result": nil})
		default:
			width, height := 1, 1
			_, ratio, _ := strings.Cut(order.Prompt, "--ar ")
			_, _ = fmt.Sscanf(ratio, "%d:%d", &width, &height)
			id := strconv.FormatInt(lastID.Add(1), 10)
			tasks.Store(id, &midjourneyTask{image: service.picture(width, height), banned: banned})
			answer(w, http.StatusOK, object{"code": 22, "description": "queued", "result": id, "properties": object{"numberOfQueues": 1}})
		}
	})
	routes.HandleFunc("GET /mj/task/{id}/fetch", func(w http.ResponseWriter, r *http.Request) {
		switch task, found := tasks.Load(r.PathValue("id")); {
		case r.Header.Get("mj-api-secret") != Secret:
			w.WriteHeader(http.StatusUnauthorized)
		case !found:
		case task.(*midjourneyTask).banned:
			answer(w, http.StatusOK, object{"status": "FAILURE", "failReason": "可能包含敏感词"})
		case service.current() == conformance.NoCredit:
			answer(w, http.StatusOK, object{"status": "FAILURE", "failReason": "[Credits exhausted] Buy more fast hours."})
		case task.(*midjourneyTask).polls.Add(1) == 1 || service.current() == conformance.Stall:
			answer(w, http.StatusOK, object{"status": "IN_PROGRESS", "progress": "40%", "imageUrl": cdn + "/preview"})
		default:
			grid := cdn + "/" + r.PathValue("id")
			done := object{"status": "SUCCESS", "progress": "100%", "imageUrl": grid}
			if trueAI {
				done["imageUrls"] = []object{{"url": grid + "/0"}}
			}
			answer(w, http.StatusOK, done)
		}
	})
	service.Env = []string{"MIDJOURNEY_PROXY_URL=" + serve(t, routes), "MIDJOURNEY_PROXY_SECRET=" + Secret}
	return service
}
