import { describe, expect, it } from 'vitest';
import { type Example, inMode } from '../../src/lint/pages/page.ts';
import { findings, lint } from './support.ts';

const TAKE = 'Networking.SetOwner(Networking.LocalPlayer, gameObject);';
const SEND = 'RequestSerialization();';
const on = (event: string, code: string) => `public override void ${event} { ${code} }`;
const manual = (members: string) => inMode('Manual', members);
const inStart = (code: string, fields = '') =>
  `public int a, b; public bool on; public Vector3 v, w; ${fields} void Start() { ${code} }`;
const withOther = (script: string, other: string) => ({
  'Assets/Example.cs': script.includes('class Example')
    ? script
    : `public class Example : UdonSharpBehaviour { ${script} }`,
  'Assets/Other.cs': manual(other).replace('class Example', 'class Other'),
});

const joined = (code: string, seats = 'public int[] seats;') =>
  `${seats} ${on('OnPlayerJoined(VRCPlayerApi who)', code)}`;
const clicks = (counted: string) =>
  `int downCount, upCount; public void OnDown() { downCount++; } public void OnUp() { if (upCount == 0) ${counted}++; }`;
const sends = (name: string) =>
  `public void Fill() { SendCustomNetworkEvent(NetworkEventTarget.All, "Fill_Event"); } [NetworkCallable] public void Fill_Event() { }
   public void Wake() { SendCustomNetworkEvent(NetworkEventTarget.All, "${name}"); } [NetworkCallable] public void Wake_Event() { }`;
const parsed = (code: string) =>
  inStart(`VRCJson.TryDeserializeFromJson("{}", out DataToken all); ${code}`, 'DataList kept;');
const seat = (test: string, more = '') =>
  manual(
    `[UdonSynced] int id; ${on('Interact()', `${test} { ${TAKE} id = Networking.LocalPlayer.playerId; ${SEND} }`)} ${more}`,
  );
const CAST = 'Physics.Raycast(v, w, out RaycastHit hit, 2, 1)';
const asks = (body: string) => inStart('Sees();', `bool Sees() { ${body} }`);
const HAS = 'bool Has(int n) => n > 3;';
const stroke = (test: string, event = 'Update') =>
  `Vector3 last; public bool hurts; public void ${event}() { var now = transform.position; float d = Vector3.Distance(now, last); last = now; hurts = ${test}; }`;
const driver = (code: string) =>
  `public Example[] parts; public bool on; void Update() { foreach (var part in parts) ${code} }`;
const falling = (step: string) =>
  `Vector3 v; public float pull; void FixedUpdate() { if (v.y > -9) v.y -= ${step}; Networking.LocalPlayer.SetVelocity(v); }`;
const touched = (code: string) =>
  withOther(
    manual(
      `[UdonSynced] int n; void OnTriggerEnter(Collider hit) { var it = hit.GetComponent<Other>(); if (it == null) return; ${code} }`,
    ),
    `[UdonSynced] public int m; public void Clear() { m = 0; ${SEND} } public void ClearOwn() { if (Networking.IsOwner(gameObject)) Clear(); }`,
  );
const retried = (branch: string) =>
  `public Light lamp; public void Try() { if (lamp == null) ${branch} lamp.enabled = true; }`;
const listed = (more: string) =>
  `VRCPlayerApi[] all = new VRCPlayerApi[90]; public int n; void Start() { VRCPlayerApi.GetPlayers(all); } void Update() { n = all.Length; } ${more}`;
const watching = (code: string) =>
  `public GameObject panel; public int n; void Update() { if (panel.activeSelf) { n++; Debug.Log("here"); ${code} } }`;
const TEXTS = 'public string text, other;';
const keyed = (code: string) => `public bool on; bool was; void Update() { ${code} }`;
const flapping = (lift: string) =>
  `public Vector3 lift; Vector3 last; void Update() { var hand = transform.position; lift = ${lift}; last = hand; }`;
const easing = (operator: string) =>
  `public float goal, level; void Update() { level ${operator} (goal - level) * Time.deltaTime; }`;
const choosing = (test: string, more = '') =>
  `Light chosen = null; public void Choose(Light it) { chosen = it; } public void Hover() { if (chosen == null) return; chosen.range = 2; } public void Press() { ${test} chosen.enabled = true; } ${more}`;
