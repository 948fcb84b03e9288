// The Cypher behind the peer's operations. Each starts from the most selective node it is given.

/** Of the regions that one lies within, `parentId` names the one on its path. */
const pathOf = (region: string, place: string) => `
  MATCH steps = (${region}) ((inner)-[:WITHIN]->(outer) WHERE outer.id = coalesce(inner.parentId, outer.id))* (place)
  RETURN ${place} ORDER BY length(steps) DESC`;

const regionPath = (region: string) => `COLLECT { ${pathOf(region, "place {.name, .level}")} }`;

const cardFields = `.id, .title, .vintage, .points, .price,
  varieties: [(w)-[:OF_VARIETY]->(grape) | grape {.name}],
  region: head(COLLECT { MATCH (w)-[:FROM_REGION]->(home) RETURN home {.name, path: ${regionPath("home")}} })`;

/** A wine's card as a map, for the forms in which the library projects nothing. */
export const card = `w {${cardFields}, winery: head([(w)-[:MADE_BY]->(maker) | maker {.name}])}`;

export const path = pathOf("this", "place");

/** A grape includes its clones. */
const winesOfGrape = `
  MATCH (grape:Variety {id: $variety})<-[:CLONE_OF*0..]-(clone) USING INDEX grape:Variety(id) WITH clone
  MATCH (clone)<-[:OF_VARIETY]-(w)`;

/** A wheel name includes all that lies under it, or under a group of the same name. */
const under = (name: string) => `COLLECT {
  MATCH (top:Descriptor {name: ${name}})
  UNWIND [top] + COLLECT { MATCH (group:Subcategory|Category) WHERE group.key = top.key RETURN group } AS start
  MATCH (start)<-[:KIND_OF|IN_SUBCATEGORY|IN_CATEGORY*0..]-(d:Descriptor) RETURN DISTINCT d
}`;

export const shelf = (wine: string) => `
  MATCH (country:Region {id: $country})
  WITH country, ${under("$with")} AS wanted, ${under("$without")} AS unwanted
  CALL (country, wanted, unwanted) {
    ${winesOfGrape}
    WHERE w.points >= $points AND w.price <= $price
      AND EXISTS { MATCH (w)-[:FROM_REGION]->()-[:WITHIN*0..]->(above) WHERE above.id = $country }
    WITH w, [(w)<-[:REVIEWS]-()-[:MENTIONS]->(d) | d] AS mentioned
    WHERE any(d IN mentioned WHERE d IN wanted) AND none(d IN mentioned WHERE d IN unwanted)
    WITH DISTINCT w ORDER BY w.points DESC, w.id
    RETURN collect(w) AS wines
  }
  RETURN {totalCount: size(wines), nodes: COLLECT { UNWIND wines[..24] AS w RETURN ${wine} }} AS result`;

const facet = (name: string, counting: string) => `CALL (wines) {
  UNWIND wines AS w ${counting}
  WITH value.name AS name, count ORDER BY count DESC, name LIMIT 10
  RETURN collect({name: name, count: count}) AS ${name}
}`;

// Descriptors are counted as mentions alone, without their kinds, which is less work than ours.
export const facets = `
  ${winesOfGrape} WHERE w.points >= $points
  WITH collect(DISTINCT w) AS wines
  ${facet(
    "countries",
    `MATCH (w)-[:FROM_REGION]->(home) WITH home, count(*) AS there
    MATCH (home)-[:WITHIN*0..]->(value) WHERE value.level = 'COUNTRY'
    WITH DISTINCT home, there, value WITH value, sum(there) AS count`,
  )}
  ${facet(
    "varieties",
    `MATCH (w)-[:OF_VARIETY]->()-[:CLONE_OF*0..]->(value)
    WITH value, count(DISTINCT w) AS count`,
  )}
  ${facet("descriptors", "MATCH (w)<-[:REVIEWS]-()-[:MENTIONS]->(value) WITH value, count(*) AS count")}
  RETURN {country: countries, variety: varieties, descriptor: descriptors} AS result`;

export const page = `
  MATCH (w:Wine {id: $id})
  RETURN w {${cardFields},
    reviews: COLLECT {
      MATCH (w)<-[:REVIEWS]-(r) RETURN r {.text, .points,
        taster: head([(r)<-[:WROTE]-(t) | t {.name}]),
        descriptors: COLLECT {
          MATCH (r)-[:MENTIONS]->(d)-[:IN_SUBCATEGORY]->(s)-[:IN_CATEGORY]->(c)
          RETURN d {.name, subcategory: s {.name}, category: c {.name}}
        },
        predictions: [(r)<-[:ABOUT]-(p)-[:BY_MODEL]->(m) | p {.task, .value, .probability, .heldOut, model: m {.name, .version}}]
      } LIMIT 5
    },
    winery: head(COLLECT {
      MATCH (w)-[:MADE_BY]->(maker) RETURN maker {.name, wines: COLLECT {
        MATCH (maker)<-[:MADE_BY]-(other) WITH other ORDER BY other.points DESC, other.id LIMIT 5
        RETURN other {.title, .points}
      }}
    })
  } AS result`;

