package poster

// stalkAndLeaf crowns a fruit whose top is at y.
func stalkAndLeaf(p pen, y float64) {
	p = p.at(0, y)
	p.fill(bark, curve(0, 0.08, 0, -0.08, -0.03, -0.2, -0.12, -0.32).outline(0.05, 0.08))
	p.at(0, -0.08).turned(58).scaled(0.68).leaf(green, 0.34)
}

func cherry(p pen, colour ink) {
	p.stroke(green.darker(0.15), 0.055, curve(-0.42, 0.1, -0.35, -0.3, -0.15, -0.6, 0.1, -0.82))
	p.stroke(green.darker(0.15), 0.055, curve(0.4, 0.2, 0.36, -0.2, 0.25, -0.55, 0.1, -0.82))
	p.at(0.1, -0.8).turned(108).scaled(0.75).leaf(green, 0.32)
	p.ball(colour.darker(0.08), -0.44, 0.33, 0.44)
	p.ball(colour, 0.38, 0.46, 0.46)
}

func bramble(p pen, colour ink) {
	for _, turn := range []float64{-75, -28, 28, 75} {
		p.at(0, -0.45).turned(turn).scaled(0.58).leaf(green, 0.34)
	}
	p.fill(colour.darker(0.4), oval(0, 0.18, 0.52, 0.6))
	for row, count := range []int{2, 3, 4, 4, 3} {
		for i := range count {
			p.ball(colour, (float64(i)-float64(count-1)/2)*0.32, 0.72-float64(row)*0.265, 0.2)
		}
	}
}

func berries(p pen, colour ink) {
	p.at(0, -0.2).turned(38).scaled(0.85).leaf(green, 0.36)
	p.at(0, -0.2).turned(-25).scaled(0.75).leaf(green, 0.36)
	for i, at := range line(-0.1, -0.14, -0.47, 0.38, 0.4, 0.34) {
		p.ball(colour.darker(0.14-0.07*float64(i)), at.x, at.y, 0.43)
		for _, sepal := range p.at(at.x+0.1, at.y+0.06).around(5) {
			sepal.fill(colour.darker(0.55), line(0, -0.13, 0.06, 0.02, -0.06, 0.02))
		}
	}
}

func strawberry(p pen, colour ink) {
	p.solid(colour, curve(0, -0.55, 0.5, -0.72, 0.82, -0.42, 0.7, 0.02, 0.58, 0.45, 0.22, 0.92, 0, 0.92).mirrored())
	for row, count := range []int{4, 5, 4, 3, 2} {
		for i := range count {
			p.fill(rgb(0xf6dc8c), oval((float64(i)-float64(count-1)/2)*0.25, -0.25+float64(row)*0.22, 0.028, 0.05))
		}
	}
	p.stroke(green.darker(0.2), 0.08, curve(0, -0.6, 0, -0.75, 0.03, -0.85, 0.12, -0.94))
	for _, turn := range []float64{-70, 70, -112, 112, 180} {
		p.at(0, -0.62).turned(turn).scaled(0.48).leaf(green, 0.34)
	}
}

func plum(p pen, colour ink) {
	p = p.turned(-12)
	stalkAndLeaf(p, -0.62)
	p.solid(colour, oval(0, 0.14, 0.7, 0.8))
	p.fill(colour.darker(0.35), curve(0, -0.64, 0.34, -0.35, 0.42, 0.3, 0.2, 0.75).outline(0.06, 0.01))
	p.at(0, 0.1).scaled(0.72).glint()
}

func peach(p pen, colour ink) {
	fruit := curve(0, -0.5, 0.4, -0.75, 0.84, -0.45, 0.82, 0.08, 0.8, 0.6, 0.3, 0.8, 0, 0.92).mirrored()
	p.at(0, -0.5).turned(-52).scaled(0.66).leaf(green, 0.28)
	stalkAndLeaf(p, -0.55)
	p.blend(colour.lighter(0.15), colour.mix(rgb(0xdd5540), 0.5), fruit)
	p.fill(colour.mix(rgb(0xb83a2e), 0.6), curve(0, -0.5, 0.32, -0.2, 0.36, 0.35, 0.1, 0.78).outline(0.06, 0.01))
	p.at(0, 0.1).scaled(0.85).glint()
}

func apple(p pen, colour ink) {
	stalkAndLeaf(p, -0.55)
	p.solid(colour, curve(0, -0.45, 0.35, -0.72, 0.84, -0.55, 0.82, 0.02, 0.8, 0.5, 0.42, 1, 0, 0.8).mirrored())
	p.at(0, 0.1).scaled(0.85).glint()
}

func pear(p pen, colour ink) {
	p = p.at(0, 0.04).turned(8).scaled(0.92)
	stalkAndLeaf(p, -0.7)
	p.solid(colour, curve(0, -0.7, 0.34, -0.7, 0.26, -0.28, 0.46, -0.04, 0.86, 0.4, 0.62, 0.95, 0, 0.95).mirrored())
	p.at(0, 0.4).scaled(0.62).glint()
	for _, at := range line(0.2, 0.55, 0.32, 0.42, 0.1, 0.68, 0.3, 0.64) {
		p.dot(colour.darker(0.4), at.x, at.y, 0.02)
	}
}

