package kg

import "time"

// Job is slow work that one replica does, and that survives a restart.
type Job struct {
	Identity
	Type  string   `json:"type"`
	State JobState `json:"state"`
	// Subject names the file or the model that it is about, if any.
	Subject string `json:"subject,omitempty"`
	// Progress runs from 0 to 1.
	Progress float64 `json:"progress"`
	Message  string  `json:"message"`
	// Input, Checkpoint and Result are JSON, in a form that the job's type decides.
	Input      string `json:"input"`
	Checkpoint string `json:"checkpoint"`
	Result     string `json:"result"`
	ErrorCode  Code   `json:"errorCode"`
	Error      string `json:"error"`

	CreatedAt  time.Time  `json:"createdAt"`
	FinishedAt *time.Time `json:"finishedAt"`

	CancelRequested bool `json:"cancelRequested"`
	// Committed marks a job that has taken effect, and can no longer be cancelled.
	Committed bool `json:"committed"`
	// Lease names the attempt that may work on the job, until LeaseEnds.
	Lease     string     `json:"lease"`
	LeaseEnds *time.Time `json:"leaseEnds"`
	// Crashes counts the attempts that died, or lost Neo4j, since Progress last rose.
	Crashes int `json:"crashes"`
}

// JobState is how far a job has come.
type JobState string

// The states.
const (
	Queued    JobState = "QUEUED"
	Running   JobState = "RUNNING"
	Succeeded JobState = "SUCCEEDED"
	Failed    JobState = "FAILED"
	Cancelled JobState = "CANCELLED"
)

// Ended reports whether the job will change no more.
func (j *Job) Ended() bool { return j.State != Queued && j.State != Running }
