package study_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/images/study"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/table"
)

var python = flag.String("python", "", "a Python with SciPy, statsmodels and pandas, to write testdata/reference-*.json anew")

var design = study.Design{Backends: [2]string{"one", "two"}, Briefs: make([]study.Brief, 20)}

// simulate answers for participants of whom every tenth gives up after one set.
func simulate(participants int) []study.Response {
	random := rand.New(rand.NewPCG(uint64(participants), 9))
	responses := make([]study.Response, participants)
	for i := range responses {
		opinion := &study.Opinion{StyleDifference: 1 + random.IntN(3), Experience: 1 + random.IntN(5)}
		opinion.Preference = opinion.StyleDifference - 3 + random.IntN(3)
		generosity := random.IntN(2)
		for _, factor := range study.Factors() {
			if random.IntN(5) < 2+generosity {
				opinion.Factors = append(opinion.Factors, factor.Key)
			}
		}
		response := study.Response{ID: fmt.Sprint(i), FirstSet: i % 2, FinishedAt: time.Unix(0, 0).UTC(), Opinion: opinion}
		for set := range 2 {
			for range design.Briefs {
				response.Ratings[set] = append(response.Ratings[set], study.Rating{Relevance: 1 + set + random.IntN(4), Appeal: 1 + generosity + random.IntN(4)})
			}
		}
		if i%10 == 9 {
			response.Opinion, response.Ratings[0] = nil, nil
		}
		responses[i] = response
	}
	return responses
}

// reference is what testdata/reference.py made of the CSV that has this digest.
type reference struct {
	CSV    string         `json:"csv"`
	Tables [][][]*float64 `json:"tables"`
}

func referenceFor(t *testing.T, path string, exported []byte) (want reference) {
	if *python != "" {
		script := exec.Command(*python, "testdata/reference.py")
		script.Stdin, script.Stderr = bytes.NewReader(exported), t.Output()
		tables, err := script.Output()
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, "{\"csv\": %q, \"tables\": %s}\n", kg.Digest(string(exported)), tables), 0o644))
	}
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(saved, &want))
	require.Equal(t, want.CSV, kg.Digest(string(exported)), "the answers have changed: run the test with -python")
	return want
}

func TestResultsMatchSciPyAndStatsmodels(t *testing.T) {
	// Among 28, some groups are so small that their regressions have no estimate.
	for _, participants := range []int{28, 32, 400} {
		responses := simulate(participants)
		var exported bytes.Buffer
		require.NoError(t, design.WriteCSV(&exported, responses))
		want := referenceFor(t, fmt.Sprintf("testdata/reference-%d.json", participants), exported.Bytes())

		results := design.Results(responses)
		require.Len(t, results, len(want.Tables))
		compared, worst := 0, 0.0
		for i, result := range results {
			require.Len(t, result.Rows, len(want.Tables[i]))
			for j, row := range result.Rows {
				expected := want.Tables[i][j]
				for k, cell := range row[len(row)-len(expected):] {
					got := cell.(table.Number).Value
					if expected[k] == nil {
						assert.True(t, math.IsNaN(got), "%s: %v", result.Title, row)
						continue
					}
					// Where one term diverges, statsmodels stops with the others right to some 8 digits.
					assert.InDelta(t, *expected[k], got, 1e-7, "%s: %v", result.Title, row)
					compared, worst = compared+1, max(worst, math.Abs(got-*expected[k]))
				}
			}
		}
		t.Logf("%d participants: %d statistics, the largest difference %.1g", participants, compared, worst)
	}
}

func TestTooFewAnswersGiveBlanksAndNoFalseStatistics(t *testing.T) {
	for participants := range 3 {
		results := design.Results(simulate(participants))
		_, err := json.Marshal(results)
		require.NoError(t, err)
		for _, row := range results[2].Rows {
			assert.True(t, math.IsNaN(row[1].(table.Number).Value))
		}
	}
}
