// Package survey serves a study's four pages to participants. Nothing that it sends depends on
// which back end made an image, but for the pixels.
package survey

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"log/slog"
	"net/http"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/internal/images/study"
	"github.com/winegraph/winegraph/kg"
)

//go:embed pages.html style.css
var files embed.FS

const (
	cookiePrefix = "winegraph_survey"
	cookieAge    = 30 * 24 * 60 * 60
	maxFormBytes = 16 << 10
)

// The pages, in order. Their links are relative, so that a proxy can put the survey under any path.
var pages = []string{"welcome", "first", "second", "questions", "thanks"}

const (
	welcomePage = iota
	firstPage
	secondPage
	questionsPage
	thanksPage
)

type survey struct {
	study     *study.Study
	templates *template.Template
	log       *slog.Logger
}

// visit is one request, by a participant if response is not nil.
type visit struct {
	http.ResponseWriter
	request  *http.Request
	token    string
	response *study.Response
}

// Handler serves a study's survey.
func Handler(of *study.Study, log *slog.Logger) http.Handler {
	s := &survey{study: of, log: log, templates: template.Must(template.ParseFS(files, "pages.html"))}
	routes := http.NewServeMux()
	route := func(pattern string, page int, handle func(visit, int) error) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.serve(visit{ResponseWriter: w, request: r}, page, handle)
		})
	}
	route("GET /{$}", welcomePage, func(v visit, _ int) error { return v.goTo(welcomePage) })
	route("GET /welcome", welcomePage, s.showWelcome)
	route("POST /welcome", welcomePage, s.join)
	for _, page := range []int{firstPage, secondPage} {
		route("GET /"+pages[page], page, s.showSet)
		route("POST /"+pages[page], page, s.rate)
		route("GET /"+pages[page]+"/{image}", page, s.showImage)
	}
	route("GET /questions", questionsPage, s.showQuestions)
	route("POST /questions", questionsPage, s.finish)
	route("GET /thanks", thanksPage, func(v visit, _ int) error { return s.render(v, "thanks", view{}) })
	routes.HandleFunc("GET /style.css", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, "style.css") })
	return http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(routes, maxFormBytes))
}

// serve lets a participant at the pages that they have reached, and at none once they have finished.
func (s *survey) serve(v visit, page int, handle func(visit, int) error) {
	header := v.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; img-src 'self' data:; style-src 'self'; form-action 'self'; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	// One address shows different images to two participants, who may share a browser.
	header.Set("Cache-Control", "no-store")

	err := s.identify(&v)
	switch reached := v.reached(); {
	case err != nil:
	case v.request.ParseForm() != nil:
		err = kg.Errorf(kg.LimitExceeded, "The form is too large, or malformed.")
	case page > reached || reached == thanksPage && page != thanksPage && page != welcomePage:
		err = v.goTo(reached)
	default:
		err = handle(v, page)
	}
	switch kg.CodeOf(err) {
	case kg.NotFound:
		http.NotFound(v, v.request)
	case kg.Conflict, kg.LimitExceeded:
		http.Error(v, err.Error(), http.StatusBadRequest)
	default:
		if err != nil {
			s.log.Error("the survey failed", "path", v.request.URL.Path, "error", err)
			http.Error(v, "Something went wrong on our side. Please try again.", http.StatusInternalServerError)
		}
	}
}

func (s *survey) cookieName() string { return cookiePrefix + "_" + s.study.Key() }

func (s *survey) identify(v *visit) error {
	// A study that was moved has another key, and still knows its participants.
	for _, cookie := range append(v.request.CookiesNamed(s.cookieName()), v.request.Cookies()...) {
		if !strings.HasPrefix(cookie.Name, cookiePrefix) {
			continue
		}
		response, err := s.study.Response(cookie.Value)
		if kg.CodeOf(err) != kg.NotFound {
			v.token, v.response = cookie.Value, response
			return err
		}
	}
	return nil
}

