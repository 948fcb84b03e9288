package app

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/ml/neural/worker"
)

// Checkup is the state of a graph, and how its owner reaches it. It holds no secret.
type Checkup struct {
	Data     string `json:"data"`
	IsSample bool   `json:"sample"`
	Reviews  int    `json:"reviews"`
	Wines    int    `json:"wines"`
	Models   int    `json:"models"`
	Version  int64  `json:"version"`

	Neo4j     string `json:"neo4j"`
	IsManaged bool   `json:"managed"`
	URI       string `json:"uri"`
	User      string `json:"user"`
	// PasswordFile is empty for an outside Neo4j.
	PasswordFile string `json:"passwordFile,omitempty"`

	NeuralDevice worker.Device `json:"neuralDevice"`
}

// Checkup asks Neo4j and the neural worker how things stand.
func (a *App) Checkup(ctx context.Context) (Checkup, error) {
	c := Checkup{Data: a.Dir, IsSample: a.IsSample, IsManaged: a.IsManaged, URI: a.Config.Neo4j.URI, User: a.Config.Neo4j.User}
	if a.IsManaged {
		c.PasswordFile = local.PasswordFile(a.Config.neo4jDir(a.IsSample))
	}
	c.NeuralDevice = a.Config.Neural.Worker.CheckDevice()
	head, err := a.Store.ReadHead(ctx)
	if err != nil {
		return c, err
	}
	c.Version = head.Version
	for kind, count := range map[kg.Kind]*int{kg.KindReview: &c.Reviews, kg.KindWine: &c.Wines, kg.KindModel: &c.Models} {
		if *count, err = a.Store.Count(ctx, kind); err != nil {
			return c, err
		}
	}
	c.Neo4j, err = a.Store.ServerVersion(ctx)
	return c, err
}