const MOUSE = 'Input.GetAxis("Mouse X")';

/** For each rule: code with the fault, and code like it that is right. */
const CASES: Record<string, [faulty: Example[], right: Example[]]> = {
  'copied-slip': [
    [],
    [
      inStart('v.x = w.x; v.y = w.x;'),
      inStart('v.x = v.x - w.y; v.y = v.y + w.x;'),
      clicks('upCount'),
      sends('Wake_Event'),
      'public void Set1() { Set(1); } public void Set10() { Set(10); } public void Set0() { Set(0); } void Set(int n) { }',
    ],
  ],
  'repeats-while-held': [
    [keyed('if (Input.GetMouseButton(0)) on = !on;')],
    [
      `float next; void Poll() { if (Input.GetKey(KeyCode.F)) { on = !on; next = Time.time + 1; } } ${keyed('if (Time.time > next) Poll();')}`,
      `void Lock() { was = true; } ${keyed('if (!was) { if (Input.GetKey(KeyCode.F)) { on = !on; Lock(); } }')}`,
      keyed('if (!was && Input.GetKey(KeyCode.F)) on = !on; was = Input.GetKey(KeyCode.F);'),
      keyed('if (Input.GetKeyDown(KeyCode.F) && Input.GetKey(KeyCode.LeftShift)) on = !on;'),
    ],
  ],
  'loop-slip': [
    [
      inStart('for (int 行 = 0; 行 < a; 行++) for (int 列 = 0; 列 < b; 行++) on = true;'),
      inStart('for (int i = 0; i < a; i++) for (int j = 0; j < b; i++) on = true;'),
      inStart('for (int i = 0; i < a; i++) for (int j = 0; i < b; j++) on = true;'),
    ],
    [
      inStart('for (int i = 0; a < 5; i++) Place(i);', 'void Place(int at) { a++; }'),
      inStart(
        'int preview = all[0]; for (int i = 1; i < a; i++) { int it = all[i]; b += it - preview; }',
        'public int[] all;',
      ),
      inStart('int i = 0; for (int j = 0; i < a; j++) i += j;'),
      inStart(
        'int first = all[0]; for (int i = 1; i < a; i++) { int it = all[i]; b += it - first; }',
        'public int[] all;',
      ),
    ],
  ],
  'lost-value': [
    [
      inStart('all = new[] { all[1], all[0] };', 'public int[] all;'),
      inStart('text = other ?? text;', TEXTS),

      inStart('bool any = false; if (a > 0) any = Has(a); if (b > 0) any = Has(b); on = any;', HAS),
    ],
    [
      inStart('all = new int[all.Length];', 'public int[] all;'),
      inStart('text = text ?? other;', TEXTS),
      inStart('int n = a * 2; if (n > b) n = b; Debug.Log(n);'),
      inStart('int n = a * 2; if (n > b) { a = n; n = b; }'),
      inStart('bool any = false; if (a > 0) any = Has(a); else if (b > 0) any = Has(b); on = any;', HAS),
      inStart('bool any = false; if (a > 0) any = Has(a); if (!any) any = Has(b); on = any;', HAS),
      'public int n; void Get(out int value) { value = n; }',
    ],
  ],
  'unbounded-index': [
    [
      joined('int id = who.playerId - 1; seats[id] = 1; seats[id]++;'),
      joined('seats[who.playerId] = 1;', 'int[] seats = new int[82];'),
      joined('seats[Networking.GetServerTimeInMilliseconds() / 1000 % seats.Length] = 1;'),
    ],
    [
      ...['i %= 9;', 'i = Mathf.Clamp(i, 0, 9);', 'if (i > 9) i = 0;', 'while (i > 9) i -= 9;'].map((code) =>
        joined(`int i = who.playerId; ${code} seats[i] = 1;`),
      ),
      joined('seats[who.playerId % seats.Length] = 1;'),
      joined('if (who.playerId < seats.Length) seats[who.playerId] = 1;'),
      joined('int id = who.playerId; if (id >= seats.Length) return; seats[id] = 1;'),
      joined('seats[who.playerId] = 1;', 'int[] seats = new int[4096];'),
      joined('seats[System.Array.IndexOf(seats, 0)] = who.playerId;'),
      joined('seats[Mathf.Abs(Networking.GetServerTimeInMilliseconds() % seats.Length)] = 1;'),
      joined('int n = who.displayName.GetHashCode() % seats.Length; if (n < 0) n += seats.Length; seats[n] = 1;'),
    ],
  ],
  'json-number': [
    [
      parsed('kept = all.DataList; v.x = kept[0].Float;'),
      parsed('if (all.DataDictionary.TryGetValue("a", out DataToken one)) a = (int)one;'),
    ],
    [
      parsed('kept = new DataList(); if (kept.TryGetValue(0, TokenType.Int, out all)) a = all.Int;'),
      parsed('kept = all.DataList; kept.Add(1); a = kept[kept.Count - 1].Int;'),
      parsed('a = (int)all.DataList[0].Double;'),
      parsed('var one = all.DataList[0]; if (one.TokenType == TokenType.Int) a = one.Int;'),
      parsed('kept = all.DataList; kept[0] = (int)kept[0].Number; a = kept[0].Int;'),
      parsed('kept = new DataList(); kept.Add(1); a = kept[0].Int;'),
    ],
  ],
  'claim-outlives-player': [
    [seat('if (id == 0)'), seat('if (id <= 0)')],
    [
      seat(''),
      seat('if (id == 0)', on('OnOwnershipTransferred(VRCPlayerApi who)', '')),
      withOther(seat('if (id == 0)'), `public Example seat; ${on('OnPlayerLeft(VRCPlayerApi who)', '')}`),
    ],
  ],
  'constant-condition': [
    [
      inStart('at = Time.time; if (a > 0) { if (Time.time - at > 5) a = 0; }', 'float at;'),
      inStart('if (other == "") text = other;', TEXTS),
    ],
    [
      inStart('if (other != "") text = other;', TEXTS),
      inStart('if (text == "") text = other;', TEXTS),
      inStart('if (Time.time - at > 5) a = 0; at = Time.time;', 'float at;'),
      inStart('if (on) at = Time.time; if (Time.time - at > 5) a = 0;', 'float at;'),
      inStart('if (on) Step(); Step();', 'void Step() { a++; }'),
    ],
  ],
  'discarded-result': [[], [inStart('a = a++;'), inStart('b = a++;'), asks('a++; return Physics.Linecast(v, w);')]],
  'mistaken-argument': [
    [inStart('transform.Translate(transform.forward * a);')],
    [
      inStart('on = Physics.Raycast(v, w, 2, walls);', 'public LayerMask walls = 11;'),
      inStart('on = Physics.Raycast(v, w, 2, 1 << 11);'),
      inStart('a = Mathf.Max(a, b);'),
      inStart('transform.Translate(transform.forward * a, Space.World);'),
      inStart('transform.Translate(Vector3.forward * a);'),
      inStart('gameObject.SetActive(GameObject.Find("a"));'),
    ],
  ],
  'unchecked-hit': [
    [
      inStart(`if (${CAST}) on = true; Debug.Log(hit.collider.name);`),
      inStart('var body = it.attachedRigidbody; if (body) a++; body.AddForce(v);', 'public Collider it;'),
    ],
    [
      inStart(
        'var body = it.attachedRigidbody; if (body == null) body = GetComponent<Rigidbody>(); body.AddForce(v);',
        'public Collider it;',
      ),
      inStart(`if (!${CAST}) return; Debug.Log(hit.collider.name);`),
      inStart(`bool found = ${CAST}; if (found) Debug.Log(hit.collider.name);`),
      inStart(`if (${CAST}) on = true; if (on) Debug.Log(hit.collider.name);`),
      inStart(`${CAST}; if (hit.collider != null) v = hit.point;`),
      inStart('var body = it.attachedRigidbody; if (body) body.AddForce(v);', 'public Collider it;'),
    ],
  ],
  'speed-by-frame-rate': [
    [
      flapping('(hand - last) * Time.deltaTime'),
      easing('='),
      stroke('d > 0.06f'),
      withOther(stroke('d > 0.06f', 'ManualUpdate'), driver('part.ManualUpdate();')),
      falling('pull'),
      'public Vector3 v; public float speed; void Update() { speed = v.magnitude / Time.fixedDeltaTime; }',
      'float heat; void OnTriggerStay(Collider it) { if (it.gameObject.layer == 17) heat += 0.5f; }',
    ],
    [
      stroke('d > 0.5f'),
      flapping('(hand - last) / Time.deltaTime'),
      flapping('(hand - lift) * Time.deltaTime'),
      easing('+='),
      stroke('d / Time.deltaTime > 0.06f'),
      stroke('d > 0.001f'),
      withOther(stroke('d > 0.06f', 'ManualUpdate'), driver('if (Time.frameCount % 9 == 0) part.ManualUpdate();')),
      falling('pull * Time.fixedDeltaTime'),
      'public Vector3 v; public float speed; void FixedUpdate() { speed = v.magnitude / Time.fixedDeltaTime; }',
      `public float yaw; void Update() { yaw = Mathf.Lerp(yaw, ${MOUSE}, 5 * Time.deltaTime); }`,
    ],
  ],
  'sync-without-ownership': [
    [
      touched('if (Networking.IsOwner(gameObject)) it.Clear();'),
      touched(`if (Networking.IsOwner(it.gameObject)) { n++; ${SEND} }`),
      touched(`if (Networking.IsOwner(gameObject)) { it.m++; it.${SEND} }`),
    ],
    [
      touched('if (Networking.IsOwner(gameObject)) it.ClearOwn();'),
      touched(`if (Networking.IsOwner(gameObject)) { n++; ${SEND} }`),
      touched(`if (Networking.IsOwner(it.gameObject)) { ${TAKE} n++; ${SEND} }`),
      touched(`if (Networking.IsOwner(it.gameObject)) { it.m++; it.${SEND} }`),
    ],
  ],
  'null-used': [
    [choosing(''), retried('SendCustomEventDelayedFrames("Try", 1);')],
    [
      retried('SendCustomEventDelayedFrames("Try", 1); lamp = GetComponent<Light>();'),
      choosing('if (chosen == null) return;'),
      choosing('', 'void Start() { chosen = GetComponent<Light>(); }'),
      retried('{ SendCustomEventDelayedFrames("Try", 1); return; }'),
      retried('lamp = GetComponent<Light>();'),
    ],
  ],
  'unchecked-player': [[listed('')], [listed(on('OnPlayerJoined(VRCPlayerApi who)', 'VRCPlayerApi.GetPlayers(all);'))]],
  'never-assigned': [
    [inStart('it.Play("Base Layer." + state);', 'public Animator it; string state;')],
    [inStart('it.Play("Base Layer." + state);', 'public Animator it; public string state;')],
  ],
  'costly-every-frame': [
    [
      watching(''),
      withOther('int n; public void ManualUpdate() { n++; Debug.Log("here"); }', driver('part.ManualUpdate();')),
    ],
    [
      watching('panel.SetActive(false);'),
      withOther(
        'int n; public void ManualUpdate() { n++; Debug.Log("here"); }',
        'public Example it; void Start() { it.ManualUpdate(); }',
      ),
    ],
  ],
};

