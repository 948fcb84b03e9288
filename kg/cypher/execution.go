package cypher

import (
	"cmp"
	"context"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

const (
	maxFetchSize = 5000
	batchRows    = 256
	batchBytes   = 256 << 10
	// tagKey marks our transactions in SHOW TRANSACTIONS.
	tagKey = "winegraphCypher"
)

// execution is one query on its way. One goroutine runs it against Neo4j while the caller's
// delivers its rows, so that the caller can leave at any moment.
type execution struct {
	gateway    *Gateway
	id         string
	statement  statement
	parameters map[string]any
	limits     Limits

	batches chan batch
	// summary and err may be read once batches is closed.
	summary Summary
	err     error
}

// batch carries either the columns or some rows.
type batch struct {
	columns []string
	rows    [][]any
}

func (e *execution) deliver(ctx context.Context, sink Sink) (Summary, error) {
	for {
		select {
		case <-ctx.Done():
			return Summary{}, context.Cause(ctx)
		case next, more := <-e.batches:
			// A failure's message and a plan's counts can tell of the graph as rows do.
			if err := e.gateway.config.Permit(ctx); err != nil {
				return Summary{}, cmp.Or(context.Cause(ctx), err)
			}
			if !more {
				return e.summary, e.err
			}
			if err := next.writeTo(sink); err != nil {
				return Summary{}, err
			}
		}
	}
}

func (b batch) writeTo(sink Sink) error {
	if b.columns != nil {
		return sink.Columns(b.columns)
	}
	for _, row := range b.rows {
		if err := sink.Row(row); err != nil {
			return err
		}
	}
	return nil
}

func (e *execution) send(ctx context.Context, b batch) error {
	select {
	case e.batches <- b:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// run returns when Neo4j has finished with the query, which may be long after ctx ends.
func (e *execution) run(ctx context.Context) {
	// Cancelling the driver would only drop the connection, and hide that Neo4j is still busy.
	patient := context.WithoutCancel(ctx)
	session := e.gateway.readSession(patient, min(e.limits.Rows, maxFetchSize-1)+1)
	defer session.Close(newMeter(patient)) // It rolls the transaction back.
	defer close(e.batches)
	defer context.AfterFunc(ctx, func() { e.terminate(patient) })()

	tx, err := session.BeginTransaction(patient,
		neo4j.WithTxTimeout(e.limits.Timeout), neo4j.WithTxMetadata(map[string]any{tagKey: e.id}))
	metered := newMeter(patient)
	if err == nil {
		err = e.runIn(ctx, transaction{tx, metered})
	}
	e.err = cmp.Or(context.Cause(metered), explainFailure(err, e.limits))
}

// transaction ties a transaction to the context that its driver calls use.
type transaction struct {
	neo4j.ExplicitTransaction
	ctx *meter
}

func (tx transaction) run(statement string, parameters map[string]any) (neo4j.ResultWithContext, error) {
	tx.ctx.reset()
	return tx.Run(tx.ctx, statement, parameters)
}

func (tx transaction) next(result neo4j.ResultWithContext) bool {
	tx.ctx.reset()
	return result.Next(tx.ctx)
}

func (e *execution) runIn(ctx context.Context, tx transaction) error {
	columns, explained, err := e.vet(tx)
	if err != nil {
		return err
	}
	e.summary.Warnings = warnings(explained)
	if e.statement.mode == modeExplain {
		e.summary.Plan = planOf(explained.Plan())
		return e.send(ctx, batch{columns: columns})
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	result, err := tx.run(withPrefix(e.statement.mode, e.statement.text), e.parameters)
	if err != nil {
		return err
	}
	// A query that fails before its first row then fails before anything is written.
	if err := checkFirstRow(tx, result); err != nil {
		return err
	}
	if err := e.send(ctx, batch{columns: columns}); err != nil {
		return err
	}
	if err := e.sendRows(ctx, tx, result); err != nil || e.statement.mode != modeProfile {
		return err
	}
	return e.readProfile(ctx, tx, result)
}

func checkFirstRow(tx transaction, result neo4j.ResultWithContext) error {
	var first *neo4j.Record
	if !result.PeekRecord(tx.ctx, &first) {
		return result.Err()
	}
	var values converter
	values.list(first.Values) // Converting a value again leaves it as it is.
	return values.err
}

// vet asks Neo4j what the statement would do, and refuses it unless that is a plain read.
func (e *execution) vet(tx transaction) ([]string, neo4j.ResultSummary, error) {
	result, err := tx.run(withPrefix(modeExplain, e.statement.text), e.parameters)
	if err != nil {
		return nil, nil, err
	}
	columns, err := result.Keys()
	if err != nil {
		return nil, nil, err
	}
	explained, err := result.Consume(tx.ctx)
	if err != nil {
		return nil, nil, err
	}
	if err := checkPlan(explained); err != nil {
		return nil, nil, err
	}
	return append([]string{}, columns...), explained, checkNames(tx, e.gateway.config.Schema, e.statement.tokens, explained)
}

func (e *execution) sendRows(ctx context.Context, tx transaction, result neo4j.ResultWithContext) error {
	var (
		values    converter
		rows      [][]any
		sentBytes int
	)
	for tx.next(result) {
		row := values.list(result.Record().Values)
		if e.summary.RowCount == e.limits.Rows || values.bytes > e.limits.Bytes {
			e.summary.Truncated = true
			break
		}
		if values.err != nil {
			return values.err
		}
		e.summary.RowCount++
		if rows = append(rows, row); len(rows) == batchRows || values.bytes-sentBytes > batchBytes {
			if err := e.send(ctx, batch{rows: rows}); err != nil {
				return err
			}
			rows, sentBytes = nil, values.bytes
		}
	}
	if err := result.Err(); err != nil {
		return err
	}
	return e.send(ctx, batch{rows: rows})
}

// readProfile runs the query to its end, past any cut, since Neo4j has no profile before that.
func (e *execution) readProfile(ctx context.Context, tx transaction, result neo4j.ResultWithContext) error {
	for e.summary.Truncated && tx.next(result) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	profiled, err := result.Consume(tx.ctx)
	if err == nil && profiled.Profile() != nil {
		e.summary.Plan = profileOf(profiled.Profile())
	}
	return err
}

// terminate ends this query, and no other, on the server. If it fails, the timeout still will.
func (e *execution) terminate(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	session := e.gateway.readSession(ctx, neo4j.FetchAll)
	defer session.Close(ctx)
	result, err := session.Run(ctx, `
		SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData[$key] = $tag
		TERMINATE TRANSACTION id YIELD message RETURN message`, map[string]any{"key": tagKey, "tag": e.id})
	if err == nil {
		_, err = result.Collect(ctx)
	}
	if err != nil {
		e.gateway.config.Log.Debug("could not end a Cypher query early", "error", err)
	}
}
