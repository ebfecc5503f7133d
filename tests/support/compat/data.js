// Looks features up in MDN's browser-compat-data. A feature is its path there, such as `api.URL.canParse_static`.
import data from "@mdn/browser-compat-data/forLegacyNode";

export const getFeatureData = (feature) =>
  feature.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);
export const isKnownFeature = (feature) => !!getFeatureData(feature)?.__compat;

const isAtMost = (version, limit) => version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

function coversVersion({ version_added: added, version_removed: removed, flags, prefix, alternative_name }, version) {
  if (!added || added === "preview" || flags || prefix || alternative_name) return false;
  return isAtMost(added, version) && !(removed && isAtMost(removed, version));
}

/** The browsers of `minVersions`, which maps MDN's browser ids to versions, that lack `feature` at that version. */
export function listLackingBrowsers(feature, minVersions) {
  const { support } = getFeatureData(feature).__compat;
  return Object.keys(minVersions).filter(
    (browser) => ![support[browser] ?? []].flat().some((statement) => coversVersion(statement, minVersions[browser])),
  );
}
