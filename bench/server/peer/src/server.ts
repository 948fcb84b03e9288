// The peer of the benchmark: @neo4j/graphql on GraphQL Yoga.
import { createServer } from "node:http";
import { Socket } from "node:net";
import { Neo4jGraphQL } from "@neo4j/graphql";
import { createYoga } from "graphql-yoga";
import neo4j from "neo4j-driver";
import { typeDefs } from "./schema.js";

// The driver leaves Nagle's algorithm on, which would add 45 ms to a query.
const connect = Socket.prototype.connect;
Socket.prototype.connect = function (this: Socket, ...args: unknown[]): Socket {
  return (Reflect.apply(connect, this, args) as Socket).setNoDelay(true);
};

const { NEO4J_URI = "", NEO4J_USER = "", NEO4J_PASSWORD = "", LISTEN = "" } = process.env;
const driver = neo4j.driver(NEO4J_URI, neo4j.auth.basic(NEO4J_USER, NEO4J_PASSWORD), {
  telemetryDisabled: true,
  notificationFilter: { minimumSeverityLevel: "OFF" },
});
const yoga = createYoga({
  schema: await new Neo4jGraphQL({ typeDefs, driver }).getSchema(),
  context: { sessionConfig: { database: "neo4j" } },
  healthCheckEndpoint: "/readyz",
  graphiql: false,
  cors: false,
  logging: false,
  maskedErrors: false,
});
const [host, port] = LISTEN.split(":");
createServer(yoga).listen(Number(port), host);
