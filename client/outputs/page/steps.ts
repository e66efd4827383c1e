// No script in the sandbox can wait for `confirm` or `prompt`, but a generator can. So each function
// that leads to a question becomes one, which yields those calls for the prelude to make.
import { Parser, type AnyNode, type CallExpression, type Function as Routine } from 'acorn';
import jsx from 'acorn-jsx';
import { withEdits, type Edit } from '../../../shared/outputs/libraries.ts';

const parse = (code: string) =>
  Parser.extend(jsx()).parse(code, {
    ecmaVersion: 'latest',
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
  });

/** Other tags are matched too, so that a script written in an attribute is passed over. */
const SCRIPTS = /(<script\b[^>]*>)([^]*?)(?=<\/script>)|<[a-z](?:"[^"]*"|[^">])*>/g;
/** Handlers in attributes, also in markup that a script writes. */
const HANDLERS = /\son\w{1,30}=\\?"([^"]{1,500})/g;
/** The names called before a further call, as `remove` is in `remove(1); render()`. */
const FOLLOWED_CALLS = /(?<![\w$])[\w$]+(?=\([^;]*\)\s*;\s*[\w$.]+\()/g;
const LOOPS = /^(forEach|each|map|flatMap|filter|find\w*|some|every|reduce|sort)$/;

/** A function, with the nodes that are in its own body and in no function inside that. */
interface Scope {
  routine: Routine;
  parent: AnyNode;
  nodes: AnyNode[];
}

function nameOf(node: AnyNode | null | undefined): string {
  if (node?.type === 'MemberExpression') return nameOf(node.property);
  return node?.type === 'Identifier' || node?.type === 'PrivateIdentifier' ? node.name : '';
}

function calledAs({ routine, parent }: Scope): string {
  if (parent.type === 'VariableDeclarator') return nameOf(parent.id);
  if (parent.type === 'AssignmentExpression') return nameOf(parent.left);
  return nameOf('key' in parent ? parent.key : routine.id);
}

const isLoop = (node: AnyNode): node is CallExpression =>
  node.type === 'CallExpression' && LOOPS.test(nameOf(node.callee));

function scopesIn(parent: AnyNode, nodes: AnyNode[] = [], scopes: Scope[] = []): Scope[] {
  for (const node of Object.values(parent).flat() as (AnyNode | null)[]) {
    if (typeof node?.type !== 'string') continue;
    if ('params' in node) {
      const scope = { routine: node, parent, nodes: [node.body] };
      scopes.push(scope);
      scopesIn(node.body, scope.nodes, scopes);
    } else {
      nodes.push(node);
      scopesIn(node, node.type === 'ClassBody' ? [] : nodes, scopes);
    }
  }
  return scopes;
}

/** The calls in each function that may lead to a question, as far as names can tell. */
function askingCalls(scopes: Scope[]): Map<Scope, AnyNode[]> {
  const [names, loops] = [new Set(['confirm', 'prompt']), new Set<AnyNode>()];
  const asks = (node: AnyNode) =>
    node.type === 'CallExpression' && (names.has(nameOf(node.callee)) || loops.has(node));
  const asking = new Set<Scope>();
  for (let known = -1; known < asking.size;) {
    known = asking.size;
    for (const scope of scopes.filter(({ nodes }) => nodes.some(asks))) {
      asking.add(scope);
      if (calledAs(scope)) names.add(calledAs(scope));
      if (isLoop(scope.parent)) loops.add(scope.parent);
    }
  }
  return new Map([...asking].map((scope) => [scope, scope.nodes.filter(asks)]));
}

/** Not if its caller or its event needs the outcome at once, or if a generator would change it. */
function canWait({ routine, parent, nodes }: Scope, firstCall: number): boolean {
  if (routine.async || routine.generator || routine.expression || isLoop(parent)) return false;
  const given = routine.params.map((each) =>
    nameOf(each.type === 'AssignmentPattern' ? each.left : each),
  );
  return !nodes.some((node) => {
    if (node.type === 'VariableDeclaration' && node.kind === 'var')
      return node.declarations.some(({ id }) => given.includes(nameOf(id)));
    if (node.type === 'ReturnStatement') return node.argument;
    if (node.type === 'Super' || node.type === 'MetaProperty') return true;
    const name = nameOf(node);
    return name === 'arguments' || (name === 'preventDefault' && node.start > firstCall);
  });
}

/**
 * The functions that can wait for an answer. One whose caller would run on without it may not, so
 * its press is repeated instead. `hurried` starts as the names that such handlers call.
 */
function waitingCalls(asking: Map<Scope, AnyNode[]>, hurried: Set<string>) {
  const waits = ([scope, calls]: [Scope, AnyNode[]]) =>
    !hurried.has(calledAs(scope)) && canWait(scope, Math.min(...calls.map(({ start }) => start)));
  const runsOn = (scope: Scope, call: AnyNode) =>
    hurried.has(calledAs(scope)) ||
    scope.nodes.some(({ type, start }) => type === 'ExpressionStatement' && start >= call.end);
  for (let known = -1; known < hurried.size;) {
    known = hurried.size;
    for (const [scope, calls] of [...asking].filter((each) => !waits(each))) {
      for (const call of calls)
        if (call.type === 'CallExpression' && runsOn(scope, call)) hurried.add(nameOf(call.callee));
    }
    hurried.delete('');
  }
  return [...asking].filter(waits);
}

function editsFor(scope: Scope, calls: AnyNode[]): Edit[] {
  const outermost = calls.filter(
    (call) =>
      !calls.some((outer) => outer !== call && outer.start <= call.start && call.end <= outer.end),
  );
  const put = (at: number, text: string): Edit => [at, at, text];
  const { body } = scope.routine;
  return [
    put(body.start + 1, '__inSteps(function*(){'),
    // `__outcome` only stands for brackets, which at a line's start would continue the line before.
    ...outermost.flatMap(({ start, end }) => [put(start, '__outcome(yield()=>'), put(end, ')')]),
    put(body.end - 1, '}.call(this))'),
  ];
}

function scriptInSteps(code: string, hurried: string[]): string {
  try {
    const waiting = waitingCalls(askingCalls(scopesIn(parse(code))), new Set(hurried));
    const edits = waiting.flatMap((each) => editsFor(...each));
    const changed = withEdits(code, edits);
    // A script that worked must never be swapped for one that cannot run.
    parse(changed);
    return changed;
  } catch {
    // The prelude can still answer its questions, by repeating the press that led to them.
    return code;
  }
}

/** A page whose functions go on from their questions. */
export async function inSteps(page: string, libraries: Blob[]): Promise<string> {
  // Babel compiles a generator into code that runs by itself only from this version on.
  const texts = /text\/(babel|jsx)/.test(page) ? libraries.map((each) => each.text()) : [];
  const hasNewBabel = (await Promise.all(texts)).some((text) => text.includes('"7.18.0"'));
  const hurried = [...page.matchAll(HANDLERS)].flatMap(
    ([, code = '']) => code.match(FOLLOWED_CALLS) ?? [],
  );
  return page.replace(SCRIPTS, (whole, tag?: string, code?: string) =>
    tag && code && (hasNewBabel || !/text\/(babel|jsx)/.test(tag))
      ? tag + scriptInSteps(code, hurried)
      : whole,
  );
}