// reached is the first page that the visitor has yet to answer.
func (v visit) reached() int {
	switch {
	case v.response == nil:
		return welcomePage
	case v.response.Ratings[v.response.SetAt(0)] == nil:
		return firstPage
	case v.response.Ratings[v.response.SetAt(1)] == nil:
		return secondPage
	case v.response.Opinion == nil:
		return questionsPage
	default:
		return thanksPage
	}
}

func (v visit) goTo(page int) error {
	if v.request.PathValue("image") != "" {
		return kg.Errorf(kg.NotFound, "there is no such image")
	}
	v.Header().Set("Location", pages[page])
	v.WriteHeader(http.StatusSeeOther)
	return nil
}

// number is a form's answer, or 0 if there is none.
func (v visit) number(name string) int {
	value, _ := strconv.Atoi(v.request.PostForm.Get(name))
	return value
}

func (s *survey) render(v visit, name string, page view) error {
	var html bytes.Buffer
	if err := s.templates.ExecuteTemplate(&html, name, page); err != nil {
		return err
	}
	v.Header().Set("Content-Type", "text/html; charset=utf-8")
	if page.Problem != "" {
		v.WriteHeader(http.StatusUnprocessableEntity)
	}
	_, _ = v.Write(html.Bytes())
	return nil
}

func (s *survey) showWelcome(v visit, _ int) error {
	return s.render(v, "welcome", welcomeView(s.study.Design, v.reached()))
}

func (s *survey) join(v visit, _ int) error {
	if v.request.PostForm.Get("consent") == "" {
		page := welcomeView(s.study.Design, v.reached())
		page.Problem = "Please tick the box if you wish to take part."
		return s.render(v, "welcome", page)
	}
	token, err := s.study.Join(v.request.PostForm.Get("token"))
	if err != nil {
		return err
	}
	http.SetCookie(v, &http.Cookie{Name: s.cookieName(), Value: token, MaxAge: cookieAge, HttpOnly: true, SameSite: http.SameSiteLaxMode})
	return v.goTo(firstPage)
}

func (s *survey) showSet(v visit, page int) error {
	return s.render(v, "set", setView(s.study.Design, page, v.response.Ratings[v.response.SetAt(page-firstPage)]))
}

func (s *survey) rate(v visit, page int) error {
	ratings := make([]study.Rating, len(s.study.Briefs))
	for i := range ratings {
		ratings[i] = study.Rating{Relevance: v.number(fmt.Sprint("relevance", i+1)), Appeal: v.number(fmt.Sprint("appeal", i+1))}
	}
	err := s.study.Rate(v.token, page-firstPage, ratings)
	if kg.CodeOf(err) == kg.Invalid {
		again := setView(s.study.Design, page, ratings)
		again.Problem = err.Error()
		return s.render(v, "set", again)
	}
	if err != nil {
		return err
	}
	return v.goTo(page + 1)
}

func (s *survey) showImage(v visit, page int) error {
	number, _ := strconv.Atoi(v.request.PathValue("image"))
	image, err := s.study.Image(v.request.Context(), v.response.SetAt(page-firstPage), number-1)
	if err != nil {
		return err
	}
	v.Header().Set("Content-Type", "image/jpeg")
	_, _ = v.Write(image)
	return nil
}

func (s *survey) showQuestions(v visit, _ int) error {
	return s.render(v, "questions", questionsView(s.study.Design, v))
}

func (s *survey) finish(v visit, _ int) error {
	const noPreference = 3
	err := s.study.Finish(v.token, study.Opinion{
		StyleDifference: v.number("style"),
		Preference:      v.number("preference") - noPreference,
		Factors:         v.request.PostForm["factor"],
		Experience:      v.number("experience"),
		AgeGroup:        v.request.PostForm.Get("age"),
	})
	if kg.CodeOf(err) == kg.Invalid {
		again := questionsView(s.study.Design, v)
		again.Problem = err.Error()
		return s.render(v, "questions", again)
	}
	if err != nil {
		return err
	}
	return v.goTo(thanksPage)
}
