// The oldest browsers that the page supports, from package.json, and what MDN says they have.
import { createRequire } from "node:module";
import browserslist from "browserslist";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const MDN_NAMES = { ios_saf: "safari_ios" };
const BROWSERS = browserslist().map((target) => {
  const [name, version] = target.split(" ");
  return { name: MDN_NAMES[name] ?? name, version: parseFloat(version) };
});

function isSupported({ support }, { name, version }) {
  return [support[name]].flat().some((range) => {
    if (!range.version_added || range.flags || range.prefix || range.alternative_name) return false;
    const since = parseFloat(range.version_added.replace("≤", ""));
    return since <= version && !(parseFloat(range.version_removed) <= version);
  });
}

/** The browsers that lack one of MDN's features, such as "chrome 80". None if it isn't listed. */
export const browsersWithout = (feature) =>
  BROWSERS.filter((browser) => feature?.__compat && !isSupported(feature.__compat, browser)).map(
    ({ name, version }) => `${name} ${version}`,
  );

export function report(path, line, what, browsers) {
  console.error(`${path}:${line}: ${what} is missing in ${browsers.join(", ")}`);
  process.exitCode = 1;
}
