package aging

// role is the part that a word can play in advice on when to drink.
type role uint16

const (
	drinking role = 1 << iota // "drink", "enjoy"
	peaking                   // "best", "ready"
	waiting                   // "needs", "wait"
	keeping                   // "hold": to wait as an order, to last as a promise
	lasting                   // "improve", "last"
	inviting                  // "delicious", as in "delicious now"
	history                   // "planted", "bottled"
	winemaking
	hedge // "late", "at least"
	modal
	negation
	auxiliary
	sequel // "then"

	anyVerb = drinking | peaking | waiting | keeping | lasting
)

func roleOf(word []byte) role {
	switch string(word) {
	case "drink", "drinks", "drinking", "drunk", "enjoy", "enjoyed", "enjoying", "consume", "consumed",
		"consumption", "try", "open", "opened", "opening", "serve", "served", "uncork", "uncorking", "pop",
		"popping", "broach", "broached", "broaching", "touch", "touched", "revisit", "savor", "savour", "sip",
		"sipping", "quaffing", "window":
		return drinking
	case "drinkable", "approachable", "accessible", "enjoyable", "ready":
		return peaking | inviting
	case "best", "better", "peak", "peaking", "maturity", "prime":
		return peaking
	case "wait", "waiting", "need", "needs", "needing", "give", "require", "requires", "requiring", "allow",
		"deserves", "merits", "benefit", "patience", "leave", "left", "demands", "forget", "take", "reward", "repay":
		return waiting
	case "hold", "holding", "held", "age", "aging", "ageing", "aged", "cellar", "cellaring", "cellared", "keep",
		"keeping", "kept", "lay", "save", "stash", "store", "rest":
		return keeping
	case "improve", "improving", "develop", "developing", "evolve", "evolving", "last", "mature", "soften",
		"blossom", "integrate", "meld", "continue", "ages", "holds", "keeps", "lasts", "shine", "gain",
		"mellow", "support", "sustain", "withstand", "lifespan":
		return lasting
	case "delicious", "tempting", "lovely", "attractive", "appealing", "wonderful", "beautiful", "tasty",
		"irresistible", "stunning", "gorgeous", "delightful", "perfect", "good", "great", "fine", "well":
		return inviting
	case "planted", "replanted", "planting", "founded", "established", "since", "bought", "purchased", "acquired",
		"disgorged", "disgorgement", "bottled", "tasted", "harvested", "picked", "released", "release", "created",
		"launched", "built", "certified", "spent", "spends", "saw", "sees", "matured", "fermented", "reviewed",
		"dating", "dates", "began", "started", "took", "was", "were", "vines":
		return history
	case "oak", "barrel", "barrels", "barrique", "barriques", "cask", "casks", "wood", "lees", "tank", "tanks",
		"steel", "concrete", "amphora", "botti", "foudres", "vats", "bottling", "french", "american":
		return winemaking
	case "at", "least", "about", "around", "circa", "late", "early", "mid", "end", "start", "spring", "summer",
		"fall", "autumn", "winter", "sometime", "later", "perhaps", "maybe", "even", "approximately", "roughly", "probably":
		return hedge
	case "will", "ll", "should", "can", "could", "may", "might", "would", "must", "likely", "able", "capable",
		"potential", "promise", "promises", "promising", "sure", "going", "enough":
		return modal
	case "not", "t", "never", "no", "cannot":
		return negation
	case "be", "to", "so", "it", "its", "s", "is", "and", "or", "but", "for", "also", "certainly", "don", "won":
		return auxiliary
	case "then":
		return sequel
	}
	return 0
}
