package model

import "github.com/winegraph/winegraph/kg"

// The connections of prompts and images.
type (
	PromptConnection = Connection[*kg.Prompt]
	PromptEdge       = Edge[*kg.Prompt]
	ImageConnection  = Connection[*kg.Image]
	ImageEdge        = Edge[*kg.Image]
)
