package app

import (
	"context"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/meaning"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/families"
	"github.com/winegraph/winegraph/ml/neural"
	"github.com/winegraph/winegraph/ml/wheel"
)

// NeuralConfig says where the worker and pretrained weights are.
type NeuralConfig struct {
	Neural neural.Config
}

type neuralParts struct {
	runtime *neural.Runtime
	meaning *meaning.Service
}

func (a *App) openNeural() {
	config := a.Config.Neural
	config.Worker.Logger, config.Hub.Logger = a.Log, a.Log
	a.neural.runtime = neural.New(config)
	a.OnClose(a.neural.runtime.Close)
	// A command that works on files alone has no store.
	if a.Store != nil {
		a.neural.meaning = meaning.New(a.Store, a.Jobs, a.neural.runtime, a.Log)
	}
}

// Neural runs the neural models.
func (a *App) Neural() *neural.Runtime { return a.neural.runtime }

// Meaning embeds reviews, and searches by meaning.
func (a *App) Meaning() *meaning.Service { return a.neural.meaning }

func (p neuralParts) families(w *wheel.Wheel) []ml.Family {
	return p.runtime.Families(w, families.Classical(w))
}

func (s *Server) wireNeural(context.Context) error {
	s.Resolver.Meaning = s.Meaning()
	s.Resolver.JobScopes[meaning.Job] = access.Train
	s.onceReady = append(s.onceReady, func(ctx context.Context) { s.Meaning().KeepUp(ctx, s.Mirror) })
	return nil
}
