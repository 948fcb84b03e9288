// Package sample holds the reviews that winegraph serves until it is given real ones. Their
// regions and grapes are real; their wineries, tasters, notes and scores are invented.
package sample

import _ "embed"

// Name is the file name under which the sample is imported.
const Name = "winegraph-sample.csv"

// Publication marks every review of the sample.
const Publication = "winegraph sample"

//go:embed reviews.csv
var reviews string

// CSV is the sample, in the Kaggle layout with a publication and a date.
func CSV() []byte { return []byte(reviews) }
