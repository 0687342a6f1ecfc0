import { hasAttribute } from '../../bind/attributes.ts';
import type { Bound } from '../../bind/bound.ts';
import type { FieldSymbol, MethodSymbol } from '../../symbols/members.ts';
import { at, type Finding, textOf } from '../finding.ts';
import type { Routine, Site, Write } from '../model/routine.ts';
import type { Script } from '../model/script.ts';

type Named = FieldSymbol | MethodSymbol;

interface Naming {
  readonly site: Site;
  readonly member: Named;
}

const AXIS = /\.[xyz]\b/g;

/** Such a slip is nearly always real, but the code often works all the same. */
export function* copiedSlip(script: Script): Iterable<Finding> {
  for (const { writes } of script.own) {
    let previous: Write | undefined;
    for (const write of writes) {
      const axis = previous?.target.kind === 'property' && axisLeftIn(previous, write);
      previous = write;
      if (!axis) continue;
      const message = `This line repeats the one before for another axis, but still reads "${axis}" in one place.`;
      yield { ...at(write), rule: 'copied-slip', severity: 'info', message };
    }
  }
  yield* twinsLeftOut(script);
}

/** `a.x = b.x - c.x; a.y = b.y - c.x;` */
function axisLeftIn(first: Write, second: Write): string | undefined {
  const [from, to] = [axisOf(first.target), axisOf(second.target)];
  if (!from || !to || from === to || first.guard !== second.guard) return undefined;
  const [original = '', copy = ''] = [first, second].map(({ routine, span }) => textOf(routine.method, span));
  if (original.replace(AXIS, '') !== copy.replace(AXIS, '')) return undefined;
  const [, ...read] = copy.match(AXIS) ?? [];
  const isOfOneAxis = original.match(AXIS)?.every((axis) => axis === from);
  return isOfOneAxis && read.includes(to) && read.includes(from) ? from : undefined;
}

function axisOf(target: Bound): string | undefined {
  return target.kind === 'property' && /^[xyz]$/.test(target.property.name) ? `.${target.property.name}` : undefined;
}

/** `OnPointerUp` sets `downCount` as `OnPointerDown` does, and nothing sets `upCount`. The same for what is sent. */
function* twinsLeftOut(script: Script): Iterable<Finding> {
  const idle = [
    ...script.fields.filter((field) => script.neverSets(field) && script.readsOf(field).length > 0),
    ...script.own.flatMap((routine) =>
      hasAttribute(routine.method, 'NetworkCallable') && script.linksTo(routine).length === 0 ? routine.method : [],
    ),
  ];
  const namings = idle.length > 0 ? script.own.flatMap((routine) => namingsIn(script, routine)) : [];
  for (const meant of idle) {
    const slip = namings.find((naming) => isCopiedFor(script, naming, meant));
    if (!slip || script.project.quotes(meant.name) || (meant.kind === 'method' && script.project.mayRun(meant)))
      continue;
    const verb = meant.kind === 'method' ? 'sends' : 'sets';
    const message = `${slip.site.routine.method.name} ${verb} ${slip.member.name}, as its twin does, and nothing ${verb} ${meant.name}. That one was most likely meant.`;
    yield { ...at(slip.site), rule: 'copied-slip', severity: 'info', message };
  }
}

/** The words that tell `meant` from the member also tell the site's method from another that names the member. */
function isCopiedFor(script: Script, { site, member }: Naming, meant: Named): boolean {
  const swap = member.kind === meant.kind && member.type === meant.type && swapOf(member.name, meant.name);
  if (!swap) return false;
  const name = site.routine.method.name.toLowerCase();
  if (!name.includes(swap.to) || site.routine.method === meant) return false;
  const twin = script.own.find(({ method }) => method.name.toLowerCase() === name.replace(swap.to, swap.from));
  return twin !== undefined && namingsIn(script, twin).some((naming) => naming.member === member);
}

function namingsIn(script: Script, routine: Routine): Naming[] {
  const sent = script.linksFrom(routine).filter(({ kind }) => kind !== 'now');
  return [
    ...sent.map(({ call, to }) => ({ site: call, member: to.method })),
    ...routine.writes.flatMap((site) => (site.target.kind === 'field' ? { site, member: site.target.field } : [])),
  ];
}

/** The words in which two names differ, in lower case, if they also have one in common. */
function swapOf(one: string, other: string): { from: string; to: string } | undefined {
  if (one[0] !== other[0] && one.at(-1) !== other.at(-1)) return undefined;
  const [ones = [], others = []] = [one, other].map((name) => name.split(/(?=[A-Z_])/));
  const without = (words: string[], shared: string[]): string =>
    words
      .filter((word) => !shared.includes(word))
      .join('')
      .toLowerCase();
  const [from, to] = [without(ones, others), without(others, ones)];
  return from && to && from.length < one.length ? { from, to } : undefined;
}
