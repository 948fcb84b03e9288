package taste

import (
	"math"

	"github.com/winegraph/winegraph/kg"
)

// Habits are how each critic differs from the others. One who is not listed has none.
type Habits map[kg.ID][scaleCount]Habit

// Habit is how a critic speaks of one scale, beside what others say of wines of the same styles.
type Habit struct {
	// Rate is the logarithm of how many times as much they say of it. Each word counts for that much less.
	Rate float64 `json:"rate"`
	// Bias is how much higher they put it.
	Bias float64 `json:"bias"`
}

// allowFor takes the bias off a pull, but never turns what was said into its opposite.
func (h Habit) allowFor(pull float64) float64 {
	if unbiased := pull - h.Bias; unbiased*pull > 0 {
		return unbiased
	}
	return 0
}

// Tasting is a note, with the profile that is typical of its wine.
type Tasting struct {
	Note
	Typical Profile
}

// tally sums the weights of claims, and their weighted pulls.
type tally struct{ notes, weight, pull float64 }

func (t *tally) add(notes, weight, pull float64) {
	t.notes, t.weight, t.pull = t.notes+notes, t.weight+weight, t.pull+pull
}

// MinNotes is the fewest notes that show a habit.
const MinNotes = 20

// LearnHabits compares what each critic says with what all critics would say of the same styles.
func LearnHabits(tastings []Tasting) Habits {
	type tallies = [scaleCount]tally
	byStyle, said, expected := map[kg.Style]tallies{}, map[kg.ID]tallies{}, map[kg.ID]tallies{}
	for _, t := range tastings {
		ofStyle, own := byStyle[t.Typical.style], said[t.Critic]
		for i, claim := range ParseImpression(t.Impression) {
			value, _ := t.Typical.prior(i)
			ofStyle[i].add(1, claim.Weight, claim.Weight*claim.pull(value))
			own[i].add(1, claim.Weight, claim.Weight*claim.pull(value))
		}
		byStyle[t.Typical.style], said[t.Critic] = ofStyle, own
	}
	for _, t := range tastings {
		usual := expected[t.Critic]
		for i, all := range byStyle[t.Typical.style] {
			usual[i].add(1, all.weight/all.notes, all.pull/all.notes)
		}
		expected[t.Critic] = usual
	}
	habits := Habits{}
	for critic, own := range said {
		var learned [scaleCount]Habit
		for i := range own {
			learned[i] = habitOf(own[i], expected[critic][i])
		}
		if critic != "" && own[0].notes >= MinNotes && learned != [scaleCount]Habit{} {
			habits[critic] = learned
		}
	}
	return habits
}

// habitOf shrinks towards no habit, as if the critic had also written some words just as the others do.
func habitOf(said, expected tally) Habit {
	const shrinkage = 15
	// A word counts for at most a third more, since it proves little even from one who seldom uses it.
	const minRate, maxRate = -0.3, 1
	if expected.weight == 0 {
		return Habit{}
	}
	rate := math.Log((said.weight + shrinkage) / (expected.weight + shrinkage))
	bias := (said.pull - said.weight*expected.pull/expected.weight) / (said.weight + shrinkage)
	return Habit{hundredths(min(max(rate, minRate), maxRate)), hundredths(bias)}
}
