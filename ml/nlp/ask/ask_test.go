package ask_test

import (
	_ "embed"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

//go:embed testdata/questions.txt
var questions string

func parse(t testing.TB, question string, previous *kg.WineFilter) ask.Plan {
	t.Helper()
	plan, err := parser().Parse(asked(question, previous))
	require.NoError(t, err)
	return plan
}

// converse asks each question with the filter that the one before it gave.
func converse(t *testing.T, questions string) ask.Plan {
	var plan ask.Plan
	for question := range strings.SplitSeq(questions, " >> ") {
		plan = parse(t, question, &plan.Filter)
	}
	return plan
}

func account(plan ask.Plan) string {
	account := strings.Join(plan.Understood, "; ")
	if plan.Topic != ask.Wines {
		account = strings.ToUpper(string(plan.Topic)) + " " + account
	}
	if len(plan.Unmet) > 0 {
		account += " UNMET " + strings.Join(plan.Unmet, "; ")
	}
	if len(plan.Ignored) > 0 {
		account += " IGNORED " + strings.Join(plan.Ignored, "; ")
	}
	return strings.TrimSpace(regexp.MustCompile(` \(“.*?”\)`).ReplaceAllString(account, ""))
}

func TestQuestions(t *testing.T) {
	for line := range strings.Lines(questions) {
		if question, want, isCase := strings.Cut(strings.TrimSpace(line), " =>"); isCase {
			if got := account(converse(t, question)); got != strings.TrimSpace(want) {
				t.Errorf("%s\n got %s\nwant%s", question, got, want)
			}
		}
	}
}

func TestFilterUsesItsOwnFields(t *testing.T) {
	plan := parse(t, "a spicy, full-bodied Italian red under $30, 90+, not oaky, no Merlot", nil)
	filter, err := json.Marshal(plan.Filter)
	require.NoError(t, err)
	assert.JSONEq(t, `{
		"country": ["Italy"], "style": ["RED"], "price": {"lt": 30}, "points": {"gte": 90}, "not": {"variety": ["Merlot"]},
		"descriptors": {"all": ["spice"]}, "taste": {"body": {"gte": 0.6}, "oak": {"lt": 0.3}}}`, string(filter))
	assert.Equal(t, []string{"spice"}, plan.Descriptors)
}

func TestUnderstoodShowsTheAskersWords(t *testing.T) {
	assert.Equal(t, []string{"Syrah (“Shiraz”)", "red", "oak under 0.3 (“oaky”)"}, parse(t, "Shiraz, red, not oaky", nil).Understood)
}

func TestFollowUpKeepsWhatNoQuestionCouldSay(t *testing.T) {
	previous := kg.WineFilter{SKU: []string{"A1"}, Region: []string{"Rioja"}}
	plan := parse(t, "from Italy instead", &previous)
	assert.Equal(t, kg.WineFilter{Country: []string{"Italy"}, And: []kg.WineFilter{{SKU: []string{"A1"}}}}, plan.Filter)
	assert.Equal(t, []string{"Rioja"}, previous.Region)
}

func TestFollowUpKnowsAFiltersOtherSpellings(t *testing.T) {
	plan := parse(t, "no Syrah, not from Burgundy", &kg.WineFilter{Variety: []string{"Shiraz", "Merlot"}, Region: []string{"Bourgogne"}})
	assert.Equal(t, "Merlot; not Syrah; not from Burgundy", account(plan))
}

func TestAnOperatorsOwnNamesAreRead(t *testing.T) {
	own, err := gazetteer.Extended("France\n  Val Fictif | adjective: Fictivian\n[red grapes]\nZorblet = Zorb")
	require.NoError(t, err)
	q := asked("Fictivian zorb", nil)
	q.Gazetteer = own
	plan, err := parser().Parse(q)
	require.NoError(t, err)
	assert.Equal(t, kg.WineFilter{Region: []string{"Val Fictif"}, Variety: []string{"Zorblet"}}, plan.Filter)
}

func TestLimits(t *testing.T) {
	for _, question := range []string{strings.Repeat("x", ask.MaxQuestionBytes+1), strings.Repeat("a ", ask.MaxQuestionWords+1)} {
		_, err := parser().Parse(asked(question, nil))
		assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
	}
}

// A filter that is handed back with nothing new must say the same as before.
func FuzzParse(f *testing.F) {
	for line := range strings.Lines(questions) {
		question, _, _ := strings.Cut(line, " =>")
		f.Add(question)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, second, _ := strings.Cut(text, " >> ")
		plan, err := parser().Parse(asked(first, nil))
		if err == nil {
			plan, err = parser().Parse(asked(second, &plan.Filter))
		}
		if err != nil {
			require.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
			return
		}
		_, err = json.Marshal(plan.Filter)
		require.NoError(t, err)
		once := parse(t, "", &plan.Filter)
		require.ElementsMatch(t, once.Understood, parse(t, "", &once.Filter).Understood)
	})
}
