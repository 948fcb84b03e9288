package app

import (
	"context"

	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/wheel"
)

// NeuralConfig says where the worker is.
type NeuralConfig struct{}

type neuralParts struct{}

func (a *App) openNeural() {}

func (neuralParts) families(*wheel.Wheel) []ml.Family { return nil }

func (s *Server) wireNeural(context.Context) error { return nil }
