package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const batchRows = 300

// An activity is begun before a kill. Finish does what its user would do afterwards.
type (
	activity func(context.Context, *lab) (*underWay, error)
	underWay struct {
		// command is nil for a job.
		command *exec.Cmd
		finish  func() error
	}
)

func importCommand(ctx context.Context, l *lab) (*underWay, error) {
	b, err := l.newBatch()
	if err != nil {
		return nil, err
	}
	command := l.command("import", b.path)
	return &underWay{command, func() (err error) {
		if command.Wait() != nil {
			err = eventually(ctx, func(context.Context) error { return l.command("import", b.path).Run() })
		}
		l.ledger.expect(b.reviews)
		return err
	}}, command.Start()
}

func uploadJob(ctx context.Context, l *lab) (*underWay, error) {
	b, err := l.newBatch()
	if err != nil {
		return nil, err
	}
	id, err := l.server.upload(ctx, b)
	l.ledger.await(acceptedJob{id, b.reviews})
	return &underWay{finish: func() error { return nil }}, err
}

func trainingJob(ctx context.Context, l *lab) (*underWay, error) {
	id, err := l.server.train(ctx, "linear")
	l.ledger.await(acceptedJob{id: id})
	return &underWay{finish: func() error { return nil }}, err
}

// rerun starts a command, and runs it again after a kill unless isDone finds that it took effect.
func (l *lab) rerun(ctx context.Context, isDone func(context.Context) error, args ...string) (*underWay, error) {
	command := l.command(args...)
	return &underWay{command, func() error {
		if command.Wait() == nil {
			return eventually(ctx, isDone)
		}
		return eventually(ctx, func(ctx context.Context) error {
			if isDone(ctx) == nil {
				return nil
			}
			return errors.Join(l.command(args...).Run(), isDone(ctx))
		})
	}}, command.Start()
}

// expectCount fails unless a statement counts so many.
func (l *lab) expectCount(ctx context.Context, want int64, statement string, params map[string]any) error {
	rows, err := l.cypher(ctx, statement, params)
	if err == nil && rows[0][0] != want {
		err = fmt.Errorf("%v, not %d: %s", rows[0][0], want, statement)
	}
	return err
}

// feedCommand gives a shop new prices, and replaces a tenth of its products.
func feedCommand(ctx context.Context, l *lab) (*underWay, error) {
	l.feeds++
	price, feed := 10+l.feeds, []byte("sku,title,price\n")
	for i := range batchRows {
		sku := i + l.feeds*batchRows/10
		feed = fmt.Appendf(feed, "S%d,Shelf %d Estate Merlot 2020,%d\n", sku, sku, price)
	}
	path := filepath.Join(l.dir, fmt.Sprintf("feed-%d.csv", l.feeds))
	if err := os.WriteFile(path, feed, 0o600); err != nil {
		return nil, err
	}
	return l.rerun(ctx, func(ctx context.Context) error {
		const onSale = `MATCH (o:Offer {withdrawn: false})-[:OFFERS]->(w:Wine)`
		return errors.Join(l.expectCount(ctx, batchRows, onSale+` RETURN count(o)`, nil),
			l.expectCount(ctx, batchRows, onSale+` WHERE w.price = $price RETURN count(DISTINCT o.sku)`, map[string]any{"price": price}))
	}, "import", "--seller", "Stall", "--sync", path)
}

// mergeCommand makes one of three of the sample's wineries.
func mergeCommand(ctx context.Context, l *lab) (*underWay, error) {
	rows, err := l.cypher(ctx, `MATCH (n:Winery) WHERE n.formerIds IS NULL AND EXISTS { (n)<-[:MADE_BY]-()<-[:REVIEWS]-(r) WHERE NOT r.text STARTS WITH $marker }
		RETURN n.id, COUNT { (n)<-[:MADE_BY]-()<-[:REVIEWS]-() } ORDER BY n.id LIMIT 3`, map[string]any{"marker": marker})
	if err != nil {
		return nil, err
	}
	var (
		ids     []string
		reviews int64
	)
	for _, row := range rows {
		ids, reviews = append(ids, row[0].(string)), reviews+row[1].(int64)
	}
	return l.rerun(ctx, func(ctx context.Context) error {
		named := map[string]any{"ids": ids}
		return errors.Join(l.expectCount(ctx, 1, `MATCH (n:Winery) WHERE n.id IN $ids RETURN count(n)`, named),
			l.expectCount(ctx, reviews, `MATCH (:Winery {id: $ids[0]})<-[:MADE_BY]-()<-[:REVIEWS]-(r) RETURN count(r)`, named))
	}, append([]string{"curate", "merge"}, ids...)...)
}
