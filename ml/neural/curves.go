package neural

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/winegraph/winegraph/ml"
)

// Curve is one model's learning curve.
type Curve struct {
	Name   string
	Epochs []ml.Epoch
}

const (
	panelWidth, panelHeight = 340, 230
	panelLeft, panelTop     = 56, 34
	panelGap, legendRow     = 70, 18
)

// CurvesSVG charts loss and accuracy by epoch: solid on the validation reviews, dashed on the training ones.
func CurvesSVG(curves ...Curve) string {
	const legendTop = panelTop + panelHeight + 52
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" role="img" font-family="sans-serif" font-size="12">`,
		panelLeft+2*panelWidth+panelGap+20, legendTop+legendRow*len(curves))
	svg.WriteString(`<title>Learning curves</title><rect width="100%" height="100%" fill="#fff"/>`)
	panel{title: "Loss", left: panelLeft, values: func(e ml.Epoch) (float64, float64) { return e.Loss, e.ValidationLoss }}.draw(&svg, curves)
	panel{title: "Accuracy, %", left: panelLeft + panelWidth + panelGap, values: func(e ml.Epoch) (float64, float64) {
		return 100 * e.Accuracy, 100 * e.ValidationAccuracy
	}}.draw(&svg, curves)
	for i, curve := range curves {
		fmt.Fprintf(&svg, `<text x="%d" y="%d" fill="%s">● %s</text>`, panelLeft, legendTop+legendRow*i, colorOf(i), html.EscapeString(curve.Name))
	}
	fmt.Fprintf(&svg, `<text x="%d" y="%d">Solid: validation. Dashed: training.</text></svg>`, panelLeft+panelWidth+panelGap, legendTop)
	return svg.String()
}

func colorOf(curve int) string {
	colors := [...]string{"#7b1e3a", "#0072b2", "#009e73", "#d55e00", "#8a5fbf", "#555555"}
	return colors[curve%len(colors)]
}

type panel struct {
	title  string
	left   float64
	values func(ml.Epoch) (training, validation float64)

	low, high, step float64
	epochs          int
}

func (p panel) draw(svg *strings.Builder, curves []Curve) {
	p.fit(curves)
	fmt.Fprintf(svg, `<text x="%g" y="%d" font-weight="bold">%s</text>`, p.left, panelTop-14, p.title)
	for tick := range int(math.Round((p.high-p.low)/p.step)) + 1 {
		value := p.low + float64(tick)*p.step
		fmt.Fprintf(svg, `<path d="M%g %.1fh%d" stroke="#ddd"/><text x="%g" y="%.1f" text-anchor="end">%.4g</text>`,
			p.left, p.y(value), panelWidth, p.left-6, p.y(value)+4, value)
	}
	for epoch := 1; epoch <= p.epochs; epoch += (p.epochs + 9) / 10 {
		fmt.Fprintf(svg, `<text x="%.1f" y="%d" text-anchor="middle">%d</text>`, p.x(epoch), panelTop+panelHeight+16, epoch)
	}
	fmt.Fprintf(svg, `<text x="%g" y="%d" text-anchor="middle">Epoch</text>`, p.left+panelWidth/2, panelTop+panelHeight+32)
	for i, curve := range curves {
		var dashed, solid strings.Builder
		for _, epoch := range curve.Epochs {
			training, validation := p.values(epoch)
			x := p.x(epoch.Number)
			fmt.Fprintf(&dashed, "%.1f,%.1f ", x, p.y(training))
			fmt.Fprintf(&solid, "%.1f,%.1f ", x, p.y(validation))
			fmt.Fprintf(svg, `<circle cx="%.1f" cy="%.1f" r="2.5" fill="%s"/>`, x, p.y(validation), colorOf(i))
		}
		fmt.Fprintf(svg, `<g fill="none" stroke="%s"><polyline points="%s" stroke-dasharray="4 3"/><polyline points="%s" stroke-width="2"/></g>`,
			colorOf(i), dashed.String(), solid.String())
	}
}

// fit spans the values with a few gridlines at round values.
func (p *panel) fit(curves []Curve) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, curve := range curves {
		for _, epoch := range curve.Epochs {
			training, validation := p.values(epoch)
			low, high = min(low, training, validation), max(high, training, validation)
			p.epochs = max(p.epochs, epoch.Number)
		}
	}
	if p.epochs == 0 {
		low, high = 0, 1
	}
	span := max(high-low, 0.01)
	p.step = math.Pow(10, math.Floor(math.Log10(span)))
	if span < 2*p.step {
		p.step /= 5
	} else if span < 4*p.step {
		p.step /= 2
	}
	p.low, p.high = math.Floor(low/p.step)*p.step, (math.Floor(high/p.step)+1)*p.step
}

func (p panel) x(epoch int) float64 {
	return p.left + panelWidth*(float64(epoch)-0.5)/float64(p.epochs)
}

func (p panel) y(value float64) float64 { return panelTop + panelHeight*(p.high-value)/(p.high-p.low) }
