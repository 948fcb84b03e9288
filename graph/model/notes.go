package model

import "github.com/winegraph/winegraph/ml/nlp/aging"

// Aging is a drinking window in years.
type Aging struct{ aging.Life }

// HoldAt is nil if the holding years are unknown.
func (a *Aging) HoldAt(threshold int) *bool {
	if hold, known := a.Hold(threshold); known {
		return &hold
	}
	return nil
}

// LabelledSentence is an example for the sense models.
type LabelledSentence struct {
	Text                        string
	Vision, Smell, Taste, Touch bool
}
