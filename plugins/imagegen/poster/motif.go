package poster

import "github.com/winegraph/winegraph/plugins/imagegen"

// motif draws a flavour within about one unit of the pen's origin.
type motif func(p pen, colour ink)

var motifs = map[imagegen.Shape]motif{
	"apple": apple, "berries": berries, "bramble": bramble, "cherry": cherry, "citrus": citrus, "fig": fig,
	"grapes": grapes, "lemon": lemon, "melon": melon, "olive": olive, "peach": peach, "pear": pear,
	"pineapple": pineapple, "plum": plum, "strawberry": strawberry, "banana": banana, "pomegranate": pomegranate,

	"flower": flower, "rose": rose, "spike": spike, "herb": herb, "leaf": leaves, "grass": grass, "tree": tree,
	"mushroom": mushroom, "wheat": wheat, "chilli": chilli,

	"clove": clove, "pod": pod, "star": star, "quill": quill, "seeds": seeds, "nut": nut, "bean": bean, "chocolate": chocolate,
	"honeycomb": honeycomb, "drop": drop, "loaf": loaf,

	"barrel": barrel, "stones": stones, "shell": shell, "smoke": smoke, "hide": hide, "pencil": pencil, "soil": soil,
}

// CanDraw reports whether a shape has a drawing of its own. Any other is drawn as a drop.
func CanDraw(shape imagegen.Shape) bool { return motifs[shape] != nil }

func motifFor(shape imagegen.Shape) motif {
	if CanDraw(shape) {
		return motifs[shape]
	}
	return drop
}
