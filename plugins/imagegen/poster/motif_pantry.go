package poster

func pod(p pen, colour ink) {
	for _, turn := range []float64{0, 20} {
		p.turned(turn).fill(bark.darker(0.15+turn/120), curve(-0.78, 0.6, -0.2, 0.5, 0.35, 0, 0.62, -0.78).outline(0.15, 0.06))
	}
	bloom := p.at(-0.2, -0.12)
	for _, spoke := range bloom.around(5) {
		spoke.scaled(0.7).leaf(colour, 0.38)
	}
	bloom.ball(rgb(0xe9b13f), 0, 0, 0.16)
}

func star(p pen, colour ink) {
	for _, spoke := range p.around(8) {
		spoke.scaled(0.98).leaf(colour, 0.27)
		spoke.at(0, -0.22).scaled(0.58).leaf(colour.darker(0.5), 0.24)
		spoke.fill(gold, oval(0, -0.48, 0.055, 0.12))
	}
	p.dot(colour.darker(0.3), 0, 0, 0.11)
}

func clove(p pen, colour ink) {
	for _, one := range []pen{p.at(-0.4, 0.08).turned(-26).scaled(0.8), p.at(0.4, 0.08).turned(26).scaled(0.8), p} {
		one.ball(colour.lighter(0.25), 0, -0.68, 0.19)
		one.solid(colour, curve(0, -0.5, 0.1, -0.52, 0.2, -0.6, 0.31, -0.7, 0.3, -0.4, 0.13, -0.4, 0.12, -0.2, 0.13, 0.3, 0.1, 0.85, 0, 0.88).mirrored())
	}
}

func quill(p pen, colour ink) {
	for _, turn := range []float64{62, 20, 41} {
		one := p.turned(turn)
		one.fill(colour.darker(0.25), box(-0.15, -0.85, 0.15, 0.88), oval(0, 0.88, 0.15, 0.07))
		one.fill(colour.lighter(0.08), box(-0.15, -0.85, 0.03, 0.88))
		one.fill(colour.lighter(0.3), oval(0, -0.85, 0.15, 0.09))
		one.fill(colour.darker(0.5), oval(0, -0.85, 0.085, 0.04))
	}
	p.turned(41).stroke(gold, 0.07, line(-0.2, -0.04, 0.2, -0.04))
	p.turned(41).stroke(gold, 0.07, line(-0.2, 0.06, 0.2, 0.06))
}

func seeds(p pen, colour ink) {
	p.at(-0.1, -0.45).turned(72).scaled(0.95).leaf(green, 0.34)
	p.stroke(green.darker(0.2), 0.05, curve(-0.5, -0.8, -0.1, -0.6, -0.05, -0.2, -0.1, 0.6))
	for i, at := range line(-0.36, -0.26, 0.08, -0.14, -0.48, 0.1, 0.26, 0.2, -0.12, 0.14, -0.34, 0.46, 0.08, 0.5, -0.14, 0.78) {
		p.ball(colour.lighter(0.07*float64(i%3)), at.x, at.y, 0.2)
	}
}

func nut(p pen, colour ink) {
	shell := curve(0, -0.95, 0.3, -0.65, 0.58, -0.1, 0.55, 0.35, 0.52, 0.75, 0.25, 0.9, 0, 0.9).mirrored()
	for i, one := range []pen{p.at(0.36, 0.1).turned(30).scaled(0.75), p.at(-0.3, 0).turned(-18).scaled(0.85)} {
		one.solid(colour.darker(0.12-0.12*float64(i)), shell)
		for _, x := range []float64{-0.36, -0.12, 0.12, 0.36} {
			one.fill(colour.darker(0.38), curve(x*0.3, -0.6, x, -0.1, x*1.2, 0.3, x*0.7, 0.68).outline(0.015, 0.04))
		}
	}
}

func bean(p pen, colour ink) {
	for _, one := range []pen{p.at(0.02, -0.44).turned(70), p.at(-0.44, 0.3).turned(-28), p.at(0.42, 0.34).turned(24)} {
		one = one.scaled(0.5)
		one.solid(colour, oval(0, 0, 0.74, 1))
		one.stroke(gold.darker(0.1), 0.09, curve(0, -0.92, -0.35, -0.3, 0.35, 0.3, 0, 0.92))
	}
}

func chocolate(p pen, colour ink) {
	p = p.turned(16)
	p.fill(colour.darker(0.3), box(-0.5, -0.8, 0.5, 0.3))
	for _, at := range line(-0.24, -0.54, 0.24, -0.54, -0.24, -0.08, 0.24, -0.08) {
		p.to(at).fill(colour.lighter(0.22), line(-0.2, 0.19, -0.2, -0.19, 0.2, -0.19))
		p.to(at).fill(colour, box(-0.15, -0.14, 0.17, 0.16))
	}
	p.blend(gold, gold.darker(0.2), line(-0.54, 0.22, 0.54, 0.02, 0.54, 0.8, -0.54, 0.8))
	p.fill(gold.lighter(0.45), line(-0.54, 0.22, 0.54, 0.02, 0.1, 0.42))
}

func honeycomb(p pen, colour ink) {
	var cell path
	for corner := range 6 {
		cell = append(cell, toward(float64(corner)*60, 0.35))
	}
	for i := range 7 {
		one := p.to(toward(30+60*float64(i), 0.59*float64(min(i, 1))))
		one.fill(colour.lighter(0.45), cell)
		one.scaled(0.8).blend(colour.darker(0.1*float64(i%3)+0.05), colour, cell)
		one.scaled(0.25).glint()
	}
}

func drop(p pen, colour ink) {
	p.solid(colour, curve(0, -0.95, 0.15, -0.55, 0.62, -0.15, 0.62, 0.3, 0.62, 0.68, 0.32, 0.9, 0, 0.9).mirrored())
	p.at(0, 0.3).scaled(0.62).turned(-25).glint()
}

func loaf(p pen, colour ink) {
	p = p.turned(-20)
	p.solid(colour, curve(0, -0.55, 0.6, -0.55, 0.98, -0.15, 0.95, 0.2, 0.92, 0.52, 0.4, 0.52, 0, 0.52).mirrored())
	for _, x := range []float64{-0.5, -0.1, 0.3} {
		p.at(x, 0.16).turned(22).scaled(0.6).leaf(colour.lighter(0.65), 0.2)
	}
}
