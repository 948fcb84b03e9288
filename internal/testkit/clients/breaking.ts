import { type BreakingChange, buildSchema, findBreakingChanges } from "graphql";

/** The type, field or value that a change is about, such as Wine.title. */
function subjectOf({ type, description }: BreakingChange): string {
  const names = description.match(/[\w.]*\w/g) ?? [];
  const last = names.at(-1) ?? "";
  if (type.startsWith("REQUIRED_") || type.startsWith("DIRECTIVE_")) {
    return names.at(-3) ?? last; // "… on Query.wines was added."
  }
  return type === "VALUE_REMOVED_FROM_ENUM" ? `${last}.${names[0]}` : (names[0] ?? "");
}

/** Lists the breaking changes whose subject the new lines of the changelog do not name in backticks. */
export function unannounced(before: string, after: string, changelog: string): string[] {
  return findBreakingChanges(buildSchema(before), buildSchema(after))
    .filter((change) => !changelog.includes(`\`${subjectOf(change)}\``))
    .map((change) => `${change.description} Give \`${subjectOf(change)}\` an upgrade step in CHANGELOG.md.`);
}
