package pretrained

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v7"

	"github.com/winegraph/winegraph/kg/retryafter"
)

const (
	// BERT-large has 1.3 GB, and GloVe's archive 0.9 GB.
	maxFileBytes = 2 << 30
	maxRedirects = 10
	maxTries     = 6
	// maxWait is the length of Hugging Face's rate limit window.
	maxWait      = 5 * time.Minute
	firstWait    = 500 * time.Millisecond
	stallTimeout = 30 * time.Second
)

var (
	errTooLarge = fmt.Errorf("it is larger than %d GiB", maxFileBytes>>30)
	// spentLimit finds the seconds until a used-up limit is reset, in Hugging Face's RateLimit header.
	spentLimit = regexp.MustCompile(`;\s*r=0\s*;\s*t=(\d{1,9})`)
)

// download is the fetching of one file.
type download struct {
	url, token string
	// stallTimeout is the longest silence of the server that is sat out.
	firstWait, stallTimeout time.Duration
	logger                  *slog.Logger
}

// to leaves a whole file at path, or none. After a failure, the next call resumes.
func (d download) to(ctx context.Context, path string) error {
	lock, err := lockFile(ctx, path+".lock")
	if err != nil {
		return err
	}
	defer lock.Close()
	if exists(path) {
		return nil
	}
	file, err := openPartial(path)
	if err != nil {
		return err
	}
	defer file.close()
	_, err = backoff.Retry(ctx, func() (any, error) { return nil, d.try(ctx, file) },
		backoff.WithBackOff(&backoff.ExponentialBackOff{InitialInterval: d.firstWait, Multiplier: 2, RandomizationFactor: 0.2, MaxInterval: maxWait}),
		backoff.WithMaxTries(maxTries),
		backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, wait time.Duration) {
			d.logger.Warn("the download failed, and will be tried again", "to", path, "error", err, "in", wait.Round(time.Millisecond))
		}))
	if failure := backoff.AsRetryError(err); failure != nil {
		return failure.LastErr
	}
	return file.finish()
}

// try goes on for as long as each request gets further, so that a poor line does not use up the tries.
func (d download) try(ctx context.Context, file *partial) error {
	for {
		before := file.resumeAt()
		if err := d.request(ctx, file); err == nil || errors.Is(err, backoff.ErrPermanent) || file.resumeAt() <= before {
			return err
		}
	}
}

func (d download) request(ctx context.Context, file *partial) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.stallTimeout, func() { cancel(fmt.Errorf("nothing arrived for %s", d.stallTimeout)) })
	defer watchdog.Stop()

	response, err := d.get(ctx, file)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	defer response.Body.Close()
	if err := prepare(file, response); err != nil {
		return err
	}
	if file.size+response.ContentLength > maxFileBytes {
		return backoff.Permanent(errors.Join(errTooLarge, file.restart("")))
	}
	body := watchedReader{response.Body, func() { watchdog.Reset(d.stallTimeout) }}
	if _, err := io.Copy(file, io.LimitReader(body, maxFileBytes+1-file.size)); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	if file.size > maxFileBytes {
		return backoff.Permanent(errors.Join(errTooLarge, file.restart("")))
	}
	return nil
}

func (d download) get(ctx context.Context, file *partial) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url, nil)
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	// Ranges count the bytes as they are sent.
	request.Header.Set("Accept-Encoding", "identity")
	if d.token != "" {
		request.Header.Set("Authorization", "Bearer "+d.token)
	}
	if offset := file.resumeAt(); offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
		request.Header.Set("If-Range", file.etag)
	}
	response, err := (&http.Client{CheckRedirect: keepTokenAtOrigin}).Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// Its URL may be a signed one.
		return nil, failure.Err
	}
	return response, err
}

// keepTokenAtOrigin is stricter than net/http, which passes Authorization on to subdomains and other ports.
func keepTokenAtOrigin(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return backoff.Permanent(fmt.Errorf("it redirects more than %d times", maxRedirects))
	}
	if origin := via[0].URL; next.URL.Scheme != origin.Scheme || next.URL.Host != origin.Host {
		next.Header.Del("Authorization")
	}
	return nil
}

// prepare readies the file for the response's body, or says why that is of no use.
func prepare(file *partial, response *http.Response) error {
	etag := response.Header.Get("ETag")
	switch response.StatusCode {
	case http.StatusOK:
		return file.restart(etag)
	case http.StatusPartialContent, http.StatusRequestedRangeNotSatisfiable:
		// The ETag is compared here too, since a CDN may ignore If-Range.
		var first, last, total int64
		_, err := fmt.Sscanf(response.Header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &total)
		if err == nil && etag == file.etag && first == file.size && last == total-1 {
			return nil
		}
		return cmp.Or(file.restart(""), errors.New("the server did not send the rest of the same file"))
	default:
		return refusal(response)
	}
}

// refusal tells backoff whether and when to ask again.
func refusal(response *http.Response) error {
	err := errors.New(response.Status)
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return backoff.Permanent(fmt.Errorf("%w; check the name, and for a private or gated model set HF_TOKEN to a token that may read it", err))
	case status != http.StatusRequestTimeout && status != http.StatusTooManyRequests && status < http.StatusInternalServerError:
		return backoff.Permanent(err)
	}
	switch wait, asked := askedWait(response.Header); {
	case !asked:
		return err
	case wait > maxWait:
		return backoff.Permanent(fmt.Errorf("%w, and it asks for a pause of %s", err, wait.Round(time.Second)))
	default:
		return backoff.RetryAfter(wait, err)
	}
}

func askedWait(header http.Header) (time.Duration, bool) {
	if wait, asked := retryafter.Wait(header, time.Now()); asked {
		return wait, true
	}
	if match := spentLimit.FindStringSubmatch(header.Get("RateLimit")); match != nil {
		seconds, _ := strconv.Atoi(match[1])
		return time.Duration(seconds) * time.Second, true
	}
	return 0, false
}

// watchedReader reports each read that returns.
type watchedReader struct {
	reader io.Reader
	onRead func()
}

func (w watchedReader) Read(buffer []byte) (int, error) {
	defer w.onRead()
	return w.reader.Read(buffer)
}
