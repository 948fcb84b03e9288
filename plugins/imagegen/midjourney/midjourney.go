// Package midjourney is the back end for Midjourney, which has no public API. By default it only
// asks for prompts to paste. Given an address, it speaks the unofficial midjourney-proxy protocol.
package midjourney

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/internal/remote"
)

const (
	firstPoll   = 100 * time.Millisecond
	slowestPoll = 3 * time.Second
	// queueWait is the pause after a full queue. A place comes free when an image is done, in about a minute.
	queueWait = 30 * time.Second
)

// Backend implements imagegen.Backend.
type Backend struct {
	client  *http.Client
	proxy   string
	header  http.Header
	version string
	missing string
}

// New reads its settings with getenv.
func New(getenv func(string) string) *Backend {
	backend := &Backend{
		client:  remote.Direct(),
		proxy:   strings.TrimSuffix(strings.TrimRight(getenv("MIDJOURNEY_PROXY_URL"), "/"), "/mj"),
		header:  http.Header{},
		version: getenv("MIDJOURNEY_VERSION"),
	}
	if secret := getenv("MIDJOURNEY_PROXY_SECRET"); secret != "" {
		backend.header.Set("mj-api-secret", secret)
	}
	switch {
	case backend.proxy != "" && !remote.IsAddress(backend.proxy):
		backend.missing = "set MIDJOURNEY_PROXY_URL to an http or https URL"
	case !regexp.MustCompile(`^(\d+(\.\d+)?)?$`).MatchString(backend.version):
		backend.missing = "set MIDJOURNEY_VERSION to a number such as 7 or 8.1"
	}
	return backend
}

// Describe implements imagegen.Backend.
func (b *Backend) Describe(context.Context) (imagegen.Info, error) {
	info := imagegen.Info{
		Description: "Midjourney through an unofficial proxy",
		Model:       strings.TrimSpace("Midjourney " + b.version),
		Dialect:     imagegen.Midjourney,
		Missing:     b.missing,
	}
	if b.proxy == "" {
		info.Description, info.Manual = "Prompts to paste into Midjourney; upload the images afterwards", true
	}
	return info, nil
}

// Generate implements imagegen.Backend.
func (b *Backend) Generate(ctx context.Context, request imagegen.Request, report imagegen.Reporter) ([]byte, error) {
	if b.proxy == "" || b.missing != "" {
		return nil, imagegen.Fail(imagegen.Misconfigured, "%s", cmp.Or(b.missing, "paste the prompt into Midjourney, or set MIDJOURNEY_PROXY_URL"))
	}
	id := request.Ticket
	if id == "" {
		var err error
		if id, err = b.submit(ctx, request); err != nil {
			return nil, err
		}
		report.Ticket(id)
	}
	done, err := b.await(ctx, id, report)
	if err != nil {
		return nil, err
	}
	return firstVariant(ctx, done)
}

// The proxy's codes, which it sends inside a 200 reply. trueai-org's proxy reports a full queue as
// codeNoAccount, or as codeInternal with queueFull in the description.
const (
	codeAccepted   = 1
	codeNoAccount  = 3
	codeInternal   = 9
	codeExists     = 21
	codeQueued     = 22
	codeQueueFull  = 23
	codeBannedWord = 24
)

// The proxy's words for "the queue is full" and "may contain a banned word".
const (
	queueFull  = "队列已满"
	bannedWord = "可能包含敏感词"
)

func (b *Backend) submit(ctx context.Context, request imagegen.Request) (id string, err error) {
	prompt := request.Prompt + " --seed " + strconv.FormatUint(uint64(request.Seed), 10)
	if b.version != "" {
		prompt += " --v " + b.version
	}
	body, err := remote.Call(ctx, b.client, b.proxy+"/mj/submit/imagine", b.header, map[string]string{"prompt": prompt})
	if err != nil {
		return "", err
	}
	var reply struct {
		Code        int    `json:"code"`
		Description string `json:"description"`
		Result      string `json:"result"`
		Properties  struct {
			BannedWord string `json:"bannedWord"`
		} `json:"properties"`
	}
	if err := json.Unmarshal(body, &reply); err != nil || reply.Code == 0 {
		return "", imagegen.Fail(imagegen.OutcomeUnknown, "the proxy answered %.200q", body)
	}
	switch reply.Code {
	case codeAccepted, codeExists, codeQueued:
		if reply.Result == "" {
			return "", imagegen.Fail(imagegen.OutcomeUnknown, "the proxy took the prompt, but gave no task ID")
		}
		return reply.Result, nil
	case codeQueueFull:
		return "", busy("the proxy's queue is full")
	case codeNoAccount:
		return "", busy("the proxy has no Midjourney account that is enabled and has room in its queue")
	case codeBannedWord:
		return "", imagegen.Fail(imagegen.Refused, "the proxy bans the word %q", reply.Properties.BannedWord)
	case codeInternal:
		if strings.Contains(reply.Description, queueFull) {
			return "", busy("the proxy's queue is full")
		}
		return "", imagegen.Fail(imagegen.OutcomeUnknown, "the proxy failed: %s", reply.Description)
	default:
		return "", imagegen.Fail(imagegen.Failed, "the proxy turned the prompt down (code %d): %s", reply.Code, reply.Description)
	}
}

func busy(message string) *imagegen.Failure {
	return &imagegen.Failure{Reason: imagegen.RateLimited, Message: message, RetryAfter: queueWait}
}

type task struct {
	Status     string `json:"status"`
	Progress   string `json:"progress"`
	FailReason string `json:"failReason"`
	// ImageURL is the grid of four, or a preview until the status is SUCCESS.
	ImageURL string `json:"imageUrl"`
	// Variants are the four apart, which only some proxies give.
	Variants []struct {
		URL string `json:"url"`
	} `json:"imageUrls"`
}

func (b *Backend) await(ctx context.Context, id string, report imagegen.Reporter) (*task, error) {
	for pause := firstPoll; ; pause = min(2*pause, slowestPoll) {
		body, err := remote.Call(ctx, b.client, b.proxy+"/mj/task/"+url.PathEscape(id)+"/fetch", b.header, nil)
		if err != nil {
			return nil, err
		}
		var state task
		if err := json.Unmarshal(body, &state); err != nil {
			return nil, imagegen.Fail(imagegen.OutcomeUnknown, "the proxy does not know the task %s", id)
		}
		switch state.Status {
		case "SUCCESS":
			return &state, nil
		case "FAILURE", "CANCEL":
			return nil, imagegen.Fail(reasonFor(state.FailReason), "Midjourney gave up: %s", cmp.Or(state.FailReason, "the task was cancelled"))
		}
		if percent, err := strconv.Atoi(strings.TrimSuffix(state.Progress, "%")); err == nil {
			report.Progress(float64(percent) / 100)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// reasonFor reads the words of Midjourney or the proxy, since a task that failed has no code.
func reasonFor(failReason string) imagegen.Reason {
	switch {
	case strings.Contains(failReason, bannedWord), regexp.MustCompile(`(?i)banned|moderat|filter|community standards`).MatchString(failReason):
		return imagegen.Refused
	case regexp.MustCompile(`(?i)credits|subscription`).MatchString(failReason):
		return imagegen.Billing
	default:
		return imagegen.Failed
	}
}
