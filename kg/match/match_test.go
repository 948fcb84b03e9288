package match_test

import (
	"encoding/csv"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/match"
)

func nameOfRecord(r kg.Record) match.Name {
	f := facts.BuiltIn().Derive(facts.Evidence{Statements: []kg.Statement{r.Statement()}})
	return match.NameOf(&f)
}

func nameOf(title string) match.Name {
	return nameOfRecord(kg.Record{WineFacts: kg.WineFacts{Title: title}})
}

// rowsOf reads a CSV file, less its header.
func rowsOf(t *testing.T, path string) [][]string {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	return rows[1:]
}

func TestPairsOfNames(t *testing.T) {
	for _, row := range rowsOf(t, "testdata/names.csv") {
		verdict := match.Compare(nameOf(row[0]), nameOf(row[1]))
		assert.Equal(t, row[2] == "1", verdict.Sure, "%s / %s: %+v", row[0], row[1], verdict)
	}
}
