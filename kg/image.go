package kg

import (
	"strings"
	"time"
)

// Prompt is a brief for an image. The same brief for the same wine is one node.
type Prompt struct {
	Identity
	Text  string `json:"text"`
	Title string `json:"title"`
	// Terms are the descriptors that it pictures, or the words that the published method drew.
	Terms []string `json:"terms"`
	// Published marks a prompt of the published method, which has no audience or purpose.
	Published bool   `json:"published"`
	Audience  string `json:"audience"`
	Purpose   string `json:"purpose"`
	Aspect    string `json:"aspect"`
	Seed      int    `json:"seed"`
	// Recipe is the prompt.Prompt as JSON, from which any dialect is written.
	Recipe        string    `json:"recipe"`
	WineID        ID        `json:"wineId"`
	DescriptorIDs []ID      `json:"descriptorIds"`
	CreatedAt     time.Time `json:"createdAt"`
}

// PromptInput asks for prompts of one wine, a note, or the wines of a filter; by default, all wines.
type PromptInput struct {
	Wine   *ID
	Note   string
	Filter *WineFilter
	// EachWine writes a prompt for each of the filter's best wines, in place of one for them all.
	EachWine bool
	// Title names the note or the set, on a poster.
	Title string

	Audience, Purpose, Aspect, Direction string
	Seed                                 int
	Published                            *PublishedMethod
}

// PublishedMethod makes prompts from the commonest Terms of the highest-scoring Reviews.
type PublishedMethod struct {
	Reviews, Terms int
	// Gate keeps only reviews that the promoted model takes for 90 points or more.
	Gate bool
}

// Image is a stored file that renders a prompt.
type Image struct {
	Identity
	// Hash is the file's SHA-256, and its name in the blob store.
	Hash      string `json:"hash"`
	MediaType string `json:"mediaType"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	Bytes     int    `json:"bytes"`

	Backend     string `json:"backend"`
	Model       string `json:"model"`
	AIGenerated bool   `json:"aiGenerated"`
	// Signed marks a file with a C2PA manifest, which is kept byte for byte.
	Signed   bool `json:"signed"`
	Uploaded bool `json:"uploaded"`

	PromptID  ID        `json:"promptId"`
	WineID    ID        `json:"wineId"`
	CreatedAt time.Time `json:"createdAt"`
}

// Extension ends the name of the image's file.
func (i *Image) Extension() string {
	return "." + strings.Replace(strings.TrimPrefix(i.MediaType, "image/"), "jpeg", "jpg", 1)
}

// URL is the path at which a server has the file.
func (i *Image) URL() string { return "/images/" + i.Hash + i.Extension() }

// MetadataURL is the path of the file's disclosure as an XMP sidecar.
func (i *Image) MetadataURL() string { return "/images/" + i.Hash + ".xmp" }

// Disclosure is a caption that says how the image was made.
func (i *Image) Disclosure() string {
	switch {
	case !i.AIGenerated:
		return "Drawn by a program from tasting notes, without AI"
	case i.Model == "":
		return "AI-generated"
	default:
		return "AI-generated with " + i.Model
	}
}

// Rendering is the asking of one back end for one prompt's image. There is one for each pair,
// which is what keeps a repeated request from being paid twice.
type Rendering struct {
	Identity
	PromptID ID             `json:"promptId"`
	Backend  string         `json:"backend"`
	State    RenderingState `json:"state"`
	JobID    ID             `json:"jobId"`
	ImageID  ID             `json:"imageId"`
	// Reason is an imagegen.Reason, if it failed.
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Take counts the times that a new image was asked for after the first.
	Take int `json:"take"`
	// Placed and Ticket are the order's host.Receipt.
	Placed    bool      `json:"placed"`
	Ticket    string    `json:"ticket"`
	CreatedAt time.Time `json:"createdAt"`
}

// RenderingID is the ID of a prompt's rendering on a back end.
func RenderingID(prompt ID, backend string) ID { return MintID(KindRendering, string(prompt), backend) }

// RenderingState is how far a rendering has come.
type RenderingState string

// The states. A manual rendering waits for an upload, and a stopped one was never tried.
const (
	RenderingPending RenderingState = "PENDING"
	RenderingManual  RenderingState = "MANUAL"
	RenderingDone    RenderingState = "DONE"
	RenderingFailed  RenderingState = "FAILED"
	RenderingStopped RenderingState = "STOPPED"
)

// ImageBackend describes a back end to users.
type ImageBackend struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Model       string `json:"model"`
	Dialect     string `json:"dialect"`
	Paid        bool   `json:"paid"`
	AIGenerated bool   `json:"aiGenerated"`
	Manual      bool   `json:"manual"`
	// Problem is why it cannot be used, if it cannot.
	Problem string `json:"problem"`
}

// ImageAllowance is the daily cap on paid images.
type ImageAllowance struct {
	Limit int `json:"limit"`
	Used  int `json:"used"`
}
