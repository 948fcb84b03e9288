/** What this page calls the import's options, by their command-line flags. */
export const optionNames = {
  map: "Columns",
  "date-order": "Date order",
  decimal: "Decimal mark",
  scale: "Top score",
  currency: "Currency",
  encoding: "Encoding",
  publication: "Publication",
  seller: "Seller",
  sync: "Withdraw what the file lacks",
  "withdraw-most": "Even if that is most of the shop",
  "restore-deleted": "Bring back deleted reviews",
};

const flag = new RegExp(
  `--(${Object.keys(optionNames).join("|")})\\b(?: (?:\\w+=(?:"[^"]*"|\\w*)|[A-Z]+\\b|mdy|dmy|[.,](?=\\s|$)))?`,
  "g",
);

/** Rewrites a message of the importer's to name the options as this page does. */
export function withoutFlags(message: string): string {
  return message
    .replace(flag, (_, name: keyof typeof optionNames) => `“${optionNames[name]}”`)
    .replace(/(“[^”]+”) or \1/g, "$1");
}
