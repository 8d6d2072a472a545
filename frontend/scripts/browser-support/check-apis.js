// Fails if the page or the library uses a built-in or DOM API that a supported browser lacks.
// It asks TypeScript what each name refers to, so it also finds methods such as
// `dialog.showModal()`, which eslint-plugin-compat can't.
//
// A use that has a fallback is marked by a comment above it: `// Optional API: why it is safe.`
import { relative } from "node:path";
import ts from "typescript";
import { browsersWithout, mdn, report } from "./browsers.js";

const { api, javascript } = mdn;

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

/** MDN's entry for what an identifier refers to, if that is built in. */
function featureOf(program, node) {
  const checker = program.getTypeChecker();
  const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return;
  const object = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  const owners = object
    ? [
        ...typeNames(checker, checker.getTypeAtLocation(node.parent.expression)).filter(Boolean),
        node.parent.expression.getText(),
      ]
    : [null];
  return owners.map((owner) => mdnEntry(owner, node.text)).find((found) => found?.__compat);
}

function isMarkedOptional(node) {
  const comments = ts.findAncestor(node, (ancestor) =>
    ts.isSourceFile(ancestor)
      ? "quit"
      : ancestor.getFullText().slice(0, ancestor.getLeadingTriviaWidth()).includes("Optional API:"),
  );
  return comments !== undefined;
}

const configOf = (folder) =>
  ts.getParsedCommandLineOfConfigFile(`${folder}/tsconfig.json`, {}, ts.sys);
const [page, client] = [configOf("page"), configOf("client")];
const paths =
  process.argv.length > 2 ? process.argv.slice(2) : [...page.fileNames, ...client.fileNames];
const program = ts.createProgram(paths, page.options);

for (const path of paths.filter((path) => !/\.d\.ts$|schema\.ts$/.test(path))) {
  const file = program.getSourceFile(path);
  ts.forEachChild(file, function visit(node) {
    const lacking = ts.isIdentifier(node) ? browsersWithout(featureOf(program, node)) : [];
    if (lacking.length > 0 && !isMarkedOptional(node)) {
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      report(relative(".", path), line + 1, node.text, lacking);
    }
    ts.forEachChild(node, visit);
  });
}
