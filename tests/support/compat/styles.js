// The features that a style sheet uses.
import { parse, walk } from "css-tree";
import { isKnownFeature } from "./data.js";

const FUNCTION_GROUPS = [
  "",
  "color.",
  "gradient.",
  "image.",
  "basic-shape.",
  "easing-function.",
  "filter-function.",
  "transform-function.",
];

/** MDN groups these units. */
function getUnitName(unit) {
  if (unit.startsWith("cq")) return "container_query_length_units";
  const size = { d: "dynamic", l: "large", s: "small" }[/^([dls])v/.exec(unit)?.[1]];
  return size ? `viewport_percentage_units_${size}` : unit;
}

/** `context` has the nodes that enclose `node`. */
function listCandidates(node, { atrule, declaration, rule }) {
  switch (node.type) {
    case "Rule":
    case "NestingSelector":
      return rule ? ["selectors.nesting"] : [];
    case "Atrule":
      return [`at-rules.${node.name}`, ...(rule ? ["selectors.nesting"] : [])];
    case "Feature":
      return [`at-rules.${atrule.name}.${node.name}`];
    case "FeatureRange":
      return [`at-rules.${atrule.name}.range_syntax`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`selectors.${node.name}`];
    case "Declaration":
      return [`properties.${node.property}`];
    case "Identifier":
      return [`properties.${declaration?.property}.${node.name}`];
    case "Function":
      return FUNCTION_GROUPS.map((group) => `types.${group}${node.name}`);
    case "Dimension":
      return [`types.length.${getUnitName(node.unit)}`];
    default:
      return [];
  }
}

export function findStyleFeatures(css) {
  const features = new Set();
  walk(parse(css, { parseCustomProperty: true }), function (node) {
    for (const candidate of listCandidates(node, this)) features.add(`css.${candidate}`);
  });
  return [...features].filter(isKnownFeature);
}