describe.each(Object.entries(CASES))('%s', (rule, [faulty, right]) => {
  it.each(faulty)('warns once: %#', (example) => {
    expect(findings(example)).toEqual([`warning ${rule}`]);
  });

  it.each(right)('is silent about its look-alike: %#', (example) => {
    expect(findings(example)).toEqual([]);
  });
});

it.each([
  ['speed-by-frame-rate', `public float yaw; void Update() { yaw += ${MOUSE} * 90 * Time.deltaTime; }`],
  ['copied-slip', inStart('v.y = v.y * w.y; v.z = v.z * w.y;')],
  ['copied-slip', clicks('downCount')],
  ['copied-slip', sends('Fill_Event')],
  ['lost-value', inStart('int n = a * 2; if (n > b) n = b; Debug.Log(a);')],
  ['constant-condition', inStart('if (on) { a = b + 1; } else { a = b + 1; }')],
  ['constant-condition', inStart('if (on) { Debug.Log(a); } Debug.Log(a);')],
  ['constant-condition', inStart('at = Time.time; if (on) { if (Time.time - at > 5) a = 0; }', 'float at;')],
  ['discarded-result', asks('return Physics.Linecast(v, w);')],
  ['mistaken-argument', inStart('a = Mathf.Max(a + b);')],
  ['mistaken-argument', inStart('gameObject.SetActive(lamp);', 'public GameObject lamp;')],
  ['unchecked-hit', inStart(`${CAST}; v = hit.point;`)],
  ['speed-by-frame-rate', 'float level; void Update() { if (Networking.IsOwner(gameObject)) level -= 0.5f; }'],
  ['mistaken-argument', inStart('on = Physics.Raycast(v, w, 2, walls);', 'LayerMask walls = 11;')],
  ['mistaken-argument', inStart('on = Physics.Raycast(v, w, 2, 11);')],
  ['costly-every-frame', 'public int n; void Update() { n++; Debug.Log(n); }'],
  ['sync-without-ownership', touched(`if (Networking.IsOwner(it.gameObject)) ${SEND}`)],
  ['claim-outlives-player', seat('if (id == 0)', `public void _NewRound() { ${TAKE} id = 0; ${SEND} }`)],
  ['unread-setting', '[Tooltip("速さ")] public float 速度;'],
  ['mistaken-argument', inStart('transform.Rotate(transform.up, 10);')],
  [
    'callback-drops-value',
    '[FieldChangeCallback(nameof(N))] public int n; public bool on; public int N { get => n; set { on = value > 0; } }',
  ],
])('only informs of %s where it may be harmless: %#', (rule, example) => {
  expect(findings(example)).toEqual([`info ${rule}`]);
});

