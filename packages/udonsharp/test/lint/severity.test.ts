import { describe, expect, it } from 'vitest';
import { type Example, inMode } from '../../src/lint/pages/page.ts';
import { findings, lint } from './support.ts';

const TAKE = 'Networking.SetOwner(Networking.LocalPlayer, gameObject);';
const SEND = 'RequestSerialization();';
const ACT = 'SendCustomNetworkEvent(NetworkEventTarget.All, "Act");';
const DOOR = 'public GameObject door; public void Act() { door.SetActive(!door.activeSelf); }';
const PRESS = `public void Press() { n++; ${SEND} }`;
const manual = (members: string) => inMode('Manual', `[UdonSynced] int n; ${members}`);
const on = (event: string, code: string) => `public override void ${event} { ${code} }`;
const interact = (code: string) => on('Interact()', code);
const usedBy = (script: string, code: string) => ({
  'Assets/Example.cs': script,
  'Assets/Hub.cs': `public class Hub : UdonSharpBehaviour { public Example it; void Start() { ${code} } }`,
});

const input = on('InputJump(bool value, VRC.Udon.Common.UdonInputEventArgs args)', `n++; ${SEND}`);
const shown = manual(
  `public Light lamp; ${interact(`${TAKE} n++; ${SEND} Show();`)} public void Show() { lamp.enabled = n > 0; }`,
);
const filled = manual(
  `[UdonSynced] int[] all; ${interact(`${TAKE} n++; ${SEND}`)} public void _Fill() { all = new int[2]; }`,
);
const kept = (source: string, use = 'GetPosition()') =>
  `VRCPlayerApi p; ${on('OnPlayerJoined(VRCPlayerApi who)', `p = ${source};`)} void Update() { p.${use}; }`;
const lookUp = 'void Update() { VRCPlayerApi.GetPlayerById(n).GetPosition(); }';
const saved = 'Debug.Log(PlayerData.GetInt(Networking.LocalPlayer, "a"));';

