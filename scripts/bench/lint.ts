import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { profilingFlags, Sandbox, WORLDWRIGHT } from '../../e2e/support/cli.ts';
import { connectStdio } from '../../e2e/support/host.ts';
import { type Figure, formatNumber, medianMs } from './figure.ts';
import { writeGeneratedScripts } from './generated-scripts.ts';
import { copyOfWorld, NEEDS_WORLD, OPTIONS } from './options.ts';

/** A new host reads the scene and compiles all scripts for this long, on the same cores. */
const START_UP_MS = 5000;

const doorScript = (edit: number): string => `using UdonSharp;
using UnityEngine;

public class BenchDoor : UdonSharpBehaviour
{
    public GameObject door;

    public override void Interact()
    {
        door.SetActive(!door.activeSelf && Time.frameCount > ${edit});
    }
}
`;

/** A linter exits with 1 when it finds an error. */
function lintWith([program = '', ...args]: readonly string[], folder: string): string {
  const { status, stdout, stderr, error } = spawnSync(program, [...args, folder], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 && status !== 1) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return stdout;
}

async function inNewProcess(folder: string, runs: number): Promise<Omit<Figure, 'work'> & { scripts: number }> {
  const rival = [...(OPTIONS.rival ?? '').matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  const ours = [process.execPath, ...profilingFlags(), WORLDWRIGHT, 'lint', '--json'];
  const { filesAnalyzed } = JSON.parse(lintWith(ours, folder));
  if (!filesAnalyzed) throw new Error(`${folder} has no scripts.`);
  const value = await medianMs(() => lintWith(ours, folder), runs);
  const theirs = rival.length > 0 ? await medianMs(() => lintWith(rival, folder), runs) : undefined;
  const baseline = theirs === undefined ? undefined : `${formatNumber(theirs)} ms in this run, syntax only`;
  return { value, unit: 'ms', baseline, scripts: filesAnalyzed };
}

/** The script is saved anew each time, so no result is reused. */
async function onHost(sandbox: Sandbox, path: string): Promise<{ starting: number; warm: number }> {
  const agent = await connectStdio(sandbox);
  const saveAndLint = async (run: number): Promise<void> => {
    sandbox.write(path, doorScript(run));
    const { filesAnalyzed, errorCount } = await agent.call('udon_lint', { paths: [path] });
    if (filesAnalyzed !== 1 || errorCount !== 0) throw new Error('The timed script did not lint cleanly.');
  };
  try {
    const starting = await medianMs(saveAndLint, 51, 20);
    await sleep(START_UP_MS);
    return { starting, warm: await medianMs(saveAndLint, 51) };
  } finally {
    await agent.client.close();
  }
}

export async function* measureLint(): AsyncGenerator<Figure> {
  await using single = await Sandbox.create();
  single.write('Assets/BenchDoor.cs', doorScript(0));
  yield { ...(await inNewProcess(single.project, 11)), work: 'Lint one script, new process', target: 200 };

  const { world } = OPTIONS;
  await using sandbox = await (world ? copyOfWorld(world) : Sandbox.create());
  if (!world) writeGeneratedScripts(sandbox);
  const { scripts, ...figure } = await inNewProcess(sandbox.project, 3);
  const name = world ? basename(world) : 'a generated project';
  yield { ...figure, work: `Lint ${name} (${scripts} scripts), new process`, target: 1000 };
  const { starting, warm } = await onHost(sandbox, 'Assets/BenchDoor.cs');
  yield {
    work: 'Lint one saved script in it, warm host',
    value: warm,
    unit: 'ms',
    target: 10,
    baseline: '150 ms, syntax only',
  };
  yield { work: "The same in a host's first seconds", value: starting, unit: 'ms' };
  if (!world) yield { work: 'Lint SaccFlightAndVehicles, new process', unit: 'ms', target: 1000, value: NEEDS_WORLD };
}
