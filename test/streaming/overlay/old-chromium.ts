// The Chromium in OBS 30 cannot be installed here, so MDN's tables say what it lacks.
import { createRequire } from 'node:module';
import postcss from 'postcss';

const { api, css, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');
const VERSION = 103;

function lacks(feature) {
  const support = feature?.__compat?.support.chrome;
  const usable = ({ version_added, flags, prefix, alternative_name }) =>
    !flags &&
    !prefix &&
    !alternative_name &&
    parseFloat(`${version_added}`.replace('≤', '')) <= VERSION;
  return support !== undefined && ![support].flat().some(usable);
}

const childrenOf = (feature) => Object.entries(feature).filter(([name]) => name !== '__compat');

/** Each global and each of its members, as [owner, member, feature, whether it is static]. */
const membersOf = (tables) =>
  childrenOf(tables).flatMap(([owner, feature]) => [
    [owner, undefined, feature],
    ...childrenOf(feature)
      .filter(([member]) => member !== owner)
      .map(([member, detail]) => [
        owner,
        member.replace(/_static$/, ''),
        detail,
        member.endsWith('_static'),
      ]),
  ]);

const LANGUAGE = membersOf(javascript.builtins);
const EVERYTHING = [...LANGUAGE, ...membersOf(api)];
const MISSING = EVERYTHING.filter(([, , feature]) => lacks(feature));

/** Takes every later global, method and property out of the context's pages. */
export function removeLaterScripting(context) {
  const remove = (missing) => {
    for (const [owner, member, isStatic] of missing) {
      if (!member) delete globalThis[owner];
      const holder = owner === 'TypedArray' ? Object.getPrototypeOf(Int8Array) : globalThis[owner];
      // `Response.json()` came later than `response.json()`.
      const holders = owner === 'Window' ? [globalThis] : [holder, !isStatic && holder?.prototype];
      for (const each of holders) if (member && each) Reflect.deleteProperty(each, member);
    }
  };
  return context.addInitScript(
    remove,
    MISSING.map(([owner, member, , isStatic]) => [owner, member, isStatic]),
  );
}

const HARMLESS = [
  // Babylon has methods of its own by these names.
  ...['ArrayBuffer.resize', 'Iterator.toArray', 'Symbol.dispose'],
  // Babylon, noble and zod call these only where they exist.
  ...['Uint8Array.fromBase64', 'Uint8Array.toBase64', 'URL.canParse'],
  ...['Uint8Array.fromHex', 'Uint8Array.toHex'],
];

/** Later methods that a script calls anywhere, even on a path that no test takes. */
export function laterCalls(script) {
  const older = new Set(
    EVERYTHING.flatMap(([, member, feature]) => (lacks(feature) ? [] : member)),
  );
  const called = new Set(script.match(/\.\w+(?=\()/g));
  const statics = new Set(script.match(/\b[A-Z]\w+\.\w+(?=\()/g));
  const isOld = (owner) => owner in javascript.builtins && !lacks(javascript.builtins[owner]);
  return MISSING.filter(
    ([owner, member]) =>
      statics.has(`${owner}.${member}`) ||
      (isOld(owner) && !older.has(member) && called.has(`.${member}`)),
  )
    .map(([owner, member]) => `${owner}.${member}`)
    .filter((name) => !HARMLESS.includes(name));
}

const descendantsOf = (feature) =>
  childrenOf(feature).flatMap((child) => [child, ...descendantsOf(child[1])]);
const CSS_TYPES = descendantsOf(css.types);
const LATER_UNIT = /\d([dsl]v(?:[whib]|min|max)|cq(?:[whib]|min|max)|r?lh|r?cap|r?ic)\b/;

function laterInDeclaration({ prop, value }) {
  const property = css.properties[prop];
  const functions = (value.match(/[\w-]+(?=\()/g) ?? []).filter((name) => {
    const meanings = CSS_TYPES.filter(([each]) => each === name);
    return meanings.length > 0 && meanings.every(([, feature]) => lacks(feature));
  });
  const keywords = value.split(/[\s,/]+/).filter((word) => lacks(property?.[word]));
  const units = LATER_UNIT.exec(value)?.slice(1) ?? [];
  return [...(lacks(property) ? [prop] : []), ...functions, ...keywords, ...units];
}

/** Later CSS in the rules that apply to what the page shows now. The build lowers the rest. */
export async function laterStyles(page, sheet) {
  const rules = [];
  const root = postcss.parse(sheet);
  root.walkRules((rule) => {
    if (rule.parent.name === 'keyframes' || rule.selector.includes('::-moz-')) return;
    const pseudo = rule.selector.match(/(?<=:)[\w-]+/g) ?? [];
    const later = pseudo.filter((name) => lacks(css.selectors[name]));
    if (lacks(css['at-rules'][rule.parent.name])) later.push(`@${rule.parent.name}`);
    rule.walkDecls((declaration) => {
      later.push(...laterInDeclaration(declaration));
      if (!declaration.prop.startsWith('animation')) return;
      root.walkAtRules('keyframes', (frames) => {
        if (!declaration.value.split(/[\s,]/).includes(frames.params)) return;
        frames.walkDecls((step) => void later.push(...laterInDeclaration(step)));
      });
    });
    if (later.length > 0) rules.push({ selector: rule.selector, later: [...new Set(later)] });
  });
  const applies = ({ selector }) =>
    globalThis.document.querySelector(selector.replace(/::?(before|after)\b/g, '') || '*') !== null;
  const used = await Promise.all(rules.map((rule) => page.evaluate(applies, rule)));
  return rules
    .filter((_rule, at) => used[at])
    .map(({ selector, later }) => `${selector}: ${later}`);
}
