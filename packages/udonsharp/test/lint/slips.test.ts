import { describe, expect, it } from 'vitest';
import { type Example, inMode } from '../../src/lint/pages/page.ts';
import { lint } from './support.ts';

const TAKE = 'Networking.SetOwner(Networking.LocalPlayer, gameObject);';
const SEND = 'RequestSerialization();';
const toAll = (name: string) => `SendCustomNetworkEvent(NetworkEventTarget.All, "${name}");`;
const on = (event: string, code: string) => `public override void ${event} { ${code} }`;
const interact = (code: string) => on('Interact()', code);
const manual = (members: string) => inMode('Manual', members);
const inStart = (code: string, fields = '') => `public int a, b; public bool on; ${fields} void Start() { ${code} }`;
const withOther = (script: string, members: string) => ({
  'Assets/Example.cs': `public class Example : UdonSharpBehaviour { public Other other; public Other[] all; ${script} }`,
  'Assets/Other.cs': manual(members).replace('class Example', 'class Other'),
});

const LOUD = `public void Ring() { ${toAll('Rung')} } public void Rung() { }`;
const relayed = (code: string) => `${interact(toAll('Act'))} public void Act() { ${code} }`;
const touching = (code: string) => `void OnTriggerStay(Collider hit) { ${code} }`;
const FLAG = '[UdonSynced, FieldChangeCallback(nameof(IsOn))] bool isOn;';
const INDEX = '[UdonSynced] int n;';
const lamps = (fields: string, more = '') =>
  manual(`public Light[] lamps; ${fields} bool IsOn { set { isOn = value; Show(); } }
    void Show() { lamps[n].enabled = isOn; } ${interact(`${TAKE} n = 1; IsOn = true; ${SEND}`)} ${more}`);
const switched = (code: string) =>
  manual(`public UnityEngine.UI.Toggle box; public Light lamp; ${FLAG}
    bool IsOn { set { isOn = value; lamp.enabled = value; } } ${interact(`${TAKE} ${code} ${SEND}`)}`);
const COUNT = '[UdonSynced] public int n; public int N { set { n = value; } }';
const ticking = (start: string, tick: string, more = '') =>
  `void Start() { ${start} } public void Tick() { ${tick} SendCustomEventDelayedSeconds("Tick", 1); } ${more}`;
const OWNS = 'Networking.IsOwner(gameObject)';
const stamped = (value: string, test: string) =>
  manual(`[UdonSynced] float at; public float began; ${interact(`${TAKE} at = ${value}; ${SEND}`)}
    void Update() { if (${test}) transform.Rotate(0, 1, 0); }`);
const ray = (mask: string, code: string) =>
  inStart(`if (Physics.Raycast(Vector3.up, Vector3.down, out RaycastHit hit, 2${mask})) { ${code} }`);
const POOL = 'public VRC.SDK3.Components.VRCObjectPool pool;';
const CLIPS = 'public AudioClip[] x, y;';
const paced = (code: string) =>
  `public enum Pace { Walk } public class Example : UdonSharpBehaviour { public Pace pace; public UnityEngine.UI.Text label; void Start() { ${code} } }`;
const JOINED = 'OnPlayerJoined(VRCPlayerApi who)';

const SPEED = 'public float speed; void Start() { Debug.Log(speed * 2); }';
const storing = (code: string, fields = SPEED) => withOther(`public UdonSharpBehaviour any; ${interact(code)}`, fields);
const cached = (setter: string, start = 'lamp = GetComponent<Light>();') =>
  manual(`Light lamp; bool ready; ${FLAG} void Start() { ${start} } bool IsOn { set { isOn = value; ${setter} } }`);
const counted = (test: string, more = '') =>
  `int n; ${on('OnPlayerTriggerEnter(VRCPlayerApi who)', `${test} n++;`)} ${on('OnPlayerTriggerExit(VRCPlayerApi who)', `${test} n--;`)} ${more}`;
const pouring = (code: string) =>
  `float level; bool held; ${on('OnPickup()', 'held = true;')} void Update() { ${code} }`;
