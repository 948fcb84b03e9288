// Package standin holds servers for tests that follow the published contracts of the image
// services, faults included. They listen on loopback.
package standin

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/winegraph/winegraph/plugins/imagegen/conformance"
)

// Secret is the key, password or token that every stand-in wants.
const Secret = "standin-s3cret"

// Service is a conformance.Service.
type Service struct {
	// Env points the matching built-in back end at this server.
	Env []string

	lacks   []conformance.Fault
	mu      sync.Mutex
	fault   conformance.Fault
	prompts []string
}

// Inject implements conformance.Service.
func (s *Service) Inject(fault conformance.Fault) bool {
	if slices.Contains(s.lacks, fault) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = fault
	return true
}

// Orders implements conformance.Service.
func (s *Service) Orders() int { return len(s.Prompts()) }

// Prompts lists the prompt of each order so far.
func (s *Service) Prompts() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.prompts)
}

func (s *Service) current() conformance.Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fault
}

// take notes an order, and acts out the faults that look the same at every service.
func (s *Service) take(w http.ResponseWriter, prompt string) (fault conformance.Fault, answered bool) {
	s.mu.Lock()
	s.prompts, fault = append(s.prompts, prompt), s.fault
	s.mu.Unlock()
	switch fault {
	case conformance.LostReply:
		panic(http.ErrAbortHandler)
	case conformance.Outage:
		http.Error(w, "<html>back soon</html>", http.StatusServiceUnavailable)
	case conformance.Gateway:
		http.Error(w, "<html>upstream timed out</html>", http.StatusGatewayTimeout)
	case conformance.Garbage:
		_, _ = w.Write([]byte("<html>\xff welcome</html>"))
	default:
		return fault, false
	}
	return fault, true
}

func (s *Service) sitOutStall(r *http.Request) {
	for s.current() == conformance.Stall && r.Context().Err() == nil {
		time.Sleep(5 * time.Millisecond)
	}
}

func serve(t testing.TB, handler http.Handler) (address string) {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

type object = map[string]any

func answer(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// FirstVariant is the colour of the top left quarter of every image.
func FirstVariant() color.RGBA { return color.RGBA{0x80, 0x10, 0x30, 0xff} }

// picture is a small PNG in the given proportions, which differs from order to order.
func (s *Service) picture(width, height int) []byte {
	canvas := image.NewRGBA(image.Rect(0, 0, 96*width/height, 96))
	rest := color.RGBA{0xe0, 0xd0, uint8(s.Orders()), 0xff}
	for y := range canvas.Rect.Dy() {
		for x := range canvas.Rect.Dx() {
			canvas.SetRGBA(x, y, rest)
			if x < canvas.Rect.Dx()/2 && y < canvas.Rect.Dy()/2 {
				canvas.SetRGBA(x, y, FirstVariant())
			}
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, canvas)
	return file.Bytes()
}
