package model

import "github.com/winegraph/winegraph/kg"

// Taste is the profile of a wine.
type Taste struct {
	kg.Taste
	Wine *kg.Wine
}

// Origins lists those of the scales that are known.
func (t *Taste) Origins() []kg.ScaleOrigin { return t.Wine.ScaleOrigins() }
