package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/local"
)

// The sample has a graph of its own, and stands in only until the user brings a review.

// Intent is what a command does with the graph, which decides whether it gets the sample's.
type Intent int

// The intents.
const (
	// Use opens the sample if it has been served before.
	Use Intent = iota
	// Show opens the sample in any case.
	Show
	// Fill brings the user's own reviews, and never opens the sample.
	Fill
)

func (c Config) usesSample(intent Intent) (bool, error) {
	switch {
	case c.Sample != nil && *c.Sample && (intent == Fill || c.Neo4j.URI != ""):
		return false, kg.Errorf(kg.Invalid, "the sample has a graph of its own, so --sample goes with neither your files nor --neo4j-uri")
	case c.Sample != nil:
		return *c.Sample, nil
	case intent == Fill || c.HasOwnGraph():
		return false, nil
	}
	return intent == Show || c.hasSample(), nil
}

// HasGraph reports whether there is a graph to open, the sample's included.
func (c Config) HasGraph() bool { return c.HasOwnGraph() || c.hasSample() }

// HasOwnGraph reports whether the user has one.
func (c Config) HasOwnGraph() bool {
	return c.Neo4j.URI != "" || !local.IsNew(c.neo4jDir(false)) || c.isLeavingSample()
}

func (c Config) hasSample() bool { return !local.IsNew(c.neo4jDir(true)) }

// leavingFile exists until what the user made in the sample has been copied to their own graph,
// so the next command finishes a copy that was cut short.
func (c Config) leavingFile() string { return filepath.Join(c.graphDir(true), "leaving") }

func (c Config) leaveSample() error { return os.WriteFile(c.leavingFile(), nil, 0o600) }

func (c Config) isLeavingSample() bool {
	_, err := os.Stat(c.leavingFile())
	return err == nil
}

// openOwn opens the user's graph, which begins with what they made in the sample.
func (a *App) openOwn(ctx context.Context) error {
	cfg := a.Config
	if !cfg.HasOwnGraph() && cfg.hasSample() {
		if err := cfg.leaveSample(); err != nil {
			return err
		}
	}
	if err := a.open(ctx); err != nil || !a.IsManaged || !cfg.isLeavingSample() {
		return err
	}
	cfg.Wheel, cfg.SetsWheel = "", false
	sample := unopened(ctx, cfg, true, a.Log)
	err := sample.open(ctx)
	if err == nil {
		err = a.copyFrom(ctx, sample)
	}
	if err = errors.Join(err, sample.Close()); err != nil {
		return fmt.Errorf("copy what you made in the sample to your own graph: %w", err)
	}
	if err := os.Remove(cfg.leavingFile()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// startOwnGraph is called once a client has brought reviews, and before it hears so. If the server
// shows the sample only for want of a graph, later requests wait for the user's own.
func (s *Server) startOwnGraph() error {
	if !s.standsIn() {
		return nil
	}
	if err := s.Config.leaveSample(); err != nil {
		return err
	}
	s.lifecycle.Hold()
	return nil
}

func (a *App) standsIn() bool { return a.IsSample && a.Config.Sample == nil }
