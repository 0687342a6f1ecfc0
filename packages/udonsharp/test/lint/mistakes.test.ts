import { describe, expect, it } from 'vitest';
import { inMode } from '../../src/lint/pages/page.ts';
import { lint, rulesIn } from './support.ts';

const TAKE = 'Networking.SetOwner(Networking.LocalPlayer, gameObject);';
const FIELDS = 'public int[] all; public int n; public string text; public LayerMask mask; public GameObject lamp;';
const interact = (code: string, rest = '') => `${FIELDS} ${rest} public override void Interact() { ${code} }`;
const tick = (guard = '') => `public void Tick() { ${guard} SendCustomEventDelayedSeconds("Tick", 1); }`;
const severitiesIn = (example: Parameters<typeof lint>[0]) => lint(example).map(({ severity }) => severity);

it.each([
  ['discarded-result', 'text.Trim(); text.ToLower();', ''],
  ['missing-event-target', 'SendCustomEvent("Act"); SendCustomEvent("Act");', 'void Act() { }'],
  ['discarded-result', 'transform.position.Set(0, 1, 0);', ''],
  ['off-by-one', 'n = Random.Range(0, 1);', ''],
  ['off-by-one', 'for (int i = 0; i <= all.Length; i++) all[i] = all[i] + 1;', ''],
  ['mistaken-argument', 'Physics.Raycast(Vector3.zero, Vector3.up, out RaycastHit hit, mask.value);', ''],
  ['mistaken-argument', 'transform.rotation = Quaternion.Euler(0, transform.rotation.y, 0);', ''],
  ['mistaken-argument', 'Debug.Log(new Color(255, 128, 0));', ''],
  ['mistaken-argument', 'n = Mathf.CeilToInt(all.Length / n);', ''],
  ['never-assigned', 'scores[0] = 1;', 'int[] scores;'],
  ['never-assigned', 'n = other.n;', 'Example other;'],
  ['timer-piles-up', 'Tick();', tick()],
])('%s reports %s', (rule, code, rest) => {
  expect(rulesIn(interact(code, rest))).toEqual([rule]);
});

it.each([
  ['var way = transform.position; way.Normalize(); Vector3.SmoothDamp(way, way, ref way, 1);', ''],
  ['int next = Random.Range(0, all.Length - 1); if (next >= n) next++; n = next;', ''],
  ['n = (n + 1 + Random.Range(0, all.Length - 1)) % all.Length;', ''],
  ['Debug.Log(Random.Range(0, 1f));', ''],
  ['for (int i = 0; i <= all.Length; i++) if (i < all.Length) all[i] = 0;', ''],
  ['for (int i = 1; i <= all.Length; i++) all[i - 1] = 0;', ''],
  ['Debug.Log(new Color(4, 2, 0)); n = Mathf.CeilToInt(all.Length / 2f);', ''],
  ['if (scores != null) scores[0] = 1;', 'int[] scores;'],
  ['scores[0] = 1; SetProgramVariable("scores", all);', 'int[] scores;'],
  ['Fill(out scores); scores[0] = 1;', 'int[] scores; void Fill(out int[] it) { it = all; }'],
  ['if (n++ == 0) Tick();', tick()],
  ['Rise(n);', 'void Rise(int at) { if (at > 0 && n > 0) Rise(at - 1); else n = at; }'],
  [
    'text = me.displayName;',
    'VRCPlayerApi me; void Start() { me = VRCPlayerApi.GetPlayerById(Networking.LocalPlayer.playerId); }',
  ],
  ['var it = VRCPlayerApi.GetPlayerById(n); if (VRCPlayerApi.GetPlayerById(n) != null) text = it.displayName;', ''],
  ['Tick();', tick('if (n == 0) return;')],
])('nothing reports %s', (code, rest) => {
  expect(rulesIn(interact(code, rest))).toEqual([]);
});

it('offers no fix that would make a method send itself without end', () => {
  expect(lint('void Again() { SendCustomEvent("Again"); }').map(({ fix }) => fix)).toEqual([undefined]);
});

describe('sync-not-applied', () => {
  const toggle = (rest: string) => interact(`${TAKE} on = !on; Show();`, `void Show() { lamp.SetActive(on); } ${rest}`);

  it('follows a helper, and is not content with Start', () => {
    expect(rulesIn(toggle('[UdonSynced] bool on; void Start() { Show(); }'))).toEqual(['sync-not-applied']);
  });

  it('is silent when a frame event shows the field', () => {
    expect(rulesIn(toggle('[UdonSynced] bool on; void Update() { Show(); }'))).toEqual([]);
  });
});

