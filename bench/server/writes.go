package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	writers = 32
	// writeInterval is between the writes that go on beside the reads.
	writeInterval = 100 * time.Millisecond

	addOurReview = `mutation($input: AddReviewInput!) { addReview(input: $input) { review { id } } }`
	// The peer is given the note's descriptors, and works nothing out.
	addPeerReview = `mutation($id: String!, $title: String!, $winery: String!, $vintage: Int!, $variety: String!, $country: String!,
		$text: String!, $points: Int!, $price: Float!, $descriptors: [String!]!) {
		addReview(id: $id, title: $title, winery: $winery, vintage: $vintage, variety: $variety, country: $country,
			text: $text, points: $points, price: $price, descriptors: $descriptors) }`
)

// newReviews makes reviews of new wines, five vintages to a winery, with the specimens' notes.
type newReviews struct {
	specimens []specimen
	// made starts from the time, so that a graph that is kept between runs gets no repeats.
	made atomic.Int64
}

func (c *comparison) newReviews() *newReviews {
	r := &newReviews{specimens: c.specimens}
	r.made.Store(time.Now().UnixMilli() * 10)
	return r
}

func (r *newReviews) next() vars {
	n := r.made.Add(1)
	estate, vintage := n/5, 2015+n%5
	wine, note := r.specimens[estate%int64(len(r.specimens))], r.specimens[n%int64(len(r.specimens))]
	winery := "Estate " + inLetters(estate)
	return vars{
		"id": fmt.Sprint(n), "title": fmt.Sprint(winery, " ", vintage, " ", wine.variety), "winery": winery, "vintage": vintage,
		"wine": wine, "text": note.note, "descriptors": note.descriptors, "points": 84 + n%11, "price": 15 + n%20,
	}
}

func inLetters(n int64) (name string) {
	for ; n > 0; n /= 26 {
		name += string(rune('a' + n%26))
	}
	return name
}

func (r *newReviews) ours(int) []byte {
	v := r.next()
	wine := v["wine"].(specimen)
	return encode(vars{"query": addOurReview, "variables": vars{"input": vars{
		"wine": vars{"title": v["title"], "winery": v["winery"], "varieties": []string{wine.variety}, "country": wine.country},
		"text": v["text"], "points": v["points"], "price": v["price"],
	}}})
}

func (r *newReviews) theirs(int) []byte {
	v := r.next()
	v["variety"], v["country"] = v["wine"].(specimen).varietyID, v["wine"].(specimen).countryID
	return encode(vars{"query": addPeerReview, "variables": v})
}

// measureWrites warms the JVM for three times as long as it measures.
func (s settings) measureWrites(ctx context.Context, server *process, body func(int) []byte) (measurement, error) {
	if _, err := measureEach(ctx, server, body, writers, 3*s.window); err != nil {
		return measurement{}, err
	}
	return measureEach(ctx, server, body, writers, s.window)
}

// keepWriting writes at a steady rate until stop, which says how many writes a second were made.
func keepWriting(server *process, body func(int) []byte) (stop func() (perSecond float64, err error)) {
	var (
		began, stopped, ended = time.Now(), make(chan struct{}), make(chan error, writers)
		ticker                = time.NewTicker(writeInterval)
		made                  atomic.Int64
	)
	write := func() error {
		c, err := dial(server)
		if err != nil {
			return err
		}
		defer c.connection.Close()
		for {
			select {
			case <-stopped:
				return nil
			case <-ticker.C:
			}
			if _, err := c.post(body(0)); err != nil {
				return err
			}
			made.Add(1)
		}
	}
	// With several clients, one slow write does not hold the rate down.
	for range writers {
		go func() { ended <- write() }()
	}
	return func() (perSecond float64, err error) {
		ticker.Stop()
		took := time.Since(began)
		close(stopped)
		for range writers {
			err = errors.Join(err, <-ended)
		}
		return float64(made.Load()) / took.Seconds(), err
	}
}
