package survey

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/winegraph/winegraph/internal/images/study"
)

// view is what a page shows.
type view struct {
	Title, Problem string
	// Step counts from 1, and is 0 after the last page.
	Step           int
	Count, Minutes int
	Width, Height  int
	Images         []imageView
	Questions      []question
	// Token is for a new participant, and Resume the page where an earlier one on this browser stopped.
	Token, Resume string
	// Sets are shown again on the last page.
	Sets []view
}

type imageView struct {
	Number     int
	URL, Brief string
	Scales     []question
}

type question struct {
	Name, Text string
	// Low and High label the ends of a numbered scale.
	Low, High         string
	Several, Optional bool
	Choices           []choice
}

type choice struct {
	Value, Label string
	Chosen       bool
}

// numbered gives the labels the values 1, 2 and so on.
func numbered(chosen int, labels ...string) []choice {
	choices := make([]choice, len(labels))
	for i, label := range labels {
		choices[i] = choice{strconv.Itoa(i + 1), label, i+1 == chosen}
	}
	return choices
}

func scale(name, text, low, high string, chosen int) question {
	return question{Name: name, Text: text, Low: low, High: high, Choices: numbered(chosen, "1", "2", "3", "4", "5")}
}

func welcomeView(design study.Design, reached int) view {
	welcome := view{Title: "Which images suit the wine?", Step: 1, Count: len(design.Briefs), Minutes: 2 + len(design.Briefs)*2/3, Token: study.NewToken()}
	if reached != welcomePage && reached != thanksPage {
		welcome.Resume = pages[reached]
	}
	return welcome
}

func setView(design study.Design, page int, ratings []study.Rating) view {
	set := view{Title: "The " + pages[page] + " set", Step: page + 1, Count: len(design.Briefs)}
	set.Width, set.Height = design.ImageSize()
	for i, brief := range design.Briefs {
		var given study.Rating
		if ratings != nil {
			given = ratings[i]
		}
		set.Images = append(set.Images, imageView{
			Number: i + 1, URL: fmt.Sprintf("%s/%d", pages[page], i+1), Brief: brief.Text,
			Scales: []question{
				scale(fmt.Sprint("relevance", i+1), "How well does the image match the brief?", "Not at all", "Perfectly", given.Relevance),
				scale(fmt.Sprint("appeal", i+1), "How appealing is it as an advertisement?", "Not at all", "Extremely", given.Appeal),
			},
		})
	}
	return set
}

func questionsView(design study.Design, v visit) view {
	var factors, ages []choice
	for _, factor := range study.Factors() {
		factors = append(factors, choice{factor.Key, factor.Label, slices.Contains(v.request.PostForm["factor"], factor.Key)})
	}
	for _, age := range study.AgeGroups() {
		ages = append(ages, choice{age, age, v.request.PostForm.Get("age") == age})
	}
	sets := []view{setView(design, firstPage, nil), setView(design, secondPage, nil)}
	return view{Title: "A few last questions", Step: questionsPage + 1, Sets: sets, Questions: []question{
		{Name: "style", Text: "How different in style were the two sets?", Choices: numbered(v.number("style"), study.StyleDifferences()...)},
		{Name: "preference", Text: "Which set do you prefer?", Choices: numbered(v.number("preference"),
			"Strongly the first", "The first", "No preference", "The second", "Strongly the second")},
		{Name: "factor", Text: "What influenced your ratings? Tick any.", Several: true, Optional: true, Choices: factors},
		scale("experience", "How much experience do you have in wine marketing?", "None", "Expert", v.number("experience")),
		{Name: "age", Text: "How old are you? (optional)", Optional: true, Choices: ages},
	}}
}
