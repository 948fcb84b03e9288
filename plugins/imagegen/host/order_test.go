package host_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
)

// scripted is a back end whose n-th call does as told.
type scripted struct {
	info  imagegen.Info
	calls int
	call  func(n int, request imagegen.Request, report imagegen.Reporter) error
}

func (s *scripted) Describe(context.Context) (imagegen.Info, error) { return s.info, nil }

func (s *scripted) Generate(_ context.Context, request imagegen.Request, report imagegen.Reporter) ([]byte, error) {
	s.calls++
	if err := s.call(s.calls, request, report); err != nil {
		return nil, err
	}
	return []byte("image"), nil
}

func forget(host.Receipt) error { return nil }

func TestWhichFailuresAreTriedAgain(t *testing.T) {
	for _, c := range []struct {
		reason imagegen.Reason
		free   bool
		calls  int
	}{
		{imagegen.RateLimited, false, 6}, {imagegen.Unavailable, false, 6}, {imagegen.OutcomeUnknown, true, 6},
		{imagegen.OutcomeUnknown, false, 1}, {imagegen.Refused, true, 1}, {imagegen.Billing, false, 1},
		{imagegen.Misconfigured, false, 1}, {imagegen.Failed, false, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			backend := &scripted{info: imagegen.Info{Free: c.free}, call: func(int, imagegen.Request, imagegen.Reporter) error {
				return imagegen.Fail(c.reason, "no")
			}}
			_, err := host.Fulfil(t.Context(), backend, host.Order{Save: forget})
			assert.Equal(t, c.reason, imagegen.FailureOf(err).Reason)
			assert.Equal(t, c.calls, backend.calls, c.reason)
		})
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backend := &scripted{call: func(n int, _ imagegen.Request, _ imagegen.Reporter) error {
			if n == 1 {
				return &imagegen.Failure{Reason: imagegen.RateLimited, RetryAfter: time.Minute}
			}
			return nil
		}}
		start := time.Now()
		_, err := host.Fulfil(t.Context(), backend, host.Order{Save: forget})
		require.NoError(t, err)
		assert.Equal(t, time.Minute, time.Since(start))
	})
}

func TestNothingIsOrderedWithoutAReceipt(t *testing.T) {
	backend, diskFull := &scripted{}, errors.New("disk full")
	_, err := host.Fulfil(t.Context(), backend, host.Order{Save: func(host.Receipt) error { return diskFull }})
	assert.ErrorIs(t, err, diskFull)
	assert.Zero(t, backend.calls)
}

// The host dies at random moments and starts again from the last receipt that it saved.
func TestNoHistoryOfFaultsPaysTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		delivered := 0
		for seed := range uint64(2000) {
			random := rand.New(rand.NewPCG(seed, 0))
			now := func() bool { return random.IntN(4) == 0 }
			var (
				stored  host.Receipt
				charges int
				err     error
			)
			for dead := true; dead; {
				dead = false
				ctx, cancel := context.WithCancel(t.Context())
				mayDie := func() bool {
					if dead = dead || now(); dead {
						cancel()
					}
					return dead
				}
				backend := &scripted{call: func(_ int, request imagegen.Request, report imagegen.Reporter) error {
					if now() {
						return imagegen.Fail(imagegen.RateLimited, "later")
					}
					if request.Ticket == "" {
						charges++
						if seed%2 == 0 && !now() {
							report.Ticket("ticket")
						}
					}
					if mayDie() || now() {
						return errors.New("connection lost")
					}
					return nil
				}}
				_, err = host.Fulfil(ctx, backend, host.Order{Receipt: stored, Save: func(receipt host.Receipt) error {
					if mayDie() {
						return ctx.Err()
					}
					stored = receipt
					return nil
				}})
				cancel()
			}
			require.LessOrEqual(t, charges, 1, "seed %d", seed)
			if err == nil {
				delivered++
			} else if charges == 1 {
				require.Equal(t, imagegen.OutcomeUnknown, imagegen.FailureOf(err).Reason, "seed %d", seed)
			}
		}
		assert.Greater(t, delivered, 1000)
	})
}