const SPAWN = 'GameObject ball = pool.TryToSpawn();';
const handling = (name: string, more = '', code = 'n++;') => {
  const handler = (type: string) =>
    `public class ${type} : UdonSharpBehaviour { public void Car_P_OnDoorOpened() { } }`;
  return {
    'Assets/Example.cs': `public class Example : UdonSharpBehaviour { int n; public void ${name}() { ${code} } ${more} }`,
    'Assets/Horn.cs': handler('Horn'),
    'Assets/Lamp.cs': handler('Lamp'),
    'Assets/Car.cs': `public class Car : UdonSharpBehaviour { public UdonSharpBehaviour part; ${interact('part.SendCustomEvent("Car_P_OnDoorOpened");')} }`,
  };
};
const SHOWS = `${INDEX} public void Show() { Debug.Log(n); }`;
const optional = (box: string) =>
  `${box} public Light lamp; ${interact(`if (shared) ${toAll('Flip')}`)} public void Flip() { lamp.enabled = !lamp.enabled; }`;
const TAKES = `${INDEX} public void Choose() { ${TAKE} n++; ${SEND} }`;
const overX = (code: string) =>
  inStart(
    `for (int i = 0; i < y.Length; i++) Debug.Log(y[i]); for (int i = 0; i < x.Length; i++) Debug.Log(${code});`,
    CLIPS,
  );