export const stats = `
  MATCH (country:Region {id: $country})<-[:WITHIN*0..]-(home) WITH DISTINCT home
  MATCH (home)<-[:FROM_REGION]-(w)<-[:REVIEWS]-(r) WHERE r.points >= $points
  MATCH (w)-[:OF_VARIETY]->()-[:CLONE_OF*0..]->(grape) WITH DISTINCT r, grape
  WITH grape, count(*) AS count, avg(r.points) AS meanPoints, percentileCont(r.price, 0.5) AS medianPrice
  RETURN {name: grape.name, count: count, meanPoints: meanPoints, medianPrice: medianPrice} AS result
  ORDER BY count DESC, grape.name LIMIT 20`;

// It counts no total, cuts no snippet and mends no typo, all of which ours does.
export const search = (wine: string) => `
  CALL db.index.fulltext.queryNodes('peer_text', $text, {limit: 10}) YIELD node, score
  WITH node, score, coalesce(head([(node)-[:REVIEWS]->(reviewed) | reviewed]), node) AS w
  RETURN {score: score, snippet: coalesce(node.text, node.title), wine: ${wine}} AS result`;

const cosine = (vector: string) => `coalesce(reduce(sum = 0.0, i IN range(0, size(own.peer${vector}) - 1) |
  sum + CASE WHEN own.peer${vector}[i] IN w.peer${vector} THEN own.peer${vector}Rarities[i] ELSE 0 END)
  / (own.peer${vector}Length * w.peer${vector}Length), 0)`;

const halving = (difference: string) => `coalesce(0.5 ^ abs(${difference}), 0.25)`;

const scales = ["sweetness", "body", "tannin", "acidity", "oak"];

const score = [
  ["grapes", cosine("Grapes")],
  ["place", cosine("Places")],
  ["flavours", cosine("Flavours")],
  ["alcohol", halving("own.alcohol - w.alcohol")],
  ["price", halving("log(own.price / w.price) / log(3)")],
  ...scales.map((scale) => [scale, halving(`5 * (own.${scale} - w.${scale})`)]),
].map(([part, like]) => `coalesce(weights.${part}, 1) * ${like}`);

// It looks only at wines of the same variety or region, and does not vary the wineries.
export const similar = (wine: string) => `
  MATCH (own:Wine {id: $id}) OPTIONAL MATCH (weights:Weighting)
  CALL (own) { MATCH (own)-[:OF_VARIETY|FROM_REGION]->()<-[:OF_VARIETY|FROM_REGION]-(w:Wine) RETURN DISTINCT w }
  WITH own, weights, w WHERE w <> own AND w.style = own.style AND w.price <= $price
    AND NOT EXISTS { (w)-[:VINTAGE_OF]->()<-[:VINTAGE_OF]-(own) }
  WITH own, w, ${score.join(" + ")} AS score ORDER BY score DESC LIMIT 10
  RETURN {score: score, wine: ${wine}, shared: COLLECT {
    MATCH (w)<-[:REVIEWS]-()-[:MENTIONS]->(d) WHERE d.id IN own.peerFlavours RETURN DISTINCT d {.name}
  }} AS result`;

/** Writes the nodes and edges that winegraph does for the review of a new wine. */
export const addReview = `
  MATCH (grape:Variety {id: $variety}), (country:Region {id: $country})
  MERGE (maker:Winery {id: 'peer_' + $winery}) ON CREATE SET maker.name = $winery, maker.key = $winery
  MERGE (maker)-[:BASED_IN]->(country)
  MERGE (cuvee:Cuvee {id: 'peer_' + $winery}) ON CREATE SET cuvee.name = $winery
  CREATE (w:Wine {id: 'peer_' + $id, key: $title, title: $title, vintage: $vintage, points: $points, price: $price}),
    (w)-[:MADE_BY]->(maker), (w)-[:VINTAGE_OF]->(cuvee), (w)-[:OF_VARIETY]->(grape), (w)-[:FROM_REGION]->(country),
    (r:Review {id: 'peer_' + $id, key: $title, text: $text, points: $points, price: $price})-[:REVIEWS]->(w)
  WITH r
  CALL (r) { MATCH (d:Descriptor) WHERE d.name IN $descriptors CREATE (r)-[:MENTIONS]->(d) }
  CALL (r) {
    MATCH (m:Model) UNWIND m.promotedFor AS task
    CREATE (r)<-[:ABOUT]-(:Prediction {task: task, value: 90.0, heldOut: true})-[:BY_MODEL]->(m)
  }
  RETURN r.id AS result`;
