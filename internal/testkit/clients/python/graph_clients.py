"""LangChain and neo4j-graphrag, against the sample in the Neo4j that NEO4J_URI, _USERNAME and _PASSWORD name."""

import asyncio
import os
import unittest

from langchain_neo4j import Neo4jGraph
from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship
from neo4j import GraphDatabase
from neo4j_graphrag.components.resolver import SinglePropertyExactMatchResolver
from neo4j_graphrag.schema import get_structured_schema


class GraphClients(unittest.TestCase):
    def setUp(self) -> None:
        login = (os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"])
        self.driver = self.enterContext(GraphDatabase.driver(os.environ["NEO4J_URI"], auth=login))

    def test_langchain_describes_the_graph(self) -> None:
        with Neo4jGraph(enhanced_schema=True) as graph:
            self.assertIn("(:Review)-[:REVIEWS]->(:Wine)", graph.schema)
            self.assertRegex(graph.schema, r"`points`: INTEGER Min: \d+")

    def test_graphrag_describes_the_graph(self) -> None:
        schema = get_structured_schema(self.driver)
        self.assertIn({"property": "title", "type": "STRING"}, schema["node_props"]["Wine"])
        self.assertIn("Wine", [index["label"] for index in schema["metadata"]["index"]])

    def test_they_store_and_merge_entities(self) -> None:
        dish = Node(id="risotto", type="Dish")
        cooks = [Node(id=f"cook {n}", type="Cook", properties={"name": "the same"}) for n in (1, 2)]
        edges = [Relationship(source=cook, target=dish, type="MAKES") for cook in cooks]
        with Neo4jGraph(refresh_schema=False) as graph:
            self.addCleanup(self.driver.execute_query, "MATCH (n:Cook|Dish) DETACH DELETE n")
            graph.add_graph_documents([GraphDocument(nodes=[dish, *cooks], relationships=edges)])
            count = "MATCH (:Cook)-[:MAKES]->(:Dish) RETURN count(*) AS edges"
            self.assertEqual(graph.query(count), [{"edges": 2}])
            graph.query("MATCH (c:Cook) CALL apoc.create.addLabels(c, ['__Entity__']) YIELD node RETURN count(node)")
            asyncio.run(SinglePropertyExactMatchResolver(self.driver).run())
            self.assertEqual(graph.query(count), [{"edges": 1}])


if __name__ == "__main__":
    unittest.main()
