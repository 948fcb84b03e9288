package senses

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// MaxRadarProfiles is how many shapes one chart can hold and stay legible.
const MaxRadarProfiles = len(radarColors)

// Okabe and Ito's colours, which colour-blind readers can tell apart, after a wine red.
var radarColors = [...]string{"#8c1d40", "#0072b2", "#e69f00", "#009e73", "#56b4e9", "#d55e00", "#cc79a7", "#333333"}

const (
	radarWidth     = 440
	radarRadius    = 140.0
	radarX, radarY = radarWidth / 2, 180.0
	legendTop      = 372
	legendLine     = 22
	maxLegendRunes = 44
)

// The axes run clockwise from the top.
var radarAxes = [Count]struct {
	dx, dy float64
	anchor string
}{{0, -1, "middle"}, {1, 0, "start"}, {0, 1, "middle"}, {-1, 0, "end"}}

// Radar draws the profiles over one another, as a standalone SVG document.
func Radar(profiles ...Profile) (string, error) {
	switch {
	case len(profiles) == 0:
		return "", kg.Errorf(kg.Invalid, "a radar chart needs at least one profile")
	case len(profiles) > MaxRadarProfiles:
		return "", kg.Errorf(kg.LimitExceeded, "a radar chart holds at most %d profiles, not %d", MaxRadarProfiles, len(profiles))
	}
	var svg strings.Builder
	height := legendTop + legendLine*len(profiles)
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="system-ui, sans-serif" font-size="14">`+"\n", radarWidth, height)
	svg.WriteString("<title>Vision, smell, taste and touch</title>\n" + `<rect width="100%" height="100%" rx="8" fill="#fff"/>` + "\n")
	drawGrid(&svg)
	for i, profile := range profiles {
		drawProfile(&svg, profile, radarColors[i], legendTop+legendLine*i)
	}
	svg.WriteString("</svg>\n")
	return svg.String(), nil
}

func drawGrid(svg *strings.Builder) {
	for _, ring := range []float64{0.25, 0.5, 0.75, 1} {
		fmt.Fprintf(svg, `<polygon points="%s" fill="none" stroke="#d9d9d9"/>`+"\n", outline(Rounded([Count]float64{ring, ring, ring, ring})))
		fmt.Fprintf(svg, `<text x="%d" y="%.1f" font-size="10" fill="#767676">%g</text>`+"\n", radarX+7, radarY-ring*radarRadius+3, ring)
	}
	for sense := range Count {
		axis := radarAxes[sense]
		x, y := pointOn(sense, 1)
		fmt.Fprintf(svg, `<path d="M%d %.1fL%.1f %.1f" stroke="#d9d9d9"/>`+"\n", radarX, radarY, x, y)
		fmt.Fprintf(svg, `<text x="%.1f" y="%.1f" text-anchor="%s" fill="#222">%s</text>`+"\n",
			x+10*axis.dx, y+18*axis.dy+5, axis.anchor, strings.ToUpper(sense.String()[:1])+sense.String()[1:])
	}
}

func drawProfile(svg *strings.Builder, profile Profile, color string, legendY int) {
	fmt.Fprintf(svg, `<g fill="%s"><title>%s: vision %.2f, smell %.2f, taste %.2f, touch %.2f</title>`+"\n",
		color, escape(profile.Name), profile.Vision, profile.Smell, profile.Taste, profile.Touch)
	fmt.Fprintf(svg, `<polygon points="%s" fill-opacity="0.14" stroke="%s" stroke-width="2" stroke-linejoin="round"/>`+"\n",
		outline(profile.Senses), color)
	for sense := range Count {
		x, y := pointOn(sense, sense.Of(profile.Senses))
		fmt.Fprintf(svg, `<circle cx="%.1f" cy="%.1f" r="3"/>`, x, y)
	}
	label := []rune(profile.Name)
	if len(label) > maxLegendRunes {
		label = append(label[:maxLegendRunes-1], '…')
	}
	fmt.Fprintf(svg, "\n"+`<rect x="24" y="%d" width="12" height="12" rx="2"/><text x="44" y="%d" fill="#222">%s</text></g>`+"\n",
		legendY-5, legendY+6, escape(string(label)))
}

func outline(values kg.Senses) string {
	points := make([]string, Count)
	for sense := range Count {
		x, y := pointOn(sense, sense.Of(values))
		points[sense] = fmt.Sprintf("%.1f,%.1f", x, y)
	}
	return strings.Join(points, " ")
}

func pointOn(sense Sense, value float64) (x, y float64) {
	return radarX + radarAxes[sense].dx*value*radarRadius, radarY + radarAxes[sense].dy*value*radarRadius
}

func escape(name string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(name)) // a Builder cannot fail
	return escaped.String()
}
