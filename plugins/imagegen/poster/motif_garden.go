package poster

func flower(p pen, colour ink) {
	for _, spoke := range p.turned(36).around(5) {
		spoke.scaled(0.98).leaf(green, 0.26)
	}
	petal := curve(0, 0, 0.3, -0.25, 0.52, -0.55, 0.33, -0.78, 0.22, -0.92, 0.08, -0.92, 0, -0.86).mirrored()
	for _, spoke := range p.around(5) {
		spoke.fill(colour.darker(0.16), petal)
		spoke.at(-0.015, -0.01).scaled(0.94).fill(colour, petal)
		spoke.scaled(0.5).fill(colour.darker(0.2).faded(0.6), petal)
	}
	for _, spoke := range p.around(10) {
		spoke.dot(rgb(0xf3cf63), 0, -0.27, 0.035)
	}
	p.ball(rgb(0xeebb44), 0, 0, 0.16)
}

func rose(p pen, colour ink) {
	for _, turn := range []float64{-128, 128, 20} {
		p.turned(turn).scaled(1.08).leaf(green, 0.34)
	}
	for ring, radius := range []float64{0.82, 0.6, 0.4, 0.22} {
		for _, spoke := range p.turned(float64(ring) * 38).scaled(radius).around(5 - ring/2) {
			spoke.fill(colour.darker(0.32), oval(0, -0.5, 0.58, 0.5+0.02/radius))
			spoke.fill(colour.lighter(0.24-0.09*float64(ring)), oval(0, -0.49, 0.58-0.03/radius, 0.5-0.012/radius))
		}
	}
	p.dot(colour.darker(0.4), 0, 0, 0.06)
}

// sheaf ties three stalks whose heads are pairs of grains or buds.
func sheaf(p pen, stalk ink, head func(p pen)) {
	for _, turn := range []float64{-27, 27, 0} {
		one := p.at(0, 0.55).turned(turn).scaled(1 - turn*turn/9000)
		one.stroke(stalk, 0.04, line(0, 0.42, 0, -1.2))
		for pair := range 5 {
			for _, side := range one.at(0, -0.5-0.17*float64(pair)).sides() {
				head(side.turned(36).scaled(1 - 0.06*float64(pair)))
			}
		}
		head(one.at(0, -1.27).scaled(0.8))
	}
	p.stroke(bark, 0.08, line(-0.08, 0.55, 0.08, 0.55))
}

func spike(p pen, colour ink) {
	sheaf(p, green, func(p pen) { p.at(0, -0.11).stretched(0.075, 0.115).solid(colour, circle(0, 0, 1)) })
}

func wheat(p pen, colour ink) {
	sheaf(p, colour.darker(0.2), func(p pen) { p.scaled(0.3).leaf(colour, 0.34) })
}

func herb(p pen, colour ink) {
	p.sprig(colour.darker(0.12), curve(-0.12, 0.9, 0, 0.5, 0.3, 0.15, 0.62, -0.15), 4, 0.42, 0.22)
	p.sprig(colour, curve(-0.12, 0.9, -0.3, 0.4, -0.3, -0.1, -0.1, -0.62), 5, 0.52, 0.22)
}

func leaves(p pen, colour ink) {
	for _, turn := range []float64{-48, 48, 0} {
		one := p.at(0, 0.7).turned(turn).scaled(1.66 - turn*turn/5200)
		one.leaf(colour.darker(turn*turn/16000), 0.33)
		one.fill(colour.lighter(0.5), line(0, 0.12, 0, -0.85).outline(0.03, 0.006))
		for _, side := range one.sides() {
			for y := -0.2; y > -0.7; y -= 0.15 {
				side.stroke(colour.lighter(0.5), 0.011, line(0, y, 0.19+y*0.14, y-0.13))
			}
		}
	}
}

func grass(p pen, colour ink) {
	for i, tip := range line(-0.9, -0.15, 0.9, -0.2, -0.62, -0.62, 0.6, -0.68, -0.25, -0.92, 0.2, -0.95) {
		blade := curve(tip.x*0.3, 0.76, tip.x*0.3, 0.2, tip.x*0.5, tip.y+0.25, tip.x, tip.y)
		p.fill(colour.darker(0.25-0.05*float64(i)), blade.outline(0.17, 0.01))
	}
}

func tree(p pen, colour ink) {
	p.fill(bark, box(-0.08, 0.5, 0.08, 0.95))
	for tier := range 4 {
		bough := p.at(0, 0.66-0.35*float64(tier)).scaled(1 - 0.18*float64(tier))
		half := curve(0, -1.1, 0.15, -0.6, 0.45, -0.25, 0.72, -0.08, 0.5, 0.04, 0.2, 0.04, 0, 0.04)
		bough.fill(colour.lighter(0.06*float64(tier)), half.mirrored())
		bough.fill(colour.darker(0.22-0.04*float64(tier)), half)
	}
}

func mushroom(p pen, colour ink) {
	for _, one := range []pen{p.at(0.48, 0.38).turned(20).scaled(0.52), p.at(-0.17, 0).turned(-8).scaled(0.88)} {
		one.fill(colour.darker(0.4), oval(0, 0, 0.82, 0.16))
		one.solid(rgb(0xe6d3ae), curve(0, -0.1, 0.2, -0.1, 0.14, 0.3, 0.27, 0.7, 0.33, 0.95, 0.1, 0.95, 0, 0.95).mirrored())
		one.solid(colour, curve(0, -0.82, 0.5, -0.82, 0.88, -0.4, 0.86, -0.04, 0.6, -0.06, 0.3, -0.08, 0, -0.08).mirrored())
		one.at(0, -0.08).scaled(0.85).glint()
	}
}

func chilli(p pen, colour ink) {
	p.stroke(green.darker(0.2), 0.1, curve(0.3, -0.5, 0.32, -0.75, 0.42, -0.88, 0.58, -0.86))
	p.solid(colour, curve(0.05, -0.5, 0.2, -0.68, 0.6, -0.6, 0.62, -0.3, 0.66, 0.4, 0.05, 0.92, -0.75, 0.68, -0.15, 0.5, -0.1, 0, 0.05, -0.5))
	p.at(0.33, -0.55).turned(14).fill(green, oval(0, 0, 0.29, 0.12))
	p.fill(white.faded(0.55), curve(0.17, -0.28, 0.14, -0.1, 0.1, 0.1, 0, 0.3).outline(0.09, 0.03))
}
