// Package imagegen is the contract between winegraph and its image back ends. A back end is a
// program whose main function passes a Backend to Serve; docs/plugins.md is the guide.
package imagegen

import "context"

// MaxImageBytes bounds one image.
const MaxImageBytes = 32 << 20

// Backend turns a prompt into one image. Its methods are called concurrently.
type Backend interface {
	// Describe answers at once, without the network.
	Describe(ctx context.Context) (Info, error)
	// Generate returns a PNG, JPEG or WebP file. It places at most one order and never repeats
	// it: whether to try again is the host's decision, made from the *Failure that it returns.
	// Any other error counts as OutcomeUnknown.
	Generate(ctx context.Context, request Request, report Reporter) ([]byte, error)
}

// Reporter takes news of an image in the making.
type Reporter interface {
	// Progress takes the share that is done, from 0 to 1.
	Progress(done float64)
	// Ticket takes the service's ID for the order, as soon as there is one. The host stores
	// it, and after a crash sends it back in Request.Ticket.
	Ticket(id string)
}

// Info describes a back end. Zero values are the cautious ones: paid, and AI-generated.
type Info struct {
	Description string
	// Model names what makes the images, for their disclosure.
	Model   string
	Dialect Dialect
	// Free says that a call costs nothing, so it may be repeated and escapes the daily cap.
	Free bool
	// Drawn says that images come from fixed rules and no trained model.
	Drawn bool
	// Manual says that a person pastes the prompt into the service and uploads the result.
	Manual bool
	// Missing says what must be set up before Generate can work, such as a key.
	Missing string
}

// Dialect is the syntax in which a back end wants its prompts.
type Dialect string

// The dialects. The empty one is Natural.
const (
	Natural         Dialect = "NATURAL"
	Midjourney      Dialect = "MIDJOURNEY"
	StableDiffusion Dialect = "STABLE_DIFFUSION"
)

// Aspect is the shape of an image.
type Aspect string

// The aspects: 2:3, 1:1 and 3:2.
const (
	Portrait  Aspect = "PORTRAIT"
	Square    Aspect = "SQUARE"
	Landscape Aspect = "LANDSCAPE"
)

// Size is the aspect's width and height in pixels, given the shorter side.
func (a Aspect) Size(short int) (width, height int) {
	switch a {
	case Square:
		return short, short
	case Landscape:
		return short * 3 / 2, short
	default:
		return short, short * 3 / 2
	}
}

// Request asks for one image.
type Request struct {
	// Prompt is in the back end's dialect. Only StableDiffusion has a NegativePrompt.
	Prompt         string
	NegativePrompt string
	Aspect         Aspect
	Seed           uint32
	// Subject is what the prompt says, as data.
	Subject Subject
	// Ticket, if set, names an order already placed: collect its image, and place no other.
	Ticket string
}

// Subject is the wine to show. Its texts come from users, and are in no dialect.
type Subject struct {
	Title   string `json:"title"`
	Caption string `json:"caption,omitempty"`
	// Colour is the wine's, as #rrggbb.
	Colour    string `json:"colour"`
	Glass     Glass  `json:"glass"`
	Sparkling bool   `json:"sparkling,omitempty"`
	// Flavours are the descriptors that can be pictured, the most telling first.
	Flavours []Flavour `json:"flavours,omitempty"`
	// Qualities are the other descriptors, such as "silky".
	Qualities []string `json:"qualities,omitempty"`
}

// Flavour is a descriptor with the shape and the colour (#rrggbb) of the thing that it names.
type Flavour struct {
	Name   string `json:"name"`
	Shape  Shape  `json:"shape"`
	Colour string `json:"colour"`
}

// Glass is a kind of stemware.
type Glass string

// The glasses.
const (
	Tall    Glass = "tall"
	Balloon Glass = "balloon"
	Slender Glass = "slender"
	Flute   Glass = "flute"
	Copita  Glass = "copita"
)

// Shape is an outline that several flavours share, such as "citrus" for lemon and lime.
// Later versions add shapes, so a back end must accept one that it does not know.
type Shape string