const CASES: Record<string, { warning: Example[]; info?: Example[]; silent: Example[] }> = {
  'mistyped-program-variable': {
    warning: [storing('other.SetProgramVariable("speed", 1);')],
    info: [
      storing('any.SetProgramVariable("speed", 0.5);'),
      storing('other.SetProgramVariable("speed", 1);', 'public float speed; void Start() { Debug.Log(speed); }'),
    ],
    silent: [
      storing('any.SetProgramVariable("speed", 1f);'),
      storing('any.SetProgramVariable("pace", 1);'),
      storing('any.SetProgramVariable("speed", any.GetProgramVariable("pace"));'),
      storing('any.SetProgramVariable("speed", 1);', 'public object speed;'),
    ],
  },
  'callback-before-start': {
    warning: [cached('lamp.enabled = value;'), cached('if (isOn) lamp.enabled = true;')],
    silent: [
      cached('if (lamp) lamp.enabled = value;'),
      cached('if (ready) lamp.enabled = value;', 'lamp = GetComponent<Light>(); ready = true;'),
      cached('Start(); lamp.enabled = value;'),
    ],
  },
  'event-before-sync': {
    warning: [
      manual(
        `${SHOWS} ${interact(`${TAKE} n++; ${toAll('Show')}`)} public void Less() { ${TAKE} n--; ${toAll('Show')} }`,
      ),
    ],
    info: [
      {
        'Assets/Other.cs': `public class Other : UdonSharpBehaviour { public Example one; ${relayed('one.More();')} }`,
        'Assets/Example.cs': `public class Example : UdonSharpBehaviour { ${SHOWS} public void More() { n++; ${toAll('Show')} } }`,
      },
    ],
    silent: [manual(`${SHOWS} ${interact(toAll('Show'))}`)],
  },
  'state-by-network-event': {
    warning: [optional('public bool shared = true;')],
    info: [optional('public bool shared;')],
    silent: [interact('gameObject.SetActive(false);')],
  },
  'sync-without-ownership': {
    warning: [manual(`${INDEX} ${interact(`n++; ${SEND}`)}`)],
    info: [{ 'Assets/SyncTest.cs': manual(`${INDEX} ${interact(`n++; ${SEND}`)}`).replace('Example', 'SyncTest') }],
    silent: [manual(`${INDEX} ${interact(`${TAKE} n++; ${SEND}`)}`)],
  },
  'player-count-drifts': {
    warning: [counted('')],
    silent: [
      counted('if (who.isLocal)'),
      counted('', on('OnPlayerLeft(VRCPlayerApi who)', '')),
      counted('', interact('n = 0;')),
    ],
  },
  'speed-by-frame-rate': {
    warning: [pouring('if (held) level -= 0.5f;')],
    info: [pouring('transform.Rotate(Vector3.up, 1);')],
    silent: [
      'level += 1;',
      'level += 0.5f * Time.deltaTime;',
      'level = Time.time; level += 0.5f;',
      'if (held) { level += 0.5f; held = false; }',
      'if (Input.GetKeyDown(KeyCode.E)) level += 0.5f;',
      'transform.LookAt(Vector3.zero); transform.Rotate(0, 180, 0);',
    ].map(pouring),
  },
  'timer-stops-early': {
    warning: [ticking('Tick();', 'if (!Networking.IsNetworkSettled) return;')],
    info: [ticking('Tick();', `${SPAWN} if (ball == null) return;`, POOL)],
    silent: [
      ticking('Tick();', 'if (pool == null) return;', POOL),
      ticking('Tick();', `${SPAWN} if (!ball) { SendCustomEventDelayedFrames("Tick", 1); return; }`, POOL),
      ticking('Tick();', `${SPAWN} if (ball == null) return;`, POOL + interact('Tick();')),
    ],
  },
  'misspelt-event': {
    warning: [handling('Car_L_OnDoorOpened'), handling('Car_P_DoorOpened')],
    info: [handling('Car_L_OnDoorOpened', '', 'gameObject.SetActive(n > 0);')],
    silent: [
      handling('Car_L_OnDoorOpened', 'public void Car_P_OnDoorOpened() { }'),
      handling('Car_L_OnDoorOpened', 'string later = "Car_L_OnDoorOpened";'),
      handling('Car_2_OnDoorOpened'),
      handling('Car_P_OnDoorClosed'),
    ],
  },
  'never-assigned': {
    warning: [inStart('if (Time.time - last > 1) a++;', 'float last;')],
    info: [
      inStart('Debug.Log(Vector3.up * gain);', 'float gain;'),
      inStart('if (!initialized) a++;', 'bool initialized;'),
      inStart('if (Time.time - last > 1) a++; // last = 2;\n', 'float last;'),
    ],
    silent: [
      inStart('if (Time.time - last > 1) last = Time.time;', 'float last;'),
      inStart('Debug.Log(a * gain);', '[SerializeField] float gain;'),
      inStart('float.TryParse(name, out gain); Debug.Log(a * gain);', 'float gain;'),
      inStart('if (!paused) a++;', 'bool paused;'),
    ],
  },
  'ownership-by-everyone': {
    warning: [withOther(relayed('other.Choose();'), TAKES)],
    silent: [withOther(relayed(`if (${OWNS}) other.Choose();`), TAKES), withOther(interact('other.Choose();'), TAKES)],
  },
  'broadcast-by-everyone': {
    warning: [
      withOther(relayed('other.Ring(); other.Ring();'), LOUD),
      withOther(relayed('for (int i = 0; i < all.Length; i++) all[i].Ring();'), LOUD),
    ],
    info: [`bool on; ${relayed(toAll('Off'))} public void Off() { on = false; }`],
    silent: [
      withOther(relayed(`if (${OWNS}) other.Ring();`), LOUD),
      withOther(relayed('other.Try();'), `${LOUD} public void Try() { if (${OWNS}) Ring(); }`),
      withOther(interact('other.Ring();'), LOUD),
    ],
  },
  'costly-every-frame': {
    warning: [
      withOther(touching('other.Ring();'), LOUD),
      manual(`${INDEX} void Update() { if (${OWNS}) { if (n > 0) { n--; ${SEND} } else { ${SEND} } } }`),
    ],
    info: [
      'void Update() { Debug.DrawRay(Vector3.up, GetComponentsInChildren<Light>()[0].transform.up); }',
      withOther(touching('other.Ring();'), LOUD.replace('{ }', '{ transform.position = Vector3.zero; }')),
      withOther(touching(`if (${OWNS}) other.Ring();`), LOUD),
    ],
    silent: [
      withOther(touching('if (Time.frameCount % 50 == 0) other.Ring();'), LOUD),
      manual(`${INDEX} void Update() { if (n > 9) { if (n > 20) { ${SEND} } else { ${SEND} } } }`),
    ],
  },
  'stale-in-callback': {
    warning: [lamps(FLAG + INDEX)],
    info: [lamps(INDEX + FLAG)],
    silent: [
      lamps(FLAG + INDEX, on('OnDeserialization()', 'Show();')),
      lamps(`${FLAG} [UdonSynced, FieldChangeCallback(nameof(N))] int n; int N { set { n = value; Show(); } }`),
    ],
  },
  'sender-not-updated': {
    warning: [switched('isOn = !isOn;')],
    silent: [switched('IsOn = !isOn;'), switched('isOn = box.isOn;'), switched('isOn = true; lamp.enabled = true;')],
  },
  'request-without-sync': {
    warning: [withOther(interact(`other.n = 1; ${SEND}`), COUNT), withOther(interact(`other.N = 1; ${SEND}`), COUNT)],
    info: [
      interact(SEND),
      withOther(interact(`other.n = 1; ${SEND} other.${SEND}`), COUNT),
      withOther(interact(`other.n = 1; ${SEND}`), `${COUNT} void Update() { if (n > 0) ${SEND} }`),
    ],
    silent: [withOther(interact(`other.n = 1; other.${SEND}`), COUNT)],
  },
  'timer-ends-with-owner': {
    warning: [ticking('Tick();', `if (!${OWNS}) return;`), ticking('if (Networking.IsMaster) Tick();', '')],
    info: [
      ticking(`if (${OWNS}) Tick();`, 'transform.position = Networking.LocalPlayer.GetPosition();'),
      ticking(`if (${OWNS}) Tick();`, 'Networking.GetOwner(gameObject).GetPosition();'),
    ],
    silent: [
      ticking(`if (${OWNS}) Tick();`, '', on('OnOwnershipTransferred(VRCPlayerApi who)', 'if (who.isLocal) Tick();')),
      ticking(`if (${OWNS}) Tick();`, 'if (Time.time > 9) return;'),
    ],
  },
  'synced-local-time': {
    warning: [stamped('Time.time + 5', 'Time.time > at')],
    silent: [stamped('Time.time - began', 'Time.time > at'), stamped('Time.time', `${OWNS} && Time.time > at`)],
  },
  'owner-only-call': {
    warning: [POOL + interact('pool.Return(gameObject);')],
    silent: [
      `${POOL} ${interact('SendCustomNetworkEvent(NetworkEventTarget.Owner, "Make");')} public void Make() { pool.TryToSpawn(); }`,
    ],
  },
  'instantiated-not-networked': {
    warning: [withOther(interact(`var made = Instantiate(gameObject); made.GetComponent<Other>().${SEND}`), COUNT)],
    silent: [interact(`var made = Instantiate(gameObject); ${TAKE}`)],
  },
  'random-by-everyone': {
    warning: [`public Light[] lamps; ${relayed('int i = Random.Range(0, 3); lamps[i].enabled = true;')}`],
    silent: [
      `public AudioSource bell; ${relayed('bell.pitch = Random.value;')}`,
      `public Light lamp; ${relayed('Random.InitState(4); lamp.enabled = Random.value > 0.5f;')}`,
    ],
  },
  'event-runs-twice': {
    warning: [`bool open; public void Act() { open = !open; } ${interact(`${toAll('Act')} Act();`)}`],
    silent: [
      `bool open; public void Act() { open = true; } ${interact(`${toAll('Act')} Act();`)}`,
      `public bool open; public void Act() { open = !open; } ${interact(`if (open) ${toAll('Act')} else Act();`)}`,
    ],
  },
  'input-in-physics-step': {
    warning: [touching('if (Input.GetMouseButtonDown(0)) transform.Rotate(0, 1, 0);')],
    silent: ['void FixedUpdate() { if (Input.GetKey(KeyCode.E)) transform.Rotate(0, 1, 0); }'],
  },
  'unfiltered-player-event': {
    warning: [on(JOINED, 'who.SetJumpImpulse(3); who.SetWalkSpeed(3);')],
    silent: [on(JOINED, 'if (who.isLocal) who.SetJumpImpulse(3);'), on(JOINED, 'who.SetVoiceGain(3);')],
  },
  'unchecked-hit': {
    warning: [
      inStart(`${SPAWN} ball.name = "Ball";`, POOL),
      ray('', 'hit.transform.Rotate(0, 1, 0);'),
      inStart('foreach (var found in Physics.OverlapSphere(Vector3.up, 2)) found.enabled = false;'),
      'void OnTriggerEnter(Collider hit) { hit.GetComponent<Light>().enabled = true; }',
    ],
    silent: [
      inStart(`${SPAWN} if (ball) ball.name = "Ball";`, POOL),
      ray(', 1', 'hit.transform.Rotate(0, 1, 0);'),
      ray('', 'if (hit.collider != null) hit.transform.Rotate(0, 1, 0);'),
      ray('', 'transform.position = hit.point;'),
      'void OnTriggerEnter(Collider hit) { var lamp = hit.GetComponent<Light>(); if (lamp) lamp.enabled = true; }',
    ],
  },
  'null-used': {
    warning: [
      inStart('if (x == null && x.Length == 0) return;', CLIPS),
      inStart('if (!lamp) lamp.enabled = true;', 'public Light lamp;'),
    ],
    silent: [
      inStart('if (x == null || x.Length == 0) return;', CLIPS),
      inStart('if (x == null) { x = y; a = x.Length; }', CLIPS),
      inStart('if (x == null) { Fill(); a = x.Length; }', `${CLIPS} void Fill() { x = y; }`),
    ],
  },
  'constant-condition': {
    warning: [
      'if (a == 1 && a == 2) b++;',
      'if (a > a) b++;',
      'if (on = true) b++;',
      'if (a > 1) b++; else if (a > 1) b--;',
      'if (on); { b++; }',
      'if (on) on = false; if (!on) { on = true; }',
      'if (transform.rotation.y > 90) b++;',
      'if (gameObject.layer == LayerMask.GetMask("Water")) b++;',
      'if (transform.position == null || transform.rotation == null) b++;',
    ].map((code) => inStart(code)),
    info: [inStart('if (on && transform.position != null) b++;'), inStart('if (transform.position == null) return;')],
    silent: [
      'if (a == 1 || a == 2) b++;',
      'if (a != 1 || b != 2) b++;',
      'if (Time.time != Time.time) b++;',
      'if (Random.value > 0.5f) b++; else if (Random.value > 0.5f) b--;',
      'if (on) { on = false; return; } if (!on) on = true;',
      'if (transform.rotation.y > 0.5f) b++;',
      'if (name == "a == null") b++;',
    ].map((code) => inStart(code)),
  },
  'stuck-flag': {
    warning: [`bool ready; void Start() { ready = true; } ${interact('if (!ready) ready = true;')}`],
    info: [`bool ready; void Start() { ready = true; } ${interact('if (!ready) ready = true; // ready = false;\n')}`],
    silent: [`bool ready; ${interact('if (!ready) ready = true;')}`],
  },
  'enum-as-text': {
    warning: [paced('label.text = $"Pace: {pace}";'), paced('label.text = "Pace: " + pace;')],
    silent: [paced('label.text = "Pace: " + (int)pace;'), paced('Debug.Log(pace);')],
  },
  'off-by-one': {
    warning: [inStart('Debug.Log(x[Random.Range(0, x.Length - 1)]);', CLIPS)],
    info: [
      inStart('Debug.Log(x[Random.Range(0, y.Length)]);', CLIPS),
      overX('y[i]'),
      inStart('if (a <= x.Length) Debug.Log(x[a]);', CLIPS),
    ],
    silent: [
      overX('x[i] == y[i]'),
      inStart('a = Random.Range(0, y.Length); Debug.Log(x[a]);', CLIPS),
      inStart('if (a <= x.Length) { a--; Debug.Log(x[a]); }', CLIPS),
    ],
  },
  'mistaken-argument': {
    warning: [
      'Destroy(transform);',
      'Physics.Raycast(Vector3.up, Vector3.down, 2, LayerMask.NameToLayer("Water"));',
      'Debug.Log(Mathf.Lerp(0, 9, a / b));',
    ].map((code) => inStart(code)),
    info: ['void OnDestroy() { Destroy(transform); }'],
    silent: [inStart('Debug.Log(Mathf.Lerp(0, 9, a / (float)b));')],
  },
  'discarded-result': {
    warning: ['int speed; public void Set(int speed) { speed = speed; }'],
    silent: ['int speed; public void Set(int speed) { this.speed = speed; }'],
  },
};

describe.each(Object.entries(CASES))('%s', (rule, { warning, info = [], silent }) => {
  const severitiesIn = (example: Example) =>
    lint(example)
      .filter((found) => found.rule === rule || found.severity === 'error')
      .map((found) => (found.rule === rule ? found.severity : found.message));

  it.each(warning)('warns once of %j', (example) => expect(severitiesIn(example)).toEqual(['warning']));
  it.each(info)('gives an info for %j', (example) => expect(severitiesIn(example)).toEqual(['info']));
  it.each(silent)('accepts %j', (example) => expect(severitiesIn(example)).toEqual([]));
});
