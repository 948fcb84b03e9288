import * as statements from "./statements.js";

const cypher = (statement: string, column = "result") =>
  `@cypher(statement: ${JSON.stringify(statement)}, columnName: "${column}")`;

const cardFields = "id: ID! title: String! vintage: Int points: Float price: Float";
const predictionFields = "task: String! value: Float probability: Float heldOut: Boolean!";
const shelfArguments = "country: String!, variety: String!, points: Int!, price: Int!, with: String!, without: String!";

// Each operation that returns wines has two forms. In `Nodes` the library projects the wines that
// a statement picks; in `Maps` one statement returns the whole answer.
export const typeDefs = `
  type Wine @node @mutation(operations: []) {
    ${cardFields}
    winery: Winery ${cypher("MATCH (this)-[:MADE_BY]->(n) RETURN n", "n")}
    region: Region ${cypher("MATCH (this)-[:FROM_REGION]->(n) RETURN n", "n")}
    varieties: [Variety!]! @relationship(type: "OF_VARIETY", direction: OUT)
    reviews: [Review!]! @relationship(type: "REVIEWS", direction: IN)
  }
  type Winery @node { name: String! wines: [Wine!]! @relationship(type: "MADE_BY", direction: IN) }
  type Region @node { name: String! level: String! path: [Region!]! ${cypher(statements.path, "place")} }
  type Variety @node { name: String! }
  type Taster @node { name: String! }
  type Subcategory @node { name: String! }
  type Category @node { name: String! }
  type Model @node { name: String! version: Int! }
  type Review @node {
    text: String
    points: Int
    taster: Taster ${cypher("MATCH (this)<-[:WROTE]-(n) RETURN n", "n")}
    descriptors: [Descriptor!]! @relationship(type: "MENTIONS", direction: OUT)
    predictions: [Prediction!]! @relationship(type: "ABOUT", direction: IN)
  }
  type Descriptor @node {
    name: String!
    subcategory: Subcategory ${cypher("MATCH (this)-[:IN_SUBCATEGORY]->(n) RETURN n", "n")}
    category: Category ${cypher("MATCH (this)-[:IN_SUBCATEGORY]->()-[:IN_CATEGORY]->(n) RETURN n", "n")}
  }
  type Prediction @node { ${predictionFields} model: Model ${cypher("MATCH (this)-[:BY_MODEL]->(n) RETURN n", "n")} }

  type Named { name: String! }
  type Place { name: String! level: String! }
  type Versioned { name: String! version: Int! }
  type Count { name: String! count: Int! }
  type Origin { name: String! path: [Place!]! }
  type Bottle { title: String! points: Float }
  type Maker { name: String! wines: [Bottle!] }
  type Tag { name: String! subcategory: Named category: Named }
  type Estimate { ${predictionFields} model: Versioned }
  type Note { text: String points: Int taster: Named descriptors: [Tag!]! predictions: [Estimate!]! }
  type Card { ${cardFields} winery: Maker region: Origin varieties: [Named!]! reviews: [Note!] }
  type Facets { country: [Count!]! variety: [Count!]! descriptor: [Count!]! }
  type Group { name: String! count: Int! meanPoints: Float medianPrice: Float }

  type ShelfOfMaps { totalCount: Int! nodes: [Card!]! }
  type ShelfOfNodes @node { totalCount: Int! nodes: [Wine!]! ${cypher("UNWIND this.nodes AS n RETURN n", "n")} }
  type HitOfMaps { score: Float! snippet: String shared: [Named!] wine: Card! }
  type HitOfNodes @node { score: Float! snippet: String shared: [Named!] wine: Wine ${cypher("RETURN this.wine AS n", "n")} }

  type Mutation {
    addReview(
      id: String!, title: String!, winery: String!, vintage: Int!, variety: String!, country: String!,
      text: String!, points: Int!, price: Float!, descriptors: [String!]!
    ): String ${cypher(statements.addReview)}
  }

  type Query {
    shelfMaps(${shelfArguments}): ShelfOfMaps ${cypher(statements.shelf(statements.card))}
    shelfNodes(${shelfArguments}): ShelfOfNodes ${cypher(statements.shelf("w"))}
    facets(variety: String!, points: Int!): Facets ${cypher(statements.facets)}
    pageMaps(id: ID!): [Card!]! ${cypher(statements.page)}
    stats(country: String!, points: Int!): [Group!]! ${cypher(statements.stats)}
    searchMaps(text: String!): [HitOfMaps!]! ${cypher(statements.search(statements.card))}
    searchNodes(text: String!): [HitOfNodes!]! ${cypher(statements.search("w"))}
    similarMaps(id: ID!, price: Int!): [HitOfMaps!]! ${cypher(statements.similar(statements.card))}
    similarNodes(id: ID!, price: Int!): [HitOfNodes!]! ${cypher(statements.similar("w"))}
  }
`;