/** For each rule: code that shows the fault, and code like it in which that depends on something else. */
const CASES: Record<string, [shown: Example[], unsure: Example[]]> = {
  'sync-without-ownership': [
    [manual(PRESS), manual(input), manual(`${PRESS} public void Clear() { ${TAKE} n = 0; ${SEND} }`)],
    [
      manual(`${PRESS} public UnityEngine.UI.Button b; void Start() { b.interactable = Networking.IsMaster; }`),
      manual(`[ContextMenu("Add one")] ${PRESS}`),
      manual(`${input} ${on('OnPickup()', '')}`),
      usedBy(manual(`${PRESS} public Hub hub;`), ''),
      usedBy(
        manual(`${interact(`n++; ${SEND}`)} public Hub hub;`),
        'if (Time.time > 1) Networking.SetOwner(Networking.LocalPlayer, it.gameObject);',
      ),
      usedBy(manual(`${PRESS} public void Other() { }`), 'it.Other();'),
    ],
  ],
  'sync-without-request': [
    [
      manual(on('OnPlayerTriggerEnter(VRCPlayerApi who)', `if (!who.isLocal) return; ${TAKE} n++;`)),
      manual(`public void One() { ${TAKE} n = 1; } public void Two() { ${TAKE} n = 2; }`),
      manual(`public void One() { ${TAKE} n = 1; } public void Add() { ${TAKE} n++; ${SEND} }`),
      manual(`${on('OnPickup()', 'n = 1;')} ${on('OnDeserialization()', 'Debug.Log(n);')}`),
    ],
    [
      manual('void OnTriggerEnter(Collider other) { n++; }'),
      manual(on('OnPickup()', 'n = 1;')),
      manual(`public void One() { ${TAKE} n = 1; } public void Confirm() { Debug.Log(n); ${SEND} }`),
      manual(`${interact(`${TAKE} ${SEND}`)} ${on('OnVideoEnd()', 'if (Networking.IsOwner(gameObject)) n = 1;')}`),
      manual(on('OnOwnershipTransferred(VRCPlayerApi who)', 'if (who.isLocal) n = 0;')),
    ],
  ],
  'event-before-sync': [
    [manual(`public void Act() { Debug.Log(n); } ${interact(`${TAKE} n++; ${SEND} ${ACT}`)}`)],
    [manual(`public void Act() { Debug.Log(n); } void Update() { if (Time.frameCount % 90 > 0) return; n++; ${ACT} }`)],
  ],
  'sync-not-applied': [[shown], [usedBy(shown, 'it.Show();')]],
  'synced-array-null': [[filled], [usedBy(filled, 'it._Fill();'), inMode('Manual', '[UdonSynced] int[] all;')]],
  'synced-array-needs-manual': [
    ['[UdonSynced] public int[] all;'],
    [`[UdonSynced] public int[] all; ${interact(SEND)}`],
  ],
  'ownership-by-everyone': [[manual(`void Start() { ${TAKE} }`)], [`void Start() { ${TAKE} }`]],
  'state-by-network-event': [
    [`${DOOR} ${interact(ACT)}`, `${DOOR} public bool isShared = true; public void Press() { if (isShared) ${ACT} }`],
    [
      `${DOOR} void OnCollisionEnter(Collision hit) { ${ACT} }`,
      usedBy(`public class Example : UdonSharpBehaviour { public Hub hub; ${DOOR} ${interact(ACT)} }`, ''),
      manual(`${DOOR} ${interact(ACT)}`),
      `public UnityEngine.UI.Text label; public void Act() { label.text = "Dealt"; } ${interact(ACT)}`,
      `public GameObject door; public VRC.Udon.UdonBehaviour game; ${interact(ACT)} public void Act() { door.SetActive(false); game.SendCustomEvent("Next"); }`,
      `public Transform box; public void Act() { box.position = Vector3.zero; } ${interact(ACT)}`,
    ],
  ],
  'unchecked-player': [
    [kept('who'), manual(lookUp), 'public bool Has(int id) => VRCPlayerApi.GetPlayerById(id).IsValid();'],
    [
      kept('Networking.GetOwner(gameObject)'),
      kept('who', 'Respawn()'),
      manual(
        `void Show() { VRCPlayerApi.GetPlayerById(n).GetPosition(); } ${interact(`${TAKE} n = Networking.LocalPlayer.playerId; ${SEND} Show();`)}`,
      ),
      manual(`${lookUp} ${on('OnPlayerLeft(VRCPlayerApi who)', '')}`),
      'public string NameOf(int id) => VRCPlayerApi.GetPlayerById(id).displayName;',
    ],
  ],
  'player-data-before-restore': [
    [`void Start() { ${saved} }`, on('OnPlayerJoined(VRCPlayerApi who)', `if (who.isLocal) ${saved}`)],
    [
      `void Start() { ${saved} } ${on('OnPlayerRestored(VRCPlayerApi who)', '')}`,
      on('OnPlayerJoined(VRCPlayerApi who)', saved),
      `void Read() { ${saved} } void Start() { Read(); } ${on('OnLanguageChanged(string to)', 'Read();')}`,
      `void Save() { PlayerData.SetInt("a", 1); } void Start() { Save(); } ${on('OnPlayerRestored(VRCPlayerApi who)', 'Save();')}`,
    ],
  ],
  'missing-event-target': [
    ['public void Press() { SendCustomEvent("Gone"); }'],
    ['void Unused() { SendCustomEvent("Gone"); }', 'void Start() { Echo(); } void Echo() { SendCustomEvent("Echo"); }'],
  ],
  'misspelt-event': [
    [
      'int n; void Awake() { n = 1; }',
      'void Awake() { gameObject.SetActive(false); }',
      'int n; void Awake() { Set(); } void Set() { n = 1; }',
    ],
    [
      'void Awake() { Say(); } void Say() { Debug.Log(1); }',
      'void OnApplicationQuit() { gameObject.SetActive(false); }',
      'public int n; void Awake() { n = 1; }',
      'int n; void Awake() { n = 1; } void Start() { n = 1; }',
    ],
  ],
  'costly-every-frame': [
    ['void Update() { transform.Rotate(0, Time.deltaTime, 0); Debug.Log(1); }'],
    [
      'void Update() { Debug.Log(transform.position); }',
      {
        'Assets/SpinTest.cs':
          'public class SpinTest : UdonSharpBehaviour { void Update() { transform.Rotate(0, Time.deltaTime, 0); Debug.Log(1); } }',
      },
    ],
  ],
  'frozen-initialiser': [['float r = Random.value; void Start() { Debug.Log(r); }'], ['float r = Random.value;']],
  'bad-network-event': [
    [inMode('None', `public void Act() { } ${interact(ACT)}`)],
    [
      inMode(
        'None',
        `public bool all; public void Act() { } ${interact(`if (all) ${ACT} else SendCustomEvent("Act");`)}`,
      ),
    ],
  ],
  'request-then-deactivate': [
    [manual(interact(`${TAKE} n++; ${SEND} gameObject.SetActive(false);`))],
    [manual(`public void Act() { } ${interact(`${TAKE} n++; ${SEND} ${ACT} gameObject.SetActive(false);`)}`)],
  ],
  'discarded-result': [
    ['void F(string s) { if (s == "") s.Substring(9); }'],
    [
      'void F(string s) { if (s == "") { Debug.LogError("empty"); s.Substring(9); } }',
      'void F(string s) { s.Trim(); }',
    ],
  ],
  'mistaken-argument': [
    ['int F(int n) => Mathf.CeilToInt(n / 3);'],
    [
      'int F(int n) => Mathf.RoundToInt(n / 3);',
      'Vector2 F(int n) => new Vector2(n % 3, Mathf.CeilToInt(n / 3));',
      'void F() { Debug.DrawRay(Vector3.zero, Vector3.up, new Color(0, 127, 0)); }',
    ],
  ],
};

