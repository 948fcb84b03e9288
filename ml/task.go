package ml

import (
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// TaskKind is the form of a task's answer.
type TaskKind int

// The kinds of task.
const (
	Numeric TaskKind = iota
	YesNo
	Labelled
)

// KindOf is the form of the task's answer.
func KindOf(task kg.Task) TaskKind {
	switch task {
	case kg.TaskPoints, kg.TaskDrinkFrom, kg.TaskDrinkUntil:
		return Numeric
	case kg.TaskVariety, kg.TaskStyle, kg.TaskCountry, kg.TaskPriceBand:
		return Labelled
	}
	return YesNo
}

// IsAging reports whether the task's answer comes from the note's drinking window.
func IsAging(task kg.Task) bool {
	return task == kg.TaskHold || task == kg.TaskDrinkFrom || task == kg.TaskDrinkUntil
}

const atLeastPrefix = "AT_LEAST_"

// AtLeast is the task of telling whether a review gives so many points or more.
func AtLeast(points int) kg.Task { return kg.Task(atLeastPrefix + strconv.Itoa(points)) }

// Threshold is the inverse of AtLeast.
func Threshold(task kg.Task) (points int, ok bool) {
	digits, ok := strings.CutPrefix(string(task), atLeastPrefix)
	if !ok {
		return 0, false
	}
	points, err := strconv.Atoi(digits)
	return points, err == nil && 0 < points && points <= 100
}

// ParseTask reads a task as people type it: "AT_LEAST_90", "price-band" or "92+".
func ParseTask(name string) (kg.Task, error) {
	task := kg.Task(strings.ToUpper(strings.ReplaceAll(kg.Fold(name), " ", "_")))
	if strings.HasSuffix(name, "+") {
		task = atLeastPrefix + task
	}
	if points, ok := Threshold(task); ok {
		return AtLeast(points), nil
	}
	if !slices.Contains(kg.Tasks(), task) {
		return "", kg.InvalidField("tasks", "there is no task %q; choose from %s", name, list(kg.Tasks()))
	}
	return task, nil
}

// ParseTasks reads each name with ParseTask.
func ParseTasks(names []string) (tasks []kg.Task, err error) {
	for _, name := range names {
		task, err := ParseTask(name)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

func list[S ~string](names []S) string { return strings.Join(kg.Strings[string](names), ", ") }