func citrus(p pen, colour ink) {
	p.dot(colour.darker(0.08), 0, 0, 0.92)
	p.dot(colour.lighter(0.8), 0, 0, 0.83)
	segment := curve(0, -0.1, 0.08, -0.3, 0.16, -0.5, 0.2, -0.64, 0.22, -0.74, 0.1, -0.76, 0, -0.76).mirrored()
	for _, spoke := range p.around(9) {
		spoke.fill(colour, segment)
		spoke.fill(colour.lighter(0.45), line(0.03, -0.42, 0.06, -0.62).outline(0.02, 0.06))
	}
}

func lemon(p pen, colour ink) {
	p.at(0.25, -0.5).turned(-62).scaled(0.8).leaf(green, 0.32)
	p.at(0.4, -0.45).turned(118).scaled(0.7).leaf(green, 0.32)
	p = p.at(-0.05, 0.1).turned(38)
	p.solid(colour, curve(0, -0.88, 0.14, -0.88, 0.14, -0.76, 0.24, -0.7, 0.76, -0.4, 0.76, 0.4, 0.24, 0.7, 0.14, 0.76, 0.12, 0.9, 0, 0.9).mirrored())
	p.turned(-38).scaled(0.68).glint()
	for _, at := range line(0.2, 0.2, 0.3, 0.02, 0.12, 0.38, 0.32, 0.28) {
		p.dot(colour.darker(0.3), at.x, at.y, 0.02)
	}
}

func melon(p pen, colour ink) {
	p = p.turned(-24).at(0, -0.3)
	p.fill(green, arc(1, 90, 270))
	p.fill(colour.lighter(0.7), arc(0.9, 90, 270))
	p.blend(colour.darker(0.08), colour.lighter(0.12), arc(0.82, 90, 270))
	for bearing := 115.0; bearing < 250; bearing += 26 {
		p.turned(bearing).fill(bark.darker(0.3), line(0, -0.36, 0, -0.48).outline(0.02, 0.09))
	}
}

func pineapple(p pen, colour ink) {
	for _, turn := range []float64{-58, 58, -30, 30, 0} {
		p.at(0, -0.2).turned(turn).scaled(0.85-turn*turn/14000).leaf(green, 0.2)
	}
	fruit := oval(0, 0.36, 0.53, 0.63)
	p.solid(colour, fruit)
	for _, side := range p.within(fruit).sides() {
		for y := -0.75; y < 1; y += 0.3 {
			side.stroke(colour.darker(0.4), 0.03, line(-0.6, y, 0.6, y+1))
		}
	}
}

func fig(p pen, colour ink) {
	fruit := curve(0, -0.9, 0.14, -0.9, 0.08, -0.6, 0.4, -0.35, 1.05, 0.15, 0.75, 0.88, 0, 0.88).mirrored()
	p.fill(colour, fruit)
	p.at(0, 0.05).scaled(0.86).fill(paper, fruit)
	p.at(0, 0.12).scaled(0.68).blend(rgb(0xdd6a62), rgb(0xb02e45), fruit)
	for i, spoke := range p.at(0, 0.3).around(12) {
		spoke.fill(rgb(0xf6dc8c), oval(0, -0.2-0.11*float64(i%2), 0.02, 0.045))
	}
}

func pomegranate(p pen, colour ink) {
	p.fill(colour.darker(0.15), line(0, -0.92, 0.11, -0.74, 0.28, -0.88, 0.17, -0.5, 0, -0.5).mirrored())
	p.solid(colour, circle(0, 0.14, 0.78))
	p.dot(paper, 0, 0.14, 0.58)
	p.ball(colour, 0, 0.14, 0.1)
	for ring, count := range []int{6, 12} {
		for _, spoke := range p.at(0, 0.14).around(count) {
			spoke.fill(colour, oval(0, -0.21-0.22*float64(ring), 0.085, 0.1))
		}
	}
}

func grapes(p pen, colour ink) {
	stalkAndLeaf(p, -0.6)
	for row, count := range []int{1, 2, 3, 4, 3} {
		for i := range count {
			p.ball(colour.darker(0.07*float64((i+row)%3)), (float64(i)-float64(count-1)/2)*0.37, 0.76-float64(row)*0.29, 0.215)
		}
	}
}

func banana(p pen, colour ink) {
	for _, turn := range []float64{16, -8} {
		one := p.at(0.5, -0.68).turned(turn)
		one.stroke(bark, 0.13, line(0, -0.1, 0, 0.15))
		one.solid(colour, curve(0.07, 0.1, 0.55, 0.8, 0, 1.62, -1.05, 1.3, -0.95, 1.05, -0.1, 1.1, -0.07, 0.1))
		one.dot(bark, -1.02, 1.27, 0.055)
	}
}

func olive(p pen, colour ink) {
	p.sprig(green.mix(paper, 0.15), curve(-0.85, 0.05, -0.4, -0.25, 0.1, -0.42, 0.55, -0.5), 2, 0.62, 0.2)
	for _, at := range line(-0.3, 0.36, 0.3, 0.3) {
		p.stroke(bark, 0.04, line(at.x, at.y, at.x-0.05, at.y-0.66))
		p.to(at).turned(-10).stretched(0.3, 0.4).ball(colour, 0, 0, 1)
	}
}