describe.each(Object.entries(CASES))('%s', (rule, [certain, unsure]) => {
  it.each(certain)('warns of what the script shows: %#', (example) => {
    expect(findings(example)).toEqual([`warning ${rule}`]);
  });

  it.each(unsure)('informs of what it cannot tell: %#', (example) => {
    expect(findings(example)).toEqual([`info ${rule}`]);
  });
});

it.each([
  [
    'an event that ends its own sending',
    `bool isOn; public void Act() { isOn = true; } void Update() { if (!isOn) ${ACT} }`,
  ],
  ['a tail call in a loop', 'int F(int n) { for (int i = 0; i < n; i++) if (i == 3) return F(n - 1); return 0; }'],
  ['a draw from one element', 'int F() { int[] all = new int[] { 7 }; return all[Random.Range(0, all.Length - 1)]; }'],
  [
    "an id that is the local player's",
    manual(
      'void Update() { if (n != Networking.LocalPlayer.playerId) return; VRCPlayerApi.GetPlayerById(n).Respawn(); }',
    ),
  ],
  [
    'a look-up that was just tested',
    manual(
      'void Update() { var p = VRCPlayerApi.GetPlayerById(n); if (p == null) return; VRCPlayerApi.GetPlayerById(n).GetPosition(); }',
    ),
  ],
  ['a halt on purpose', 'void Die() { ((string)null).ToString(); }'],
  ['a log of an overflow', 'public int[] all; public int n; void Update() { if (n >= all.Length) Debug.Log(n); }'],
  ['a parameter that is passed on unchanged', 'void F(int n, bool b) { if (n > 0) F(0, b); Debug.Log(b); }'],
  [
    "a write by a pickup's holder",
    manual(`public VRC_Pickup it; ${interact(`if (it.currentPlayer != Networking.LocalPlayer) return; n++; ${SEND}`)}`),
  ],
  [
    'a write on leaving a seat that was taken on entering',
    manual(
      `${on('OnStationEntered(VRCPlayerApi p)', `if (p.isLocal) ${TAKE}`)} ${on('OnStationExited(VRCPlayerApi p)', `if (p.isLocal) { n = 0; ${SEND} }`)}`,
    ),
  ],
  [
    'a log behind a debug switch',
    'bool verbose; public void Talk() { verbose = true; } void Update() { if (verbose) Debug.Log(1); }',
  ],
])('is silent about %s', (_, example) => {
  expect(findings(example)).toEqual([]);
});

it('reports a sync mode of None once, however many events are sent', () => {
  const script = inMode('None', `public void Act() { } ${interact(`${ACT} ${ACT}`)}`);
  expect(findings(script)).toEqual(['warning bad-network-event']);
});

describe('a feature of a newer SDK', () => {
  it.each([
    'void Start() { gameObject.KillAllTweens(); transform.TweenScale(Vector3.one, 1).SetLoops(2); }',
    'VRCTweenHandle h; void Start() { h = gameObject.TweenScale(Vector3.one, 1, VRCTweenEase.Linear); }',
    'void Start() { VRCSparkle.Clear(); gameObject.AddSparkles(); }',
  ])('is one warning, with its types and extension methods: %s', (members) => {
    expect(findings(members)).toEqual(['warning unknown-sdk-name']);
  });

  it('excuses no other unknown member', () => {
    expect(findings('void Start() { VRCTween.KillAll(); gameObject.SetActiv(true); }')).toContain(
      'error unknown-member',
    );
  });
});

it("does not suggest an array's hidden Add for Add", () => {
  expect(lint('void F(int[] all) { all.Add(1); }').map(({ message }) => message)).toEqual([
    'int[] has no member "Add".',
  ]);
});
