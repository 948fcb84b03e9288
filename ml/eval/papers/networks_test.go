package papers_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/torchworker"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/model/mltest"
	"github.com/winegraph/winegraph/ml/neural"
	"github.com/winegraph/winegraph/ml/neural/pretrained"
	"github.com/winegraph/winegraph/ml/neural/worker"
)

func TestTheNetworksAreComparedWithoutThoseThatCannotBeDownloaded(t *testing.T) {
	emptyHub := httptest.NewServer(http.NotFoundHandler())
	defer emptyHub.Close()
	runtime := neural.New(neural.Config{
		Worker: worker.Config{Path: torchworker.Path(t), Threads: 1},
		Hub:    pretrained.Hub{Folder: t.TempDir(), Endpoint: emptyHub.URL},
	})
	defer runtime.Close()
	lab := papers.Lab{Catalog: runtime.Families(nil, nil), Corpus: eval.CorpusOf(mltest.Reviews(150, 1))}
	tables, err := lab.Networks(t.Context())
	require.NoError(t, err)
	require.Len(t, tables, 3)
	assert.Equal(t, []string{"Metric %", "han", "Paper", "spectral-han", "Paper"}, tables[0].Columns)
	assert.Equal(t, []any{"han", "spectral-han"}, tables[1].Rows[0][:2])
	for _, row := range tables[2].Rows {
		assert.Greater(t, number(row[1]), 90.0, row)
	}
	assert.Contains(t, tables[2].String(), "han-glove is left out")
}
