import { describe, expect, it } from 'vitest';
import { start } from './support/world.ts';

describe('a script that runs away', () => {
  it.each([
    ['ERR-5: an empty loop', 'while (true) {}', /ran too long/],
    ['ERR-5: a loop that logs', 'while (true) Debug.Log("again");', /ran too long/],
    ['ERR-5: a loop that searches', 'while (true) GameObject.Find("Nothing");', /ran too long/],
    ['ERR-5: a loop that allocates', 'while (true) { var all = new int[100000]; }', /ran too long/],
    ['endless recursion', 'Go();', /StackOverflow/],
    ['a string that doubles', 'string s = "x"; while (true) s += s;', /OutOfMemory/],
    ['an absurd array', 'int n = int.MaxValue; var all = new long[n];', /OutOfMemory/],
    ['endless timers', 'while (true) SendCustomEventDelayedSeconds("Go", 1);', /delayed events/],
    [
      'a storm of events',
      'while (true) SendCustomNetworkEvent(NetworkEventTarget.Others, "Go");',
      /queued|ran too long/,
    ],
  ])('%s halts it and ends the run', (_, code, message) => {
    const world = start({ scripts: { P: `public void Go() { ${code} }` } });
    world.send('A', 'P', 'Go');
    const ended = world.time;
    world.frames(2);
    const { halts, aborted, console } = world.records;
    expect(halts).toMatchObject([{ file: 'Assets/P.cs', line: 1, message: expect.stringMatching(message) }]);
    expect([aborted, world.time]).toEqual([`${halts[0]?.message} (Assets/P.cs:1 on P, for A)`, ended]);
    expect(console.at(-1)?.type).toBe('Error');
    expect(console.length).toBeLessThan(20_100);
  });

  it.each([
    [
      'objects that spawn themselves',
      'void Start() { for (int n = 0; n < 50; n++) Instantiate(gameObject).name = "P"; }',
      /More than 100000 objects|objects spawned/,
    ],
    [
      'a hoard that grows in every frame',
      "object[] kept; void Update() { var old = kept; kept = new object[] { old, new string('x', 4000000) }; for (int n = 0; n < 50000; n++) {} }",
      /over 256 MB. The most is in the fields of P on A's client/,
    ],
    [
      'strings that one event keeps',
      'object[] kept; void Update() { string s = new string(\'x\', 4000000); while (true) { var old = kept; kept = new object[] { old, s + "y" }; } }',
      /over 256 MB/,
    ],
    [
      'events that are each just short of the limit',
      'void Update() { for (int n = 0; n < 9000000; n++) {} }',
      /steps in a second.*Assets\/P.cs:1/,
    ],
  ])('%s end the run', (_, script, cause) => {
    const world = start({ scripts: { P: script } });
    world.frames(200);
    expect(world.records.aborted).toMatch(cause);
  });

  it('a storm of claims, which have no rate limit, ends the run', () => {
    const world = start({
      scripts: {
        P: `Manual: public void Go() { var two = new[] { Networking.LocalPlayer, Networking.Master };
          for (int n = 0; n < 60000; n++) Networking.SetOwner(two[n % 2], gameObject); }`,
      },
      players: Array.from({ length: 40 }, (_, at) => `P${at}`),
    });
    world.send('P1', 'P', 'Go');
    expect([world.settle(), world.records.aborted]).toEqual([
      false,
      expect.stringContaining('messages are on their way'),
    ]);
  });
});
