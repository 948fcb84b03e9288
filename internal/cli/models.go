package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/eval/table"
)

func (p *program) modelsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "models",
		Short: "List the trained models; promote or delete one",
		Long:  "A MODEL is an ID, a name with a version such as svm@2, or a name for its newest version.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error { return p.listModels(cmd.Context(), a) })
		},
	}
	command.AddCommand(p.familiesCommand(), p.promoteCommand(), &cobra.Command{
		Use:   "store MODEL",
		Short: "Store a model's predictions for every review that the graph has now",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return p.withModelJob(cmd.Context(), func(a *app.App) (*kg.Job, error) { return a.Registry.StorePredictions(cmd.Context(), args[0]) })
		},
	}, &cobra.Command{
		Use:   "delete MODEL",
		Short: "Delete a model with its predictions",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				job, err := a.Registry.Delete(cmd.Context(), args[0])
				if err == nil {
					_, err = p.Finish(cmd.Context(), a, job)
				}
				if err == nil {
					err = a.CatchUp(cmd.Context(), p)
				}
				if err != nil {
					return err
				}
				return p.listModels(cmd.Context(), a)
			})
		},
	})
	return command
}

func (p *program) familiesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "families",
		Short: "List the models that can be trained",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return app.WithLab(p.config, p.log, func(lab papers.Lab) error {
				t := table.New("Model families", "Name", "Default tasks", "What it is")
				for _, family := range lab.Catalog {
					t.Add(family.Name, joinTasks(family.DefaultTasks), family.Summary)
				}
				return p.printTables(t)
			})
		},
	}
}

func (p *program) promoteCommand() *cobra.Command {
	var names []string
	cmd := &cobra.Command{
		Use:   "promote MODEL",
		Short: "Make a model the one whose predictions every review has",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			tasks, err := ml.ParseTasks(names)
			if err != nil {
				return err
			}
			return p.withModelJob(cmd.Context(), func(a *app.App) (*kg.Job, error) { return a.Registry.Promote(cmd.Context(), args[0], tasks) })
		},
	}
	cmd.Flags().StringSliceVar(&names, "task", nil, "only for these `tasks`")
	return cmd
}

// withModelJob sees a job through, and prints the model that it is about.
func (p *program) withModelJob(ctx context.Context, submit func(*app.App) (*kg.Job, error)) error {
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		job, err := submit(a)
		if err != nil {
			return err
		}
		if job, err = p.Finish(ctx, a, job); err != nil {
			return err
		}
		if err := a.CatchUp(ctx, p); err != nil {
			return err
		}
		model, err := a.Registry.ModelOf(ctx, job)
		if err != nil {
			return err
		}
		return p.printModel(model)
	})
}

func (p *program) printModel(model *kg.Model) error {
	card, err := registry.CardOf(model)
	if err != nil {
		return err
	}
	if p.json {
		return p.printJSON(struct {
			*kg.Model
			Card ml.Card `json:"card"`
		}{model, card})
	}
	t := cardTable(model.Label(), card)
	if len(model.PromotedFor) > 0 {
		t.Notef("It is promoted for %s.", joinTasks(model.PromotedFor))
	}
	if len(model.PromotedFor) < len(model.Tasks) {
		t.Notef("Ask for it by name, or run `winegraph models promote %s`.", model.Label())
	}
	return p.printTables(t)
}

func cardTable(name string, card ml.Card) table.Table {
	t := table.New(fmt.Sprintf("%s, trained on %s reviews (%s)", name, count(card.Examples), card.Device),
		"Task", "Measure", "On held-out reviews", "Baseline")
	for _, task := range card.Tasks {
		measure, metric, show := "accuracy %", "accuracy", table.Percent
		if ml.KindOf(task) == ml.Numeric {
			measure, metric, show = "mean error", "mae", func(value float64) table.Number { return table.Fixed(value, 2) }
		}
		t.Add(string(task), measure, show(ml.MetricValue(card.Metrics, task, metric)), show(ml.MetricValue(card.Metrics, task, "baseline")))
	}
	return t
}

func (p *program) listModels(ctx context.Context, a *app.App) error {
	trained, err := a.Store.Models(ctx)
	if err != nil {
		return err
	}
	t := table.New("Trained models", "Model", "Trained", "Reviews", "Tasks", "Promoted for", "Stored for")
	for _, model := range slices.Backward(trained) {
		if p.json {
			if err := p.printModel(model); err != nil {
				return err
			}
		}
		t.Add(model.Label(), model.CreatedAt.Local().Format(time.DateTime), model.Examples,
			joinTasks(model.Tasks), joinTasks(model.PromotedFor), joinTasks(model.StoredFor))
		if model.Storing {
			t.Notef("%s is still storing its predictions; if no command is at it, a server finishes that.", model.Label())
		}
	}
	if p.json {
		return nil
	}
	return p.printTables(t)
}

func joinTasks(tasks []kg.Task) string { return strings.Join(kg.Strings[string](tasks), ",") }
