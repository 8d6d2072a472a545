// Fails if the page's CSS uses something that a supported browser lacks. Stylelint's plugin for
// this passes `inset`, `aspect-ratio`, `:is()` and a flex `gap` set by a second rule.
//
// What the layout doesn't need goes inside `@supports`, or after a comment: `/* Optional: why. */`
import { readdirSync, readFileSync } from "node:fs";
import { generate, parse, walk } from "css-tree";
import { browsersWithout, mdn, report } from "./browsers.js";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;
const FOLDER = "page/css";

/** MDN lists a function under the type that it makes, at any depth. */
const findFunction = (name, group = types) =>
  group[name] ??
  Object.entries(group)
    .filter(([key]) => key !== "__compat")
    .map(([, inner]) => findFunction(name, inner))
    .find(Boolean);

function findUnit(unit) {
  const viewport = { s: "small", l: "large", d: "dynamic" }[unit.match(/^([sld])v/)?.[1]];
  if (viewport) return types.length[`viewport_percentage_units_${viewport}`];
  return types.length[unit.startsWith("cq") ? "container_query_length_units" : unit];
}

const isGrid = (rule) => /display:(inline-)?grid/.test(generate(rule.block));

/** MDN's entry for a node, and what to call it. */
function featureOf(node, { rule, declaration }) {
  switch (node.type) {
    case "Atrule":
      return [atRules[node.name], `@${node.name}`];
    case "Rule":
      return rule && [selectors.nesting, "nesting"];
    case "NestingSelector":
      return [selectors.nesting, "nesting"];
    case "FeatureRange":
      return [atRules.media.range_syntax, "a range in a media query"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return node.name === "not" && node.children.first.children.size > 1
        ? [selectors.not.selector_list, "a list in :not()"]
        : [selectors[node.name], `:${node.name}`];
    case "Declaration":
      return /(^|-)gap$/.test(node.property) && !isGrid(rule)
        ? [properties.gap.flex_context, "gap, in a rule without `display: grid`,"]
        : [properties[node.property], node.property];
    case "Function":
      return [findFunction(node.name), `${node.name}()`];
    case "Dimension":
      return [findUnit(node.unit), node.unit];
    case "Identifier": {
      const { property } = declaration ?? {};
      const aligns = /^(align|justify)-/.test(property) && /^(start|end)$/.test(node.name);
      return aligns && !isGrid(rule)
        ? [properties["align-items"].context_flex.end_in_flex, `${node.name}, in a flex box,`]
        : [properties[property]?.[node.name], `${property}: ${node.name}`];
    }
  }
}

function check(path) {
  const optionalLines = new Set();
  const sheet = parse(readFileSync(path, "utf8"), {
    positions: true,
    parseCustomProperty: true,
    onComment: (text, { end }) => text.includes("Optional:") && optionalLines.add(end.line + 1),
    onParseError: (error) => {
      throw new Error(`${path}:${error.line}: ${error.message}`);
    },
  });
  walk(sheet, function (node) {
    // Phones have no cursor, and miss none.
    if (node.property === "cursor") return walk.skip;
    if (optionalLines.has(node.loc?.start.line) || node.name === "supports") return walk.skip;
    const [feature, what] = featureOf(node, this) || [];
    const lacking = browsersWithout(feature);
    if (lacking.length > 0) report(path, node.loc.start.line, what, lacking);
  });
}

const everyFile = () =>
  readdirSync(FOLDER, { recursive: true })
    .filter((name) => name.endsWith(".css"))
    .map((name) => `${FOLDER}/${name}`);

(process.argv.length > 2 ? process.argv.slice(2) : everyFile()).forEach(check);