it('takes a setting for read if another script reads it, or has its name as text', () => {
  const setting = '[Tooltip("Metres")] public float reach;';
  expect(findings(withOther(setting, 'public float reach; void Start() { Debug.Log(reach); }'))).toEqual([
    'info unread-setting',
  ]);
  expect(findings(withOther(setting, 'public Example it; void Start() { Debug.Log(it.reach); }'))).toEqual([]);
  expect(
    findings(withOther(setting, 'public Example it; void Start() { Debug.Log(it.GetProgramVariable("reach")); }')),
  ).toEqual([]);
});

it('names each array that goes by the same wrong length in one finding', () => {
  const draw = (array: string) => `Debug.Log(${array}[Random.Range(0, x.Length)]);`;
  expect(lint(inStart(`${draw('y')} ${draw('z')}`, 'public int[] x, y, z;')).map(({ message }) => message)).toEqual([
    expect.stringMatching(/^This picks from y by the length of x.*It comes again for z in Start\.$/),
  ]);
});

it("does not suggest a property's getter as an event", () => {
  const [found] = lint('public bool Ready => true; void Start() { SendCustomEvent("_Ready"); }');
  expect(found?.message).toBe('Example has no method "_Ready", so this does nothing.');
});

it('only informs of a lost event whose method a frame event calls anyway', () => {
  const script =
    'public int n; void Step(int by) { n += by; } void Update() { Step(1); } void Start() { SendCustomEvent("Step"); }';
  expect(findings(script)).toEqual(['info missing-event-target']);
});

