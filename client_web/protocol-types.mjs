// Reads the protocol's JSON Schema on stdin, and prints its TypeScript types.
// scripts/generate_protocol.py runs this.

import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

/** Rewrites the keywords that the library does not read, or reads into awkward types. */
function simplify(_key, node) {
  if (node?.prefixItems) return { ...node, items: node.prefixItems };
  if (node?.contentEncoding) return { ...node, tsType: "Uint8Array" };
  if (node?.type === "array") {
    // With its bounds, a list would become a union of tuples.
    const { minItems, maxItems, ...list } = node;
    return list;
  }
  if (node?.propertyNames?.enum) {
    const fields = node.propertyNames.enum.map((name) => [name, node.additionalProperties]);
    return { ...node, properties: Object.fromEntries(fields), additionalProperties: false };
  }
  // With any other keyword beside a reference, the library would declare a copy of its type.
  return node?.$ref ? { $ref: node.$ref } : node;
}

const schema = JSON.parse(await text(process.stdin), simplify);
const types = await compile(schema, schema.title, {
  additionalProperties: false,
  bannerComment: `// ${schema.$comment}`,
  style: { printWidth: 100 },
});
process.stdout.write(types);