describe('what may be harmless', () => {
  const toAll = 'SendCustomNetworkEvent(NetworkEventTarget.All, "Show");';
  const manual = (members: string) => inMode('Manual', `[UdonSynced] float level; ${members}`);

  it.each([
    [
      'a kept player who is compared with the local one',
      'VRCPlayerApi who; public override void OnPlayerJoined(VRCPlayerApi it) { who = it; } void Update() { if (who == Networking.LocalPlayer) who.Respawn(); }',
    ],
    [
      'a write that is part of a first-use initialiser',
      manual(
        interact(
          `${TAKE} Init();`,
          'bool done; void Start() { Init(); } void Init() { if (done) return; level = n; done = true; }',
        ),
      ),
    ],
    [
      "a slider's saved value that the owner copies",
      manual(
        'public UnityEngine.UI.Slider bar; void Start() { if (Networking.IsOwner(gameObject)) level = bar.value; }',
      ),
    ],
    [
      'an early event whose method also runs in every frame',
      manual(
        interact(
          `${TAKE} level++; RequestSerialization(); ${toAll}`,
          'public void Show() { n = (int)level; } void Update() { Show(); }',
        ),
      ),
    ],
    [
      'a synced array that is made on restore',
      manual(
        '[UdonSynced] int[] tiles; public override void OnPlayerRestored(VRCPlayerApi it) { tiles = new int[4]; Send(); } public void Send() { RequestSerialization(); }',
      ),
    ],
    [
      "a notification's text",
      interact(
        toAll,
        'public TMPro.TextMeshPro label; public void Show() { label.text = text; SendCustomEventDelayedSeconds("Hide", 2); } public void Hide() { lamp.SetActive(false); }',
      ),
    ],
  ])('%s is not reported', (_, members) => {
    expect(rulesIn(members)).toEqual([]);
  });

  it('a fallback for a player who is not the owner is an info once the object is taken', () => {
    const ask = 'if (!Networking.IsOwner(gameObject)) SendCustomNetworkEvent(NetworkEventTarget.Owner, "Act");';
    expect(severitiesIn(interact(ask, 'void Act() { }'))).toEqual(['warning']);
    expect(severitiesIn(interact(`${TAKE} ${ask}`, 'void Act() { }'))).toEqual(['info']);
  });

  it('a flag that a broadcast sets for everyone is an info, and a count is not', () => {
    const press = (field: string, write: string) =>
      inMode(
        'Manual',
        `[UdonSynced] ${field}; public void Set() { ${write} } public void Press() { SendCustomNetworkEvent(NetworkEventTarget.All, "Set"); }`,
      );
    expect(severitiesIn(press('bool busy', 'busy = true;'))).toEqual(['info']);
    expect(severitiesIn(press('int count', 'count++;'))).toEqual(['warning']);
  });

  it("state that a package's own exit event takes back is brief", () => {
    const shown = (name: string) =>
      `public GameObject sight; public void Show() { sight.SetActive(true); } public void ${name}() { sight.SetActive(false); }
      public void Select() { SendCustomNetworkEvent(NetworkEventTarget.All, "Show"); }`;
    expect(rulesIn(shown('Hide'))).toEqual(['state-by-network-event']);
    expect(rulesIn(shown('OnPilotExit'))).toEqual([]);
  });
});

describe("a method's name in another script", () => {
  const rulesWith = (code: string) =>
    rulesIn({
      'Assets/Example.cs': 'public class Example : UdonSharpBehaviour { public void update() { } }',
      'Assets/Other.cs': `public class Other : UdonSharpBehaviour { public Example door; public VRC.Udon.UdonBehaviour any;
        public void update() { } void Start() { update(); ${code} } }`,
    });

  it('counts in a call on a type that is absent', () => {
    const other = 'public class Other : UdonSharpBehaviour { public Absent it; void Start() { it.update(); } }';
    const own = 'public class Example : UdonSharpBehaviour { public void update() { } }';
    expect(rulesIn({ 'Assets/Example.cs': own, 'Assets/Other.cs': other })).toEqual(['unknown-type']);
  });

  it.each(['', 'SendCustomEvent("update");', 'SendCustomEvent(nameof(update));', 'Debug.Log("an update.");'])(
    'does not count where it means something else: %s',
    (code) => expect(rulesWith(code)).toEqual(['misspelt-event']),
  );

  it.each([
    'door.update();',
    'door.SendCustomEvent("update");',
    'any.SendCustomEvent("update");',
    'Debug.Log("update");',
  ])('counts in %s', (code) => expect(rulesWith(code)).toEqual([]));
});

it("blames an absent package, not LINQ, for an array's unknown method", () => {
  const using = (name: string) => ({
    'Assets/Example.cs': `using System.Linq; ${name} public class Example : UdonSharpBehaviour { void F(int[] all) { all = all.ConCat(all); all = all.ConCat(all); } }`,
  });
  expect(rulesIn(using('using Acme.Arrays;'))).toEqual(['unknown-type']);
  expect(rulesIn(using(''))).toEqual(['no-linq', 'no-linq']);
});

it("suggests near names for a method's first hundred errors, and still reports the rest", () => {
  const found = lint(`int count; void F() { ${'cuont++; '.repeat(120)} }`);
  expect([found.length, found.filter(({ message }) => message.includes('Did you mean')).length]).toEqual([120, 100]);
});