it("does not take the sender's own field for that of a listener", () => {
  const script =
    'public VRC.Udon.UdonBehaviour it; public float state; void Start() { it.SetProgramVariable("state", (int)(state * 2)); }';
  expect(findings(script)).toEqual([]);
});

it('only informs of a mark for "none" that another method sets and sends', () => {
  const script = manual(
    `[UdonSynced] int bone; ${on('OnPickup()', 'bone = -1;')} ${on('OnDeserialization()', `if (bone < 0 || !Networking.IsOwner(gameObject)) return; bone = -1; ${SEND}`)}`,
  );
  expect(findings(script)).toEqual(['info sync-without-request']);
});

it("accepts each player's own line in a shared log", () => {
  const through = (name: string) => ({
    'Assets/Example.cs': `public class Example : UdonSharpBehaviour { public ${name} it; ${on('OnPlayerJoined(VRCPlayerApi who)', 'it.Say();')} }`,
    [`Assets/${name}.cs`]: `public class ${name} : UdonSharpBehaviour { public void Say() { SendCustomNetworkEvent(NetworkEventTarget.All, "Said"); } public void Said() { } }`,
  });
  expect([findings(through('Horn')), findings(through('ChatLogger'))]).toEqual([['warning broadcast-by-everyone'], []]);
});

it('only informs of a null test of a struct that does nothing but leave', () => {
  expect(findings('string Show(System.DateTime at) { if (at == null) return ""; return "a"; }')).toEqual([
    'info constant-condition',
  ]);
});
