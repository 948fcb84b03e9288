package study

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"
)

// WriteCSV writes a row for each participant, with empty cells for pages that they did not reach.
func (d Design) WriteCSV(out io.Writer, responses []Response) error {
	header := []string{"participant", "started_at", "finished_at", "first_set", "style_difference", "preference", "experience", "age_group"}
	for _, factor := range Factors() {
		header = append(header, "factor_"+factor.Key)
	}
	for set := range 2 {
		for brief := range d.Briefs {
			image := fmt.Sprintf("set%d_image%02d_", set+1, brief+1)
			header = append(header, image+"relevance", image+"appeal")
		}
	}
	rows := [][]string{header}
	for _, response := range responses {
		rows = append(rows, d.row(response))
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func (d Design) row(response Response) []string {
	// Without its prefix, a spreadsheet would read an ID such as 12e45 as a number.
	row := []string{"p_" + response.ID, response.StartedAt.Format(time.RFC3339), "", strconv.Itoa(response.FirstSet + 1)}
	if opinion := response.Opinion; opinion != nil {
		row[2] = response.FinishedAt.Format(time.RFC3339)
		row = append(row, strconv.Itoa(opinion.StyleDifference), strconv.Itoa(opinion.Preference), strconv.Itoa(opinion.Experience), opinion.AgeGroup)
		for _, factor := range Factors() {
			row = append(row, fmt.Sprint(indicator(slices.Contains(opinion.Factors, factor.Key))))
		}
	} else {
		row = append(row, make([]string, 4+len(Factors()))...)
	}
	for _, ratings := range response.Ratings {
		for _, rating := range ratings {
			row = append(row, strconv.Itoa(rating.Relevance), strconv.Itoa(rating.Appeal))
		}
		row = append(row, make([]string, 2*(len(d.Briefs)-len(ratings)))...)
	}
	return row
}
