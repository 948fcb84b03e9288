package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/kg"
)

// progress is a bar on a terminal, and elsewhere a line now and then. It is for one goroutine at a time.
type progress struct {
	bar     *progressbar.ProgressBar
	out     io.Writer
	printed time.Time
}

const (
	barSteps     = 1000
	lineInterval = 5 * time.Second
)

func (p *program) newProgress() *progress {
	shown := &progress{out: p.errOut, printed: time.Now()}
	if isTerminal(p.errOut) {
		shown.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(p.errOut), progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(time.Second/10), progressbar.OptionClearOnFinish())
	}
	return shown
}

// A failure to draw the bar is no reason to stop the work.
func (s *progress) show(fraction float64, doing string) {
	if s.bar != nil {
		s.bar.Describe(doing)
		_ = s.bar.Set(min(int(fraction*barSteps), barSteps-1))
	} else if time.Since(s.printed) >= lineInterval {
		s.printed = time.Now()
		fmt.Fprintf(s.out, "%s: %.0f%%\n", doing, 100*fraction)
	}
}

func (s *progress) end() {
	if s.bar != nil {
		_ = s.bar.Clear()
	}
}

// Finish implements app.Watcher.
func (p *program) Finish(ctx context.Context, a *app.App, job *kg.Job) (*kg.Job, error) {
	shown := p.newProgress()
	defer shown.end()
	return a.Jobs.Finish(ctx, job.ID, func(job *kg.Job) { shown.show(job.Progress, cmp.Or(job.Message, "Waiting")) })
}
