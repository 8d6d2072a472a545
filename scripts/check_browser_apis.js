// Fails if the page uses a built-in or DOM API that one of the browsers in package.json lacks.
// It asks TypeScript what each name refers to, so it also finds methods such as
// `dialog.showModal()`, which eslint-plugin-compat can't. The versions are MDN's.
//
// A use that has a fallback is marked by a comment above it: `// Optional API: why it is safe.`
import { createRequire } from "node:module";
import { relative } from "node:path";
import browserslist from "browserslist";
import ts from "typescript";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios" };
const BROWSERS = browserslist().map((target) => {
  const [name, version] = target.split(" ");
  return { name: MDN_NAMES[name] ?? name, version: parseFloat(version) };
});

/** MDN's entry for a global such as `structuredClone`, or for a member of `owner`. */
function mdnEntry(owner, name) {
  const { builtins } = javascript;
  if (!owner) return api[name] ?? builtins[name] ?? mdnEntry("Window", name);
  const type = owner.replace(/^Readonly|Constructor$/g, "");
  const members = api[type] ?? builtins[type] ?? builtins.Intl[type];
  return members?.[name] ?? members?.[`${name}_static`];
}

/** The names under which MDN may list the member: its object's type, and each base type. */
function typeNames(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => typeNames(checker, part));
  const declared = checker.getApparentType(type.target ?? type);
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return [declared.symbol?.name, ...bases.flatMap((base) => typeNames(checker, base))];
}

function isSupported({ support }, { name, version }) {
  return [support[name]].flat().some((range) => {
    if (!range.version_added || range.flags || range.prefix || range.alternative_name) return false;
    const since = parseFloat(range.version_added.replace("≤", ""));
    return since <= version && !(parseFloat(range.version_removed) <= version);
  });
}

/** The browsers that lack what an identifier refers to. */
function browsersWithout(program, node) {
  const checker = program.getTypeChecker();
  const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return [];
  const object = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  const owners = object
    ? [
        ...typeNames(checker, checker.getTypeAtLocation(node.parent.expression)).filter(Boolean),
        node.parent.expression.getText(),
      ]
    : [null];
  const entry = owners.map((owner) => mdnEntry(owner, node.text)).find((found) => found?.__compat);
  return entry ? BROWSERS.filter((browser) => !isSupported(entry.__compat, browser)) : [];
}

function isMarkedOptional(node) {
  const comments = ts.findAncestor(node, (ancestor) =>
    ts.isSourceFile(ancestor)
      ? "quit"
      : ancestor.getFullText().slice(0, ancestor.getLeadingTriviaWidth()).includes("Optional API:"),
  );
  return comments !== undefined;
}

const config = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
const paths = process.argv.length > 2 ? process.argv.slice(2) : config.fileNames;
const program = ts.createProgram(paths, config.options);

for (const path of paths.filter(
  (path) => path.endsWith(".js") && !/\/vendor\/|sheet\.js/.test(path),
)) {
  const file = program.getSourceFile(path);
  ts.forEachChild(file, function visit(node) {
    const lacking = ts.isIdentifier(node) ? browsersWithout(program, node) : [];
    if (lacking.length > 0 && !isMarkedOptional(node)) {
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      const names = lacking.map(({ name, version }) => `${name} ${version}`).join(", ");
      console.error(`${relative(".", path)}:${line + 1}: ${node.text} is missing in ${names}`);
      process.exitCode = 1;
    }
    ts.forEachChild(node, visit);
  });
}
