package poster

func barrel(p pen, colour ink) {
	cask := curve(0, -0.72, 0.2, -0.72, 0.4, -0.72, 0.5, -0.72, 0.74, -0.25, 0.74, 0.3, 0.5, 0.76, 0.35, 0.86, 0.15, 0.87, 0, 0.87).mirrored()
	p.solid(colour, cask)
	for _, x := range []float64{-0.3, -0.1, 0.1, 0.3} {
		p.within(cask).stroke(colour.darker(0.4), 0.022, curve(x, -0.72, x*1.5, -0.25, x*1.5, 0.3, x, 0.88))
	}
	for _, y := range []float64{-0.52, -0.3, 0.3, 0.52} {
		p.within(cask).stroke(rgb(0x4d4648), 0.08, curve(-0.75, y-0.03, -0.3, y+0.14, 0.3, y+0.14, 0.75, y-0.03))
	}
	p.fill(colour.lighter(0.35), oval(0, -0.72, 0.5, 0.13))
	p.fill(colour.darker(0.25), oval(0, -0.715, 0.42, 0.085))
}

func stones(p pen, colour ink) {
	pebble := curve(-1, 0.1, -1, -0.7, -0.2, -1.05, 0.3, -0.9, 1.1, -0.7, 1.2, 0.5, 0.6, 0.85, 0, 1.1, -1, 0.9, -1, 0.1)
	for i, one := range []pen{
		p.at(0, 0.52).stretched(0.76, 0.3), p.at(-0.05, 0.03).turned(-6).stretched(0.58, 0.25),
		p.at(0.04, -0.38).turned(7).stretched(0.42, 0.2), p.at(0, -0.71).stretched(0.25, 0.15),
	} {
		one.solid(colour.darker(0.16*float64(1-i%2)), pebble)
	}
}

func shell(p pen, colour ink) {
	p.fill(colour.darker(0.25), line(0, 0.3, 0.42, 0.52, 0.34, 0.8, 0, 0.8).mirrored())
	rib := curve(0, 0, 0.08, -0.5, 0.17, -0.9, 0.2, -1.25, 0.2, -1.45, 0.08, -1.5, 0, -1.5).mirrored()
	for i, turn := range []float64{-46, 46, -31, 31, -16, 16, 0} {
		one := p.at(0, 0.72).turned(turn).scaled(1.04 - turn*turn/9000)
		one.fill(colour.darker(0.25), rib)
		one.stretched(0.84, 0.985).fill(colour.lighter(0.3*float64(i/2%2)), rib)
	}
}

func smoke(p pen, colour ink) {
	for i, x := range []float64{-0.42, 0.42, 0} {
		wisp := curve(0, 0.85, -0.45, 0.45, 0.4, 0.2, 0.1, -0.25, -0.08, -0.5, -0.15, -0.65, 0.05, -0.92)
		p.at(x, 0).scaled(1-x*x*1.4).fill(colour.lighter(0.16*float64(2-i)), wisp.outline(0.22, 0.02))
	}
}

func hide(p pen, colour ink) {
	skin := curve(0, -0.88, 0.2, -0.88, 0.15, -0.5, 0.6, -0.66, 0.72, -0.56, 0.74, -0.48, 0.72, -0.4,
		0.42, -0.15, 0.42, 0.25, 0.72, 0.5, 0.72, 0.6, 0.66, 0.68, 0.58, 0.74, 0.25, 0.55, 0.15, 0.8, 0, 0.88).mirrored()
	p.solid(colour, skin)
	for i := 0; i+4 < len(skin); i += 10 {
		p.scaled(0.8).stroke(colour.lighter(0.6), 0.03, skin[i:i+5])
	}
}

func pencil(p pen, colour ink) {
	p = p.turned(38)
	p.fill(rgb(0xe2be86), line(-0.17, 0.45, 0.17, 0.45, 0, 1))
	p.fill(rgb(0x55565e), line(-0.065, 0.79, 0.065, 0.79, 0, 1))
	for i, x := range []float64{-0.113, 0, 0.113} {
		p.stroke(colour.lighter(0.2).darker(0.18*float64(i)), 0.116, line(x, -0.85, x, 0.45))
	}
	p.fill(gold, box(-0.175, -0.93, 0.175, -0.76))
}

func soil(p pen, colour ink) {
	p.stroke(green.darker(0.15), 0.06, line(0, 0.1, 0, -0.36))
	for _, side := range p.at(0, -0.3).sides() {
		side.turned(52).scaled(0.68).leaf(green, 0.36)
	}
	for layer, y := range []float64{0.02, 0.32, 0.6} {
		stratum := append(curve(-1, y+0.15, -0.4, y-0.2, 0.3, y+0.1, 1, y), line(1, 1, -1, 1)...)
		p.within(circle(0, 0, 0.95)).fill(colour.lighter(0.12).darker(0.18*float64(layer)), stratum)
	}
	for _, at := range line(-0.45, 0.18, 0.35, 0.2, -0.1, 0.44, 0.45, 0.5, 0.1, 0.76) {
		p.fill(colour.lighter(0.5), oval(at.x, at.y, 0.05, 0.03))
	}
}
