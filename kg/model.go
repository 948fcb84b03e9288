package kg

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Model is a trained model's entry in the registry. Its weights are a blob.
type Model struct {
	Identity
	Name string `json:"name"`
	// Version counts the models of one name, from 1.
	Version int    `json:"version"`
	Tasks   []Task `json:"tasks"`
	// PromotedFor lists the tasks for which every review gets this model's prediction.
	PromotedFor []Task `json:"promotedFor"`
	// StoredFor lists the tasks whose predictions the graph keeps. It includes PromotedFor.
	StoredFor []Task `json:"storedFor"`
	// Storing is set while reviews are being given its predictions.
	Storing bool `json:"storing"`
	// Claims are of the jobs that do so.
	Claims []Claim `json:"claims,omitempty"`
	// Provisional marks a new model until its predictions are stored.
	Provisional bool `json:"provisional,omitempty"`
	// Automatic marks a model that winegraph trained by itself, and may replace by itself.
	Automatic bool `json:"automatic"`
	Examples  int  `json:"examples"`
	// Corpus is how many reviews the graph had when it was trained.
	Corpus    int       `json:"corpus"`
	CreatedAt time.Time `json:"createdAt"`
	Blob      string    `json:"blob"`
	// Card is the model's ml.Card as JSON.
	Card string `json:"card"`
}

// Claim says which predictions of a model a job is storing, and what becomes of the model after that.
type Claim struct {
	Job ID `json:"job"`
	// Epoch orders claims by age.
	Epoch int64  `json:"epoch"`
	Tasks []Task `json:"tasks"`
	// Promote lists those of the tasks for which the model is then promoted.
	Promote []Task `json:"promote"`
	// New promotes it also for those that have no model by then.
	New bool `json:"new"`
	// Store keeps the predictions also where it is not promoted.
	Store bool `json:"store"`
}

// Label is the model's name with its version, as in "svm@2".
func (m *Model) Label() string { return m.Name + "@" + strconv.Itoa(m.Version) }

// AnswersTo reports whether a text is the model's ID, name or label. A provisional model leaves
// the bare name to the versions before it.
func (m *Model) AnswersTo(name string) bool {
	return string(m.ID) == name || strings.EqualFold(m.Name, name) && !m.Provisional || strings.EqualFold(m.Label(), name)
}

// Prediction is an estimate with the model that made it. ReviewID is empty for a text that
// is not in the graph.
type Prediction struct {
	Estimate
	ReviewID ID
	ModelID  ID
	// Subject is what the prediction is about, if that is not a review in the graph.
	Subject *Record `json:"-"`
}

const predictionPrefix = "prediction_"

// NodeID implements Node. The ID spells out the way to the prediction, which so needs no index.
func (p *Prediction) NodeID() ID {
	return ID(predictionPrefix + string(p.Task) + "." + string(p.ModelID) + "." + string(p.ReviewID))
}

// PredictedReview is the review that a prediction's ID leads to.
func PredictedReview(prediction ID) (ID, bool) {
	parts := strings.SplitN(string(prediction), ".", 3)
	if len(parts) != 3 || !strings.HasPrefix(parts[0], predictionPrefix) {
		return "", false
	}
	return ID(parts[2]), true
}

// SortPredictions puts predictions in the order of Tasks, and of their models' IDs within a task.
func SortPredictions(predictions []Prediction) {
	tasks := Tasks()
	slices.SortFunc(predictions, func(a, b Prediction) int {
		return cmp.Or(slices.Index(tasks, a.Task)-slices.Index(tasks, b.Task), cmp.Compare(a.ModelID, b.ModelID))
	})
}
