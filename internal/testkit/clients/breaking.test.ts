import assert from "node:assert/strict";
import { test } from "node:test";
import { unannounced } from "./breaking.ts";

const before = "type Query { wine(id: ID): Wine } type Wine { title: String! style: Style } enum Style { RED ROSE }";

test("an addition breaks nobody", () => {
  assert.deepEqual(unannounced(before, before.replace("title:", "vintage: Int title:"), ""), []);
});

for (const [subject, after] of Object.entries({
  "Wine.title": before.replace("String!", "String"),
  "Query.wine": before.replace("id: ID", "id: ID, shop: ID!"),
  "Style.ROSE": before.replace(" ROSE", ""),
})) {
  test(`a breaking change to ${subject} needs its upgrade step`, () => {
    assert.equal(unannounced(before, after, "- Faster imports.").length, 1);
    assert.deepEqual(unannounced(before, after, `- Upgrade: \`${subject}\` has changed; do this.`), []);
  });
}
