import { rmSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchBrowser, WorkbenchPage } from './support/browser.ts';
import { Sandbox } from './support/cli.ts';
import { connectStdio, type RunningHost, startHost } from './support/host.ts';

const SCENE = 'Assets/Scenes/World.unity';

let sandbox: Sandbox;
let browser: Browser;
let host: RunningHost;
let bench: WorkbenchPage;

const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000 });
const shownText = async () => (await bench.editor.innerText()).replaceAll('\u00a0', ' ');
/** The browser logs every request that fails, also one that the page expects to. */
const otherFaults = () =>
  bench.takeFaults().filter((fault) => !/^Failed to load resource|^WebSocket connection/.test(fault));

async function openNewScript(name: string, content: string) {
  const path = `Assets/${name}.cs`;
  sandbox.write(path, content);
  await bench.openFile(path);
  return path;
}

beforeAll(async () => {
  [sandbox, browser] = await Promise.all([Sandbox.create('empty'), launchBrowser()]);
  host = await startHost(sandbox);
  bench = await WorkbenchPage.open(browser, host.url);
  await bench.view.waitFor({ timeout: 90_000 });
});

afterEach(() => expect(otherFaults()).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await sandbox?.dispose();
});

describe('files that change under the workbench', () => {
  it("shows another editor's change, and saves with the file's BOM and CRLF", async () => {
    const path = await openNewScript('Windows', '\uFEFF// one\r\n');
    sandbox.write(path, '\uFEFF// 二\r\n');
    await soon(shownText).toContain('// 二');
    await bench.typeAtTop('// mine\n');
    await bench.page.keyboard.press('ControlOrMeta+s');
    await soon(() => sandbox.read(path)).toBe('\uFEFF// mine\r\n// 二\r\n');
  });

  it('loses neither side when a file with unsaved edits changes', async () => {
    const path = await openNewScript('Shared', '// base\n');
    await bench.typeAtTop('// mine\n');
    sandbox.write(path, '// theirs\n');
    await bench.page.getByText('Shared.cs changed on disk').waitFor();
    await bench.page.keyboard.press('ControlOrMeta+s');
    await bench.find('button', 'Compare').click();
    const comparison = bench.page.locator('.monaco-diff-editor');
    await soon(() => comparison.innerText()).toMatch(/theirs.*mine/s);
    expect(sandbox.read(path)).toBe('// theirs\n');

    await bench.find('button', 'Use theirs').click();
    await soon(shownText).toContain('// theirs');
    await bench.typeAtTop('');
    await bench.page.keyboard.press('ControlOrMeta+z');
    await soon(shownText).toContain('// mine');

    sandbox.write(path, '// theirs again\n');
    await bench.find('button', 'Overwrite with mine').click();
    await soon(() => sandbox.read(path)).toBe('// mine\n// base\n');
  });

  it('discards edits on request, also in the middle of a comparison', async () => {
    const path = await openNewScript('Dropped', '// base\n');
    await bench.typeAtTop('// mine\n');
    sandbox.write(path, '// theirs\n');
    await bench.find('button', 'Compare').click();
    await bench.page.locator('.monaco-diff-editor').getByText('theirs').waitFor();
    await bench.page.getByTitle('Close Dropped.cs').click();
    await bench.find('button', 'Discard edits').click();
    await bench.page.getByTitle(path).and(bench.page.getByRole('tab')).waitFor({ state: 'detached' });
    expect(sandbox.read(path)).toBe('// theirs\n');
  });

  it('keeps the edits to a file that is deleted, and asks before closing them', async () => {
    const path = await openNewScript('Doomed', '// base\n');
    await bench.typeAtTop('// mine\n');
    await bench.page.getByTitle('Close Doomed.cs').click();
    await bench.find('dialog', 'Save Doomed.cs?').getByRole('button', { name: 'Cancel' }).click();
    rmSync(sandbox.path(path));
    await bench.find('button', 'Save mine').click();
    await bench.find('button', 'Saved').waitFor();
    expect(sandbox.read(path)).toBe('// mine\n// base\n');
  });

  it('sets the fault of an unused script aside, until it is open or the scene holds it', async () => {
    const agent = await connectStdio(sandbox);
    onTestFinished(() => agent.client.close());
    await agent.call('udon_create_script', { className: 'Idle', folder: 'Assets' });
    sandbox.write(
      'Assets/Idle.asset',
      sandbox.read('Assets/Idle.asset').replace('compiledVersion: 0', 'compiledVersion: 2'),
    );
    sandbox.write('Assets/Idle.cs', 'public class Idle : UdonSharp.UdonSharpBehaviour { void start() { } }');
    await bench.find('tab', /^Problems/).click();
    const row = bench.find('treeitem', /no event named start/);
    const isSetAside = async () => (await row.innerText()).includes('No scene or prefab holds');
    await soon(isSetAside).toBe(true);
    await bench.openFile('Assets/Idle.cs');
    await soon(isSetAside).toBe(false);
    await bench.page.getByTitle('Close Idle.cs').click();
    await soon(isSetAside).toBe(true);
    await agent.call('udon_attach', { gameObject: 'Floor', type: 'Idle' });
    await soon(isSetAside).toBe(false);
  });

  it('names a merge conflict in the scene, and recovers when it is settled', async () => {
    const scene = sandbox.read(SCENE);
    await bench.find('tab', 'Scene').click();
    await bench.find('tab', /^Problems/).click();
    sandbox.write(
      SCENE,
      scene.replace('  m_Name: Floor\n', '<<<<<<< HEAD\n$&=======\n  m_Name: Ground\n>>>>>>> other\n'),
    );
    const mention = bench.page.getByText(/merge.conflict/i).first();
    await mention.waitFor();
    sandbox.write(SCENE, scene);
    await mention.waitFor({ state: 'detached' });
    await bench.find('treeitem', 'Floor').waitFor();
  });
});

describe('the session', () => {
  it('takes the code out of the address, and says why another browser is not let in', async () => {
    expect(bench.page.url()).toBe(`${host.origin}/`);
    for (const [url, heading] of [
      [host.origin, /not signed in/],
      [host.url, /link was used already/],
    ] as const) {
      const stranger = await WorkbenchPage.open(browser, url);
      await stranger.find('heading', heading).waitFor();
      expect(await stranger.page.getByRole('tree').count()).toBe(0);
      await stranger.page.close();
    }
  });

  it('keeps unsaved text while the host is gone, and catches up when it is back', async () => {
    const path = await openNewScript('Patient', '// base\n');
    await bench.typeAtTop('// mine\n');
    await host.stop();
    const banner = bench.page.getByText('The host is not answering.');
    await banner.waitFor();
    await sandbox.call('scene_apply_spec', { objects: [{ path: 'Made meanwhile' }] });

    host = await startHost(sandbox, ['--port', String(host.port)]);
    await banner.waitFor({ state: 'detached' });
    await bench.find('treeitem', 'Made meanwhile').waitFor();
    await bench.find('button', 'Save').click();
    await soon(() => sandbox.read(path)).toBe('// mine\n// base\n');
  });
});
