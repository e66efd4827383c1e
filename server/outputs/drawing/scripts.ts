// A drawing's scripts never run. That loses nothing if they only wait for a pointer or a key.
import { parse, type AnyNode } from 'acorn';
import { isElement, nodesIn } from '../markup/document.ts';

const USER_EVENT = /^(on)?((dbl)?click|mouse|pointer|touch|key|wheel|drag|focus|blur|input|change)/;
/** These only find things, or call a function that is looked into as well. */
const HARMLESS =
  /^(getElement\w+|querySelector(All)?|getAttribute|addEventListener|forEach|from|log|set(Timeout|Interval))$/;

const isNode = (value: unknown): value is AnyNode =>
  typeof value === 'object' && value !== null && 'type' in value;

function nameOf(node: AnyNode): string {
  const last = node.type === 'MemberExpression' ? node.property : node;
  return last.type === 'Identifier' ? last.name : '';
}

function mayDraw(node: AnyNode): boolean {
  // It does nothing until it is called, and a call is seen where it is made.
  const declared = node.type === 'VariableDeclarator' ? node.init : node;
  const isNamed = declared !== node || node.type === 'FunctionDeclaration';
  if (isNamed && declared?.type.includes('Function')) return false;
  if (node.type === 'ImportDeclaration' || node.type === 'NewExpression') return true;
  if (node.type === 'AssignmentExpression') {
    const name = nameOf(node.left);
    if (name.startsWith('on') && USER_EVENT.test(name)) return false;
    if (name === 'onload' || node.left.type === 'MemberExpression') return true;
  }
  if (node.type === 'UpdateExpression' && node.argument.type === 'MemberExpression') return true;
  if (node.type === 'CallExpression') {
    const [name, [first]] = [nameOf(node.callee), node.arguments];
    const event = name === 'addEventListener' && first?.type === 'Literal' ? first.value : '';
    if (USER_EVENT.test(String(event))) return mayDraw(node.callee);
    const callsByName = !name.startsWith('get') && node.arguments.some((each) => nameOf(each));
    if (!HARMLESS.test(name) || callsByName) return true;
  }
  return Object.values(node).flat().filter(isNode).some(mayDraw);
}

function programOf(code: string): AnyNode[] {
  const lenient = { allowReturnOutsideFunction: true, allowImportExportEverywhere: true };
  try {
    return [parse(code, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, ...lenient })];
  } catch {
    // A browser could not run it either.
    return [];
  }
}

/** Whether a browser might show something else for its scripts, to someone who only looks. */
export function isDrawnByScript(svg: Element): boolean {
  const elements = nodesIn(svg).filter(isElement);
  const loadsCode = ({ localName, attributes }: Element) =>
    localName === 'script' && [...attributes].some(({ name }) => /(href|src)$/.test(name));
  if (elements.some(loadsCode)) return true;
  return elements
    .flatMap((element) => [
      element.localName === 'script' ? element.textContent : '',
      element.getAttribute('onload') ?? '',
    ])
    .filter(Boolean)
    .flatMap(programOf)
    .some(mayDraw);
}
