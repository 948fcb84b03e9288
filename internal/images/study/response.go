package study

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	mathrand "math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// MaxParticipants bounds the answers that a public survey will store.
const MaxParticipants = 10_000

// Response is what one participant has answered so far.
type Response struct {
	ID string `json:"id"`
	// FirstSet is the set, 0 or 1, that the participant meets first.
	FirstSet   int         `json:"firstSet"`
	StartedAt  time.Time   `json:"startedAt"`
	FinishedAt time.Time   `json:"finishedAt,omitzero"`
	Ratings    [2][]Rating `json:"ratings"`
	Opinion    *Opinion    `json:"opinion,omitempty"`
}

// SetAt is the set that the participant meets at a position, 0 or 1.
func (r *Response) SetAt(position int) int { return r.FirstSet ^ position }

// NewToken makes the secret by which the survey will know a participant.
func NewToken() string { return rand.Text() }

// Join enrols a participant under a NewToken, and returns it. The same token within a moment is a double tap, and
// enrols nobody. Later it is a page that someone else has used, and is replaced.
func (s *Study) Join(token string) (string, error) {
	const moment = 10 * time.Second
	s.mu.Lock()
	defer s.mu.Unlock()
	earlier, err := s.Response(token)
	if err == nil && time.Since(earlier.StartedAt) < moment {
		return token, nil
	}
	if err == nil || len(token) != len(NewToken()) {
		token = NewToken()
	}
	if s.participants >= MaxParticipants {
		return "", kg.Errorf(kg.LimitExceeded, "this study is full")
	}
	// Not every way of copying a study keeps an empty folder.
	if err := os.MkdirAll(filepath.Join(s.folder, answersFolder), 0o700); err != nil {
		return "", err
	}
	response := Response{ID: kg.Digest(token), FirstSet: mathrand.IntN(2), StartedAt: time.Now().UTC()}
	if err := writeJSON(s.answerFile(token), response); err != nil {
		return "", err
	}
	s.participants++
	return token, nil
}

// The ID is a hash of the token, so that the exported answers let nobody act as a participant.
func (s *Study) answerFile(token string) string {
	return filepath.Join(s.folder, answersFolder, kg.Digest(token)+".json")
}

func (s *Study) answerFiles() ([]string, error) {
	return fs.Glob(os.DirFS(s.folder), answersFolder+"/*.json")
}

// Response is a participant's answers, or fails with kg.NotFound.
func (s *Study) Response(token string) (*Response, error) {
	var response Response
	err := readJSON(s.answerFile(token), &response)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, kg.Errorf(kg.NotFound, "there is no such participant")
	}
	return &response, err
}

// Responses lists everyone's answers, finished or not, in the order that they began.
func (s *Study) Responses() ([]Response, error) {
	files, err := s.answerFiles()
	if err != nil {
		return nil, err
	}
	responses := make([]Response, len(files))
	for i, file := range files {
		if err := readJSON(filepath.Join(s.folder, file), &responses[i]); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(responses, func(a, b Response) int { return cmp.Or(a.StartedAt.Compare(b.StartedAt), cmp.Compare(a.ID, b.ID)) })
	return responses, nil
}

// Rate stores a participant's ratings of the set that they met at a position, 0 or 1.
func (s *Study) Rate(token string, position int, ratings []Rating) error {
	if len(ratings) != len(s.Briefs) || slices.ContainsFunc(ratings, func(rating Rating) bool { return !rating.valid() }) {
		return kg.Errorf(kg.Invalid, "Please give both ratings for every image.")
	}
	return s.update(token, func(response *Response) error {
		response.Ratings[response.SetAt(position)] = ratings
		return nil
	})
}

// Finish stores the last page, whose preference runs from the set met first to that met second.
// After it, the participant's answers cannot change.
func (s *Study) Finish(token string, opinion Opinion) error {
	unknownFactor := slices.ContainsFunc(opinion.Factors, func(key string) bool {
		return !slices.ContainsFunc(Factors(), func(factor Factor) bool { return factor.Key == key })
	})
	if !between(opinion.StyleDifference, 1, 3) || !between(opinion.Preference, -2, 2) || !between(opinion.Experience, 1, 5) ||
		unknownFactor || opinion.AgeGroup != "" && !slices.Contains(AgeGroups(), opinion.AgeGroup) {
		return kg.Errorf(kg.Invalid, "Please answer the questions on style, preference and experience.")
	}
	opinion.Factors = slices.Compact(slices.Sorted(slices.Values(opinion.Factors)))
	return s.update(token, func(response *Response) error {
		if response.Ratings[0] == nil || response.Ratings[1] == nil {
			return kg.Errorf(kg.Conflict, "Please rate both sets first.")
		}
		if response.FirstSet == 1 {
			opinion.Preference = -opinion.Preference
		}
		response.Opinion, response.FinishedAt = &opinion, time.Now().UTC()
		return nil
	})
}

func (s *Study) update(token string, change func(*Response) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	response, err := s.Response(token)
	if err != nil {
		return err
	}
	if response.Opinion != nil {
		return kg.Errorf(kg.Conflict, "You have finished the survey already.")
	}
	if err := change(response); err != nil {
		return err
	}
	return writeJSON(s.answerFile(token), response)
}
